"""What the pages' forms share. Flask-WTF checks the CSRF token before any of them is read."""

import hashlib
from typing import Any

from flask import request
from wtforms import Field, Form, StringField

from scorekeeper.engine.verdict import Problem
from scorekeeper.errors import Malformed
from scorekeeper.formats.sheets.cells import read_number
from scorekeeper.services.changes import Sender
from scorekeeper.web.context import known_groups, wants_json

_HIGHEST_VERSION = 2**31 - 1


class TextField(StringField):
    """Never None, so that a missing field reads as a blank one."""

    data: str

    def __init__(self, label: str | None = None, default: str = "", **options: Any) -> None:
        super().__init__(label, default=default, **options)


class ListField(Field):
    """Every value sent under one name, in order."""

    data: list[str]

    def process_data(self, value: Any) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = valuelist


class PlainForm(Form):
    class Meta:
        locales = False

    @classmethod
    def sent(cls, **defaults: Any) -> Any:
        """The form as submitted. Buttons that share a form put their values in the address."""
        return cls(request.values, **defaults)


def whole_number(text: str) -> int | None:
    try:
        return read_number(text.strip())
    except Problem:
        return None


def required_number(name: str) -> int:
    """A number that the page itself put in the request."""
    number = whole_number(request.values.get(name, ""))
    if number is None:
        raise Malformed("bad_request")
    return number


def page_number() -> int:
    return min(max(whole_number(request.args.get("page", "")) or 1, 1), 1_000_000)


def sender() -> Sender:
    """The pages' `key` and `version` fields are the API's `Idempotency-Key` and `If-Match`."""
    key = request.form.get("key")
    if key and not wants_json():
        # A plain form keeps its key after Back. Changed and sent again, it is another write.
        fields = [item for item in request.values.items(multi=True) if item[0] != "csrf_token"]
        key = hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()
    owners = {group: owner for group, owner in known_groups().items() if owner}
    version, seen = (whole_number(request.values.get(name, "")) for name in ("version", "seen"))
    seen = None if seen is None else min(max(seen, 0), _HIGHEST_VERSION)
    return Sender("phone", key, version, request.remote_addr or "", owners, seen)
