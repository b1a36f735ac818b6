"""What the pages' forms share. The CSRF token has been checked before any form is read."""

import hashlib
from collections.abc import Iterable
from datetime import date
from typing import Any, Self, TypeVar

from flask import request
from wtforms import Field, Form, StringField

from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.layouts import MOST_OFFSET
from scorekeeper.formats.sheets.cells import read_number
from scorekeeper.model.codec import Codec
from scorekeeper.model.verdict import Impossible, Malformed, Problem
from scorekeeper.services.sender import Sender
from scorekeeper.web.kit.context import known_groups, wants_json

T = TypeVar("T")

_LONGEST_WAIT = 90 * 24 * 60 * 60 * 1000


class TextField(StringField):
    """A text field whose data is never None: a missing field reads as a blank one."""

    data: str

    def __init__(self, label: str | None = None, default: str = "", **options: Any) -> None:
        super().__init__(label, default=default, **options)


class ListField(Field):
    """Every value sent under one name, in order."""

    data: list[str]

    def process_data(self, value: Iterable[str] | None) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = valuelist


class PlainForm(Form):
    """The method that reads a form's fields raises the `Problem` of the first that is wrong."""

    class Meta:
        locales = False

    @classmethod
    def sent(cls) -> Self:
        """The form as submitted. Buttons that share a form put their values in the address."""
        return cls(request.values)


def whole_number(text: str) -> int | None:
    try:
        return read_number(text.strip()) if text else None
    except Problem:
        return None


def required_number(name: str) -> int:
    """Reads a number that the page itself put in the request."""
    number = whole_number(request.values.get(name, ""))
    if number is None:
        raise Malformed("bad_request")
    return number


def page_number() -> int:
    return min(max(whole_number(request.args.get("page", "")) or 1, 1), 1_000_000)


def json_field(name: str, codec: Codec[T]) -> T:
    """Reads a JSON value that the page itself put in the request."""
    try:
        return codec.read(read_json(request.values.get(name, "")))
    except Problem as problem:
        raise Malformed("bad_request") from problem


def sent_version() -> int | None:
    """The pages' `version` field is the API's `If-Match`."""
    return whole_number(request.values.get("version", ""))


def sender(if_version: int | None = None) -> Sender:
    """Who sent this request, and when. The pages' `key` field is the API's `Idempotency-Key`."""
    key = request.form.get("key")
    if key and not wants_json():
        # A plain form keeps its key after Back, so its fields tell a new write from a repeat.
        fields = [item for item in request.values.items(multi=True) if item[0] != "csrf_token"]
        key = hashlib.sha256(ascii((request.path, fields)).encode()).hexdigest()
    owners = {group: owner for group, owner in known_groups().items() if owner}
    waited = min(max(whole_number(request.form.get("waited", "")) or 0, 0), _LONGEST_WAIT)
    offset = whole_number(request.form.get("offset", ""))
    offset = offset if offset is not None and abs(offset) <= MOST_OFFSET else None
    return Sender("phone", key, if_version, request.remote_addr or "", owners, waited, offset)


def typed_day(typed: str, field: str | None = None) -> date | None:
    if not typed.strip():
        return None
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError as error:
        raise Impossible("bad_date", field=field, text=typed) from error
    if not 1970 < day.year < 9999:
        raise Impossible("bad_date", field=field, text=typed)
    return day
