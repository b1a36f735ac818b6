"""Hears what other processes commit to PostgreSQL."""

import asyncio
import logging
from collections.abc import Callable

from scorekeeper.store.database import CHANNEL, SqlStore, cause_of
from scorekeeper.store.work import News

_RETRY_SECONDS = 0.5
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
                await connection.execute(f"LISTEN {CHANNEL}")
                connected = True
                on_connected()
                async for notice in connection.notifies():
                    watch_id, _, version = notice.payload.partition(" ")
                    if version.isdecimal():
                        on_news([News(watch_id, int(version))])
        except psycopg.Error as error:
            if connected:
                _log.warning("Lost the database's notifications: %s", cause_of(error))
        await asyncio.sleep(_RETRY_SECONDS)
