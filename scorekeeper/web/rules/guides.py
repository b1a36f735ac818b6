"""How to play, the crib, and the rule book."""

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.model.house_rules import RulesT
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.game_pages import BookReader, SomePages, all_pages, pages_named
from scorekeeper.web.kit.navigation import Link, Nav
from scorekeeper.web.kit.rules_in_use import TableInUse, last_match, table_in_use
from scorekeeper.web.kit.view import Page, View
from scorekeeper.web.rules import rule_search
from scorekeeper.wording import _

blueprint = Blueprint("rules", __name__)


def cover(pages: SomePages, table: TableInUse[RulesT]) -> dict[str, str]:
    if table.is_trying:
        whose = _("Trying other rules than your match’s")
    elif table.match:
        whose = _("Your match’s rules")
    elif table.rules == pages.game.standard:
        whose = _("Standard rules")
    else:
        whose = _("The rules in this link")
    notes = table.match.play.table.notes if table.match else ""
    return {"whose": whose, "summary": pages.summary(table.rules), "notes": notes}


def guide_page(pages: SomePages, page: str) -> Page:
    """`page` is "learn" or "crib"."""
    table = table_in_use(pages.game)
    return Page(
        "rules/guide.html",
        nav=Nav(query=table.query),
        game=pages.game,
        page=page,
        game_links=[
            Link(
                other.game.title, table.query if other is pages else f"?game={key}", other is pages
            )
            for key, other in all_pages().items()
        ],
        ways_to_read=_ways_to_read(page, table.query),
        guide=pages.lesson(table.rules, table.query)
        if page == "learn"
        else pages.crib(table.rules),
        cover=cover(pages, table),
    )


def rule_book_page(first: SomePages, search: str) -> Page:
    in_order = [first, *(pages for pages in all_pages().values() if pages is not first)]
    tables = [table_in_use(pages.game) for pages in in_order]
    books, articles = [], []
    titles: dict[str, str] = {}
    for pages, table in zip(in_order, tables, strict=True):
        reader = BookReader(table.rules, table.match is not None)
        chapter = Markup(pages.chapter(table.rules, reader))
        books.append((pages.game, cover(pages, table), chapter))
        articles += reader.articles
        titles |= {article.id: pages.game.title for article in reader.articles}
    own = {rule_id for rule_id, title in titles.items() if title == first.game.title}
    answers = [
        (titles[each.id], each.id, rule_search.marked(each.html, search))
        for each in (rule_search.ranked(articles, search, own) if search else ())
    ]
    return Page(
        "rules/rules.html",
        nav=Nav(query=tables[0].query),
        ways_to_read=_ways_to_read("book", tables[0].query),
        search=search,
        kept_fields=[item for item in request.args.items(multi=True) if item[0] != "q"],
        books=books,
        found=View("rules/rules_found.html", search=search, answers=answers),
    )


def _ways_to_read(current: str, query: str) -> list[Link]:
    return [
        Link(_("How to play"), url_for("rules.guide", page="learn") + query, current == "learn"),
        Link(_("Crib"), url_for("rules.guide", page="crib") + query, current == "crib"),
        Link(_("Search the rules"), url_for("rules.rules") + query, current == "book"),
    ]


def _game_meant() -> SomePages:
    match = last_match()
    usual = match.play.game.key if match else next(iter(all_pages()))
    return pages_named(request.args.get("game") or usual)


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    page = rule_book_page(_game_meant(), request.args.get("q", "").strip())
    return vars(page)["found"].__html__() if "found_only" in request.args else show(page)


@blueprint.get("/learn", defaults={"page": "learn"})
@blueprint.get("/crib", defaults={"page": "crib"})
def guide(page: str) -> Response:
    return show(guide_page(_game_meant(), page))
