"""A server's routes for the service worker and its runtime."""

import logging
import threading
import time
from functools import cached_property

from flask import Blueprint, Flask, Response, abort, current_app, jsonify
from flask.typing import ResponseReturnValue

from scorekeeper.model.verdict import SetupError
from scorekeeper.runtime import contents, parts
from scorekeeper.runtime.worker_script import worker_script
from scorekeeper.wording import explain

blueprint = Blueprint("runtime", __name__)
_RETRY_SECONDS = 300
_log = logging.getLogger(__name__)


class Runtime:
    """The parts that phones download. They are built in the background, while the server runs."""

    def __init__(self, is_wanted: bool) -> None:
        self.is_wanted, self.has_failed = is_wanted, False
        self.pieces: dict[str, memoryview] = {}
        self.listing: object = None
        self._lock, self._next_try = threading.Lock(), 0.0

    @cached_property
    def worker(self) -> bytes:
        return worker_script(has_server=True, has_runtime=self.is_wanted)

    def prepare(self) -> None:
        with self._lock:
            if self.is_wanted and not self.listing and time.monotonic() >= self._next_try:
                self._next_try = time.monotonic() + _RETRY_SECONDS
                threading.Thread(target=self._build, daemon=True).start()

    def _build(self) -> None:
        try:
            built = parts.build()
        except SetupError as problem:
            self.has_failed = True
            _log.warning("Phones cannot work offline yet. %s", explain(problem))
            return
        self.pieces = {name: piece for part in built for name, piece in part.pieces().items()}
        self.listing = parts.listing(built)


def install(app: Flask, is_wanted: bool) -> None:
    app.extensions["runtime"] = Runtime(is_wanted)
    app.register_blueprint(blueprint)


def runtime_of(app: Flask) -> Runtime:
    runtime: Runtime = app.extensions["runtime"]
    return runtime


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Serves the worker from the root, since a worker controls only pages below its own address."""
    policy = {"Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-eval'"}
    return Response(runtime_of(current_app).worker, headers=policy, mimetype="text/javascript")


@blueprint.get("/licences.txt")
def licences() -> Response:
    return Response(contents.licences(), mimetype="text/plain")


@blueprint.get("/runtime/parts.json")
def listing() -> ResponseReturnValue:
    runtime = runtime_of(current_app)
    runtime.prepare()
    if runtime.listing:
        return jsonify(parts=runtime.listing)
    return jsonify(state="preparing" if runtime.is_wanted and not runtime.has_failed else "missing")


@blueprint.get("/runtime/<name>")
def piece(name: str) -> Response:
    content = runtime_of(current_app).pieces.get(name) or abort(404)
    return Response(bytes(content), mimetype="application/octet-stream")
