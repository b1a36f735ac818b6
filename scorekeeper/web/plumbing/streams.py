"""Opens an event stream. Flask checks the link and writes the first event; the server goes on."""

from flask import Response

from scorekeeper.core.records import StoredMatch

FOLLOW_HEADER = "Scorekeeper-Follow"
"""Tells `server.asgi` what to follow. Under a plain WSGI server, browsers reconnect instead."""


def event_for(version: int) -> str:
    """An event holds no id, so the table and its watchers get the same."""
    return f'id: {version}\ndata: {{"version": {version}}}\n\n'


def open_stream(match: StoredMatch) -> Response:
    headers = {
        FOLLOW_HEADER: f"{match.watch_id} {match.version}",
        "Cache-Control": "no-store",
        "X-Accel-Buffering": "no",
    }
    body = "retry: 2000\n" + event_for(match.version)
    return Response(body, headers=headers, mimetype="text/event-stream")
