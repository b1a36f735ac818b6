"""Windows' selector loop ends the process at 512 sockets, so this loop refuses sooner."""

import asyncio
import socket
from contextlib import suppress
from typing import Any

MOST_CONNECTIONS = 480
MOST_STREAMS = 300
"""Past this many streams, pages poll instead, which leaves sockets free for their requests."""
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nContent-Length: 0\r\n\r\n"


class _Listener(socket.socket):
    def __init__(self, original: socket.socket) -> None:
        super().__init__(original.family, original.type, original.proto, original.dup().detach())
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [each for each in self._accepted if each.fileno() != -1]
        if len(self._accepted) >= MOST_CONNECTIONS:
            with connection, suppress(OSError):
                connection.send(_BUSY)
            raise BlockingIOError  # to the loop, nobody was waiting
        self._accepted.append(connection)
        return connection, address


class Loop(asyncio.SelectorEventLoop):
    async def create_server(self, *arguments: Any, **options: Any) -> Any:
        options["sock"] = _Listener(options["sock"])
        return await super().create_server(*arguments, **options)
