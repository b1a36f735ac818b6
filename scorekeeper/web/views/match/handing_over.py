"""The part of Share that hands a match, or the app itself, to another phone."""

from dataclasses import dataclass
from urllib.parse import urlencode

from flask import url_for

from scorekeeper.core.records import StoredMatch
from scorekeeper.formats.hand_over import HandOver, write_link
from scorekeeper.services import matches
from scorekeeper.web.forms.rule_fields import rules_query
from scorekeeper.web.plumbing.context import store
from scorekeeper.web.views.navigation import match_nav
from scorekeeper.web.views.view import Page, View


@dataclass(frozen=True, kw_only=True)
class HandOverCode(View):
    template = "match/hand_over.html"
    hand_over: HandOver | None
    """None for a match that is too long for a code."""
    group_id: str


@dataclass(frozen=True, kw_only=True)
class AppLink(View):
    template = "match/app_link.html"
    link: str


@dataclass(frozen=True, kw_only=True)
class HandOverPage(Page):
    """Share, with no server in reach."""

    template = "match/share_offline.html"
    match: StoredMatch
    code: HandOverCode
    app_link: AppLink


def hand_over_code(match: StoredMatch, origin: str) -> HandOverCode:
    hand_over = write_link(origin + url_for("home.home"), matches.leading_to(store(), match))
    return HandOverCode(hand_over=hand_over, group_id=match.group.id)


def app_link(match: StoredMatch, origin: str) -> AppLink:
    query = rules_query(match.play.game, match.play.table.rules)
    address = url_for("new_match.new_match", game=query.pop("game"))
    return AppLink(link=f"{origin}{address}?{urlencode(query)}")


def hand_over_page(match: StoredMatch, origin: str) -> HandOverPage:
    code, link = hand_over_code(match, origin), app_link(match, origin)
    return HandOverPage(nav=match_nav(match), match=match, code=code, app_link=link)
