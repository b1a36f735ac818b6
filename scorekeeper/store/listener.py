"""Hears what other processes commit to PostgreSQL."""

import asyncio
import logging
import socket
from collections.abc import Callable
from typing import Any

from scorekeeper.store.database import CHANNEL, SqlStore, cause_of
from scorekeeper.store.work import News

_RETRY_SECONDS = 0.5
_QUIET_SECONDS, _ANSWER_SECONDS = 10, 5
_log = logging.getLogger(__name__)


async def listen(
    store: SqlStore, on_news: Callable[[list[News]], None], on_connected: Callable[[], None]
) -> None:
    """Runs until cancelled. News sent while it was cut off is lost, hence `on_connected`."""
    import psycopg  # an optional dependency

    _, options = store.engine.dialect.create_connect_args(store.engine.url)
    options = {"connect_timeout": 3, "keepalives_idle": 15, **options, "autocommit": True}
    while True:
        connected = False
        try:
            async with await psycopg.AsyncConnection.connect(**options) as connection:
                await _ask(connection, f"LISTEN {CHANNEL}")
                connected = True
                on_connected()
                while True:
                    async for notice in connection.notifies(timeout=_QUIET_SECONDS):
                        watch_id, _, version = notice.payload.partition(" ")
                        if version.isdecimal():
                            on_news([News(watch_id, int(version))])
                    await _ask(connection, "SELECT 1")
        except psycopg.Error as error:
            if connected:
                _log.warning("Lost the database's notifications: %s", cause_of(error))
        await asyncio.sleep(_RETRY_SECONDS)


async def _ask(connection: Any, statement: str) -> None:
    """Cuts the line if no answer comes. Cancelling would itself wait for one."""
    with socket.socket(fileno=socket.dup(connection.fileno())) as line:
        timer = asyncio.get_running_loop().call_later(
            _ANSWER_SECONDS, line.shutdown, socket.SHUT_RDWR
        )
        try:
            await connection.execute(statement)
        finally:
            timer.cancel()
