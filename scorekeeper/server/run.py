"""Starts the server, and says where it is."""

import errno
import io
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import segno
import uvicorn
from sqlalchemy import URL
from uvicorn.supervisors import Multiprocess

from scorekeeper import network
from scorekeeper.app import create_app, store_of
from scorekeeper.config import Settings
from scorekeeper.model.verdict import Corrupt, SetupError, Unavailable, note
from scorekeeper.server import windows
from scorekeeper.server.asgi import Application
from scorekeeper.store.database import open_store
from scorekeeper.store.location import ServingLock, database_url
from scorekeeper.wording import explain

_KEEP_ALIVE_SECONDS = 130
"""Longer than Caddy keeps a connection (120), so that no save meets one that was just closed."""
_BACKLOG = 4096
_OPEN_FILES = 32_768


def build(settings: Settings) -> Application:
    """Builds the application that each worker process runs."""
    return Application(create_app(settings), settings)


def run(
    settings: Settings, say: Callable[[str], None], build: Callable[[Settings], Any] = build
) -> None:
    url = database_url(settings.database)
    if settings.workers > 1 and url.get_backend_name() == "sqlite":
        raise SetupError("sqlite_workers")
    listener = _listen(settings.host, settings.port)
    settings = replace(settings, port=listener.getsockname()[1])
    _allow_many_streams()
    if sys.platform == "win32":
        settings = replace(settings, limits=replace(settings.limits, streams=windows.MOST_STREAMS))
    config = uvicorn.Config(
        partial(build, settings),
        factory=True,
        workers=settings.workers,
        # Windows' default loop can drop the listening socket after a reset (cpython 93821).
        loop=f"{windows.__name__}:Loop" if sys.platform == "win32" else "auto",
        ws="none",
        lifespan="on",
        access_log=False,  # a path holds an id, and an id is a permission
        log_level="warning",
        server_header=False,
        proxy_headers=bool(settings.trust_proxy),
        forwarded_allow_ips=settings.trust_proxy,
        backlog=_BACKLOG,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    # The database is opened first, so that no address is printed for a server that cannot start.
    if settings.workers > 1:
        store_of(create_app(settings)).engine.dispose()
    else:
        config.load()
    _note_address(url, settings)
    place = url.database if url.get_backend_name() == "sqlite" else url.set(query={})
    say(announcement(settings, str(place)))
    lock = ServingLock(Path(url.database or ""))
    if url.get_backend_name() == "sqlite" and not lock.take():
        print(explain(note("second_server")), file=sys.stderr, flush=True)
    with suppress(KeyboardInterrupt):
        if settings.workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def _note_address(url: URL, settings: Settings) -> None:
    """For the commands that print links. A server that cannot write still starts."""
    store = open_store(url)
    with suppress(Unavailable, Corrupt):
        store.keep_setting("address", settings.public_url or f"http://localhost:{settings.port}")
    store.engine.dispose()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # asyncio turns off Nagle's delay only for sockets that name their protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(_BACKLOG)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            other = port % 65535 + 1
            raise SetupError("port_busy", port=str(port), other=str(other)) from error
        raise SetupError(
            "cannot_listen", host=host, port=str(port), detail=error.strerror
        ) from error
    return listener


def _allow_many_streams() -> None:
    """Raises the limit on open files.

    Each stream needs one, and the usual limit is 1,024 or less.
    """
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def announcement(settings: Settings, database: str) -> str:
    everywhere = settings.host in network.EVERY_INTERFACE
    here = network.origin("localhost" if everywhere else settings.host, settings.port)
    phones = network.origins_for_phones(settings)
    lines = [f"Scorekeeper is running at {here}"]
    if everywhere:
        lines.append(
            "It listens on your local network, so that phones can reach it. "
            "To keep it to this computer, add --host 127.0.0.1."
        )
    if phones:
        lines += [f"On a phone, scan this or open {phones[0]}", _qr_code(phones[0])]
        lines += [f"If that does not open, try {other}" for other in phones[1:]]
    elif everywhere:
        lines.append("No network was found. Join the phones' Wi-Fi, then use Share in a match.")
    else:
        lines.append("Only this computer can reach it.")
    return "\n".join([*lines, f"Scores are kept in {database}", "Press Ctrl-C to stop."])


def _qr_code(text: str) -> str:
    code, drawing = segno.make_qr(text), io.StringIO()
    encoding = (sys.stdout.encoding or "ascii").lower()
    if encoding.startswith("utf") or sys.stdout.isatty():
        code.terminal(drawing, border=2, compact=encoding.startswith("utf"))
        return drawing.getvalue().rstrip("\n")
    # The usual drawing of a QR code relies on colours, which a pipe drops.
    light = "██" if "█".encode(encoding, "ignore") else "##"
    rows = code.matrix_iter(border=2)
    return "\n".join("".join("  " if is_dark else light for is_dark in row) for row in rows)
