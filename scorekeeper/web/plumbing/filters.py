"""What templates may call."""

import operator
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime

import segno
from flask import Flask
from jinja2 import StrictUndefined
from markupsafe import Markup

from scorekeeper.core.group.archive import IncomingSession
from scorekeeper.core.records import Origin, Session
from scorekeeper.engine import read_cards
from scorekeeper.engine.house_rules import declared
from scorekeeper.services.history import local_time
from scorekeeper.web.forms.basis import basis_text
from scorekeeper.web.forms.rule_fields import setting_text
from scorekeeper.web.games import all_pages
from scorekeeper.web.plumbing.assets import STYLESHEET, assets, static_url
from scorekeeper.web.plumbing.context import host
from scorekeeper.web.plumbing.templates import Unindented
from scorekeeper.web.views.labels import group_title, session_day
from scorekeeper.web.views.navigation import Nav
from scorekeeper.web.views.pictures import picture
from scorekeeper.web.views.tags import colour, short_name, shortened, tag
from scorekeeper.wording import explain, phrases

_TIME_FORMATS = {"time": "%H:%M UTC", "datetime": "%d %b %Y, %H:%M UTC"}


def install(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.add_extension("jinja2.ext.do")
    environment.add_extension(Unindented)
    environment.undefined = StrictUndefined
    environment.globals.update(
        static=static_url,
        release=assets().release,
        stylesheet=STYLESHEET,
        scoreboard_style=assets().scoreboard_style,
        thumb_script=assets().thumb_script,
        picture=picture,
        games=all_pages(),
        csrf_token=lambda: host().csrf_token(),
        host=host,
        basis_text=basis_text,
        nav=Nav(),
        setting_text=setting_text,
        new_key=lambda: secrets.token_urlsafe(16),
        declared=declared,
        group_title=group_title,
        session_day=session_day,
    )
    environment.tests["containing"] = operator.contains
    environment.filters.update(
        explain=explain,
        number=phrases.number,
        signed=phrases.signed,
        counted=phrases.counted,
        ordinal=phrases.ordinal,
        listed=phrases.listed,
        capital=phrases.capital,
        card_name=phrases.card_name,
        cards=read_cards,
        colour=colour,
        tag=tag,
        short_name=short_name,
        shortened=shortened,
        named=named,
        moment=moment,
        began=began,
        qr_code=qr_code,
    )


def named(players: Iterable[str], names: dict[str, str]) -> str:
    return phrases.listed(names[player] for player in players)


def moment(milliseconds: int, style: str = "date") -> Markup:
    """A time in UTC, which the page's script rewrites in the viewer's zone."""
    time = datetime.fromtimestamp(milliseconds // 1000, UTC)
    text = time.strftime(_TIME_FORMATS.get(style, "%a %d %b %Y"))
    tag = Markup('<time datetime="{}" data-style="{}">{}</time>')
    return tag.format(time.isoformat(), style, text)


def began(session: Session | IncomingSession, with_time: bool = False) -> str:
    """By the table's own clock, wherever it is read."""
    offset = 0 if session.origin is Origin.DATED else session.offset
    time = local_time(session.started_at or 0, offset)
    return f"{time:%a} {time.day} {time:%b %Y}" + (f", {time:%H:%M}" if with_time else "")


def qr_code(text: str) -> Markup:
    code = segno.make_qr(text)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", border=3))
