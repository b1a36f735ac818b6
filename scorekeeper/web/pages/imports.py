"""The import page, which shows what it understood before it saves."""

import base64
import re
import zlib

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.config import MAX_IMPORT_BYTES
from scorekeeper.core.names import name_key
from scorekeeper.engine.verdict import Impossible
from scorekeeper.errors import Malformed, TooLarge
from scorekeeper.formats.sheets.text import ENCODINGS
from scorekeeper.services import groups, imports
from scorekeeper.web.context import host, known_groups, remember, store
from scorekeeper.web.errors import REFUSALS, status_of
from scorekeeper.web.forms import PlainForm, TextField, sender
from scorekeeper.web.navigation import history_url

blueprint = Blueprint("imports", __name__)
# An installed app has no address bar, so a link is pasted, often with words around it.
_LINK = re.compile(r"\S(/[gmws]/[A-Za-z0-9_-]{22}(?:/big)?(?:\?table=[A-Za-z0-9_-]+)?)")
_LONGEST_LINK = 500


class ImportForm(PlainForm):
    pasted = TextField()
    kept = TextField()
    """The file from the step before, packed: a browser will not send a file twice."""
    file_name = TextField()
    group = TextField()
    game = TextField()
    dates = TextField()
    encoding = TextField()

    def content(self) -> bytes:
        upload = request.files.get("file")
        if upload and upload.filename:
            data: bytes = upload.read()
            self.file_name.data, self.pasted.data = upload.filename[:100], ""
            self.kept.data = base64.b64encode(zlib.compress(data)).decode()
            return data
        if self.pasted.data.strip():
            self.kept.data = ""
            return self.pasted.data.encode(errors="replace")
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

    def options(self) -> imports.Options:
        fields = (self.group, self.game, self.dates, self.encoding)
        group, game, dates, encoding = (field.data or None for field in fields)
        return imports.Options(group, game, dates, encoding)


@blueprint.get("/g/<group_id>/import", endpoint="into_group")
@blueprint.route("/import", methods=["GET", "POST"])
def import_page(group_id: str | None = None) -> ResponseReturnValue:
    form, understood, problem = ImportForm(request.form, group=group_id or ""), None, None
    if link := _LINK.search(form.pasted.data[:_LONGEST_LINK]):
        return redirect(request.script_root + link[1], 303)
    if request.method == "POST":
        try:
            if "save" in request.form:
                return _save(form)
            understood = imports.understand(form.content(), form.options())
        except (*REFUSALS, Malformed) as refusal:
            problem = refusal
    overviews = groups.overviews(store(), {form.group.data: None, **known_groups()})
    target = next((o for o in overviews if o.group.id == form.group.data), None)
    known = {name_key(name) for name in target.group.names.values()} if target else set()
    people = understood.incoming.people if understood else []
    page = render_template(
        "import.html",
        form=form,
        encodings=ENCODINGS,
        overviews=overviews,
        target=target,
        understood=understood,
        newcomers=[person.name for person in people if name_key(person.name) not in known],
        problem=problem,
    )
    return page, status_of(problem)


def _save(form: ImportForm) -> ResponseReturnValue:
    if not form.group.data:
        host().count_new_group()
    imported = imports.import_file(store(), form.content(), form.options(), sender())
    remember(imported.group.id)
    return redirect(history_url(imported.group.id), 303)
