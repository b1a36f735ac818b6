"""The import page's form: the file, and every part of how it is read."""

import base64
import zlib
from functools import cached_property

from flask import request

from scorekeeper.config import MAX_IMPORT_BYTES
from scorekeeper.imports import files
from scorekeeper.imports.grids.text import PASTED
from scorekeeper.imports.readings.reading import Answers, Role
from scorekeeper.model.verdict import Impossible, Malformed, TooLarge
from scorekeeper.web.kit.fields import ListField, PlainForm, TextField, whole_number


class ImportForm(PlainForm):
    pasted = TextField()
    kept = TextField()
    """The file from the step before, packed: a browser will not send a file twice."""
    file_name = TextField()
    shown = TextField()
    """A hash of what the preview promised, so that saving does exactly that or nothing."""
    group = TextField()
    game = TextField()
    dates = TextField()
    encoding = TextField()
    scores = TextField()
    blanks = TextField()
    dashes = TextField()
    players = TextField()
    players_in = TextField()
    names_row = TextField()
    last_row = TextField()
    sheet = ListField()
    differences = TextField()

    @cached_property
    def content(self) -> bytes:
        """The file to read: an upload, or else pasted text, or else the file that was kept."""
        upload = request.files.get("file")
        if upload and upload.filename:
            self.file_name.data, self.pasted.data = upload.filename[:100], ""
            return self._keep(upload.read())
        if self.pasted.data.strip():
            self.file_name.data = ""
            return self._keep(self.pasted.data.encode(errors="replace"))
        if not self.kept.data:
            raise Impossible("import_nothing", field="file")
        try:
            data = zlib.decompressobj().decompress(
                base64.b64decode(self.kept.data), MAX_IMPORT_BYTES + 1
            )
        except (ValueError, zlib.error) as error:
            raise Malformed("bad_request") from error
        if len(data) > MAX_IMPORT_BYTES:
            raise TooLarge.past(MAX_IMPORT_BYTES)
        return data

    def _keep(self, data: bytes) -> bytes:
        self.kept.data = base64.b64encode(zlib.compress(data, 1)).decode()
        return data

    def check_rows(self) -> None:
        for field in (self.names_row, self.last_row):
            number = whole_number(field.data)
            if field.data.strip() and (number is None or number < 0):
                raise Impossible("sheet_not_a_row", field=field.name, text=field.data)

    def options(self) -> files.Options:
        """A row that is no number is left to the guess, so that the sheet can still be shown."""
        answers = Answers(
            scores=self.scores.data or None,
            blanks=self.blanks.data or None,
            dashes=self.dashes.data or None,
            players=self.players.data or None,
            players_in=self.players_in.data or None,
            sheets=tuple(self.sheet.data),
            names_row=whole_number(self.names_row.data),
            last_row=whole_number(self.last_row.data),
            roles={
                key: Role(role) for key, role in _by_column("role").items() if role in set(Role)
            },
            names=_by_column("name"),
        )
        fields = (self.group, self.game, self.dates, self.encoding)
        group, game, dates, encoding = (field.data or None for field in fields)
        encoding = encoding if self.file_name.data else PASTED
        differences = self.differences.data or None
        language = request.accept_languages.best
        return files.Options(group, game, dates, encoding, None, answers, differences, language)


def _by_column(part: str) -> dict[str, str]:
    """The fields named `role:KEY` or `name:KEY`, by their column's key."""
    sent = ((name.partition(":"), value.strip()) for name, value in request.form.items())
    return {key: value for (kind, _, key), value in sent if kind == part and value}
