"""A static site's pages that open before the phone is ready, drawn from the app's own templates.

They are files beside `index.html`, so their addresses can be relative: the site's path is not
known here. Once the phone is ready, its worker sends each on to the page that it stands for.
"""

import html
import re
from collections.abc import Callable
from functools import partial
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

from flask import Flask, render_template

from scorekeeper.model.game import SomeGame
from scorekeeper.model.match import Match
from scorekeeper.web.home import home_page
from scorekeeper.web.kit.context import Host
from scorekeeper.web.kit.game_pages import all_pages
from scorekeeper.web.match.starting import new_match_page
from scorekeeper.web.rules.guides import guide_page
from scorekeeper.web.site import create_site
from scorekeeper.web.static_files import manifest
from scorekeeper.wording import _
from scorekeeper.wording.catalogues import language_for, offered
from scorekeeper.wording.language import ENGLISH, speaking, spoken

_ONLY_ON_A_PHONE = r"waiting(/[^.]+)?"
HOME, OPENING = "index.html", "opening.html"
"""`OPENING` waits for the phone to be ready, and then opens the address in its `?to=`."""
_MANIFEST = "manifest.webmanifest"
_GUIDES = ("learn", "crib")
_MOST_NAMES = 32
_ROOT = "/RELATIVE"
_FORM_WITHOUT_ACTION = re.compile(r"<form\b(?![^>]*\baction=)")
_LINK = re.compile(r'(<a\b[^>]*\bhref=")([^"#][^"]*)')


def own_pages() -> str:
    """A regular expression for a page's path as seen from Home, for Python or JavaScript."""
    rules = [rule for rule in create_site().url_map.iter_rules() if "files." not in rule.endpoint]
    paths = {re.sub("<[^>]+>", "[^/]+", rule.rule[1:].replace(".", r"\.")) for rule in rules}
    return f"^({'|'.join([*sorted(paths), _ONLY_ON_A_PHONE])})$"


def addresses() -> dict[str, str]:
    """The address that each file stands for, as seen from Home."""
    found = {HOME: ""}
    for key in all_pages():
        found[f"new-{key}.html"] = f"new/{key}"
        found |= {f"{guide}-{key}.html": f"{guide}?game={key}" for guide in _GUIDES}
    return found


def files() -> dict[str, bytes]:
    app, drawn, nothing = create_site(), dict[str, str](), {}
    app.extensions["host"] = Host()
    for code in offered():
        with speaking(language_for(code) or ENGLISH):
            drawn |= {_in_language(name): page for name, page in _pages(app).items()}
            nothing[code] = _("There is nothing at this address.")
    with app.test_request_context(environ_overrides={"SCRIPT_NAME": _ROOT}):
        drawn["404.html"] = render_template(
            "early/not_found.html", own_pages=own_pages(), nothing=nothing
        )
    return {name: text.replace(f'"{_ROOT}/', '"./').encode() for name, text in drawn.items()}


def _in_language(file: str) -> str:
    """`index.html` is English, and `index.nl.html` Dutch."""
    return file if spoken() is ENGLISH else file.replace(".", f".{spoken().code}.", 1)


def _pages(app: Flask) -> dict[str, str]:
    drawn = {name: _page(app, name, address, _draw) for name, address in addresses().items()}
    drawn[OPENING] = _page(app, OPENING, "", lambda _: render_template("early/arriving.html"))
    for name in (HOME, OPENING):
        drawn[name] = drawn[name].replace("<html ", "<html data-renewable ", 1)
    with app.test_request_context(environ_overrides={"SCRIPT_NAME": _ROOT}):
        return drawn | {_MANIFEST: manifest().get_data(as_text=True)}


def _page(app: Flask, file: str, address: str, draw: Callable[[str], str]) -> str:
    with app.test_request_context(f"/{address}", environ_overrides={"SCRIPT_NAME": _ROOT}):
        page = draw(address)
        addition = render_template("early/early.html", has_readiness='id="readiness"' in page)
        chooser = render_template("early/choosing_language.html", stem=file.removesuffix(".html"))
    page = page.replace("</title>", f"</title>{chooser}", 1).replace(
        _MANIFEST, _in_language(_MANIFEST)
    )
    page = _FORM_WITHOUT_ACTION.sub(f'<form action="./{address}"', page)
    page = _LINK.sub(partial(_relinked, address), page)
    return page.replace("<html ", "<html data-early ", 1).replace("</main>", f"{addition}</main>")


def _draw(address: str) -> str:
    if not address:
        return home_page([]).__html__()
    page, key = re.split(r"/|\?game=", address)
    pages = all_pages()[key]
    if page in _GUIDES:
        return guide_page(pages, page).__html__()
    game = pages.game
    cribs = {name: pages.crib(rules) for name, rules in game.presets.items()}
    deal = render_template(
        "early/first_deal.html", roles=_roles(game), word=game.round_word, cribs=cribs
    )
    return new_match_page(pages, None, None).__html__().replace("</main>", f"{deal}</main>")


def _roles(game: SomeGame) -> dict[int, list[int | None]]:
    """For each number of people who can play, the places of the first dealer and starter."""
    roles = {}
    for count in range(1, _MOST_NAMES + 1):
        if game.can_play(game.standard, count):
            table = game.table_type(game.standard, tuple(map(str, range(count))))
            first = Match.of(game, table).outlook
            roles[count] = [int(first.dealer), int(first.starter) if first.starter else None]
    return roles


def _relinked(here: str, link: re.Match[str]) -> str:
    """Points a link at an early page if there is one, and otherwise at `OPENING`."""
    if link[2].startswith("?lang="):
        return link[0]
    target = urlsplit(urljoin(f"{_ROOT}/{here}", html.unescape(link[2])))
    path = target.path.removeprefix(f"{_ROOT}/")
    game = parse_qs(target.query).get("game", list(all_pages()))[0]
    by_address = {address: name for name, address in addresses().items()} | {"": "", "scores": ""}
    file = by_address.get(f"{path}?game={game}" if path in _GUIDES else path)
    if file is None:
        address = f"{path}?{target.query}" if target.query else path
        file = f"{OPENING}?{urlencode({'to': address})}"
    file = file and _in_language(file)
    return f"{link[1]}./{file}{'#' if target.fragment else ''}{target.fragment}"
