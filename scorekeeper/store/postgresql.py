"""PostgreSQL's driver waits for ever on a server that has gone silent. This one does not."""

import time
from collections.abc import Generator
from typing import Any

import psycopg

IDLE_SECONDS = 3
"""How long to wait for the ping before a transaction, and the rollback after it."""


class Connection(psycopg.Connection[Any]):
    patience: float = IDLE_SECONDS

    def wait(self, gen: Any, *arguments: Any, **options: Any) -> Any:
        try:
            return super().wait(_limited(gen, self.patience), *arguments, **options)
        except TimeoutError as error:
            self.close()
            raise psycopg.OperationalError(f"no answer in {self.patience} s") from error


def _limited(steps: Generator[Any, Any, Any], seconds: float) -> Generator[Any, Any, Any]:
    """The driver resumes a wait ten times a second, whether or not anything has come."""
    deadline, ready = time.monotonic() + seconds, None
    while True:
        try:
            ready = yield steps.send(ready)
        except StopIteration as done:
            return done.value
        if not ready and time.monotonic() > deadline:
            raise TimeoutError
