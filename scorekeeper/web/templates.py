"""How templates are loaded, and the filters that they may use. None of those decides anything."""

import re
import secrets
from collections.abc import MutableMapping
from datetime import UTC, datetime
from typing import Any

import segno
from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from markupsafe import Markup

from scorekeeper.model.notation import read_cards
from scorekeeper.web.kit.assets import STYLESHEET, assets, static_url
from scorekeeper.web.kit.context import host
from scorekeeper.web.kit.game_pages import all_pages
from scorekeeper.web.kit.labels import (
    colour,
    column_heading,
    group_title,
    initials,
    named,
    session_day,
    side_by_side,
)
from scorekeeper.web.kit.navigation import Nav, is_renewable
from scorekeeper.web.match.board import stage
from scorekeeper.wording import Label, counted, explain, phrases
from scorekeeper.wording.sentences import reason_text

_INDENTATION = re.compile(r"^ +", re.MULTILINE)
_PRESET_NAMES = {
    "standard": Label("Standard"),
    "official": Label("Official"),
    "traveller": Label("Traveller"),
}


class Unindented(Extension):
    """Strips a template's indentation before it is compiled, so that no phone downloads it.

    Values are inserted later, so users' text and the inline style and script stay as they are.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # `+` keeps the line's end, which is the space before the next sentence.
        return _INDENTATION.sub("", source).replace("endtrans %}", "endtrans +%}")


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own is a ChainMap, which is slow to copy for each view drawn.

        So a template does not see a global that is added after the template was loaded.
        """
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.add_extension(Unindented)
    environment.undefined = StrictUndefined
    environment.globals.update(
        static=static_url,
        release=assets().release,
        stylesheet=STYLESHEET,
        scoreboard_style=assets().scoreboard_style,
        thumb_script=assets().thumb_script,
        is_renewable=is_renewable,
        side_by_side=side_by_side,
        games=all_pages(),
        csrf_token=lambda: host().csrf_token(),
        host=host,
        nav=Nav(),
        new_key=lambda: secrets.token_urlsafe(16),
        group_title=group_title,
        session_day=session_day,
    )
    environment.filters.update(
        explain=explain,
        number=phrases.number,
        signed=phrases.signed,
        counted=counted,
        reason=reason_text,
        isolated=phrases.isolated,
        ordinal=phrases.ordinal,
        listed=phrases.listed,
        capital=phrases.capital,
        preset_name=lambda key: _PRESET_NAMES.get(key, key),
        card_name=phrases.card_name,
        cards=read_cards,
        colour=colour,
        initials=initials,
        column_heading=column_heading,
        stage=stage,
        named=named,
        moment=moment,
        qr_code=qr_code,
    )


def moment(milliseconds: int) -> Markup:
    """A time in UTC, which the page's script rewrites in the viewer's zone."""
    time = datetime.fromtimestamp(milliseconds // 1000, UTC)
    tag = Markup('<time datetime="{}">{}</time>')
    return tag.format(time.isoformat(), f"{phrases.day_text(time)}, {time:%H:%M} UTC")


def qr_code(text: str) -> Markup:
    code = segno.make_qr(text)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", border=3))
