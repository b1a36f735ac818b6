"""How to play, the crib, and the rule book. Each follows the table's house rules."""

from flask import Blueprint, render_template, request

from scorekeeper.web.game_pages import SomePages
from scorekeeper.web.games import all_pages, pages_named
from scorekeeper.web.views import rule_search
from scorekeeper.web.views.navigation import Nav
from scorekeeper.web.views.rules_in_use import last_match, table_in_use

blueprint = Blueprint("rules", __name__)


def _game_meant() -> SomePages:
    match = last_match()
    usual = match.play.game.key if match else next(iter(all_pages()))
    return pages_named(request.args.get("game") or usual)


@blueprint.get("/rules")
def rules() -> str:
    first = _game_meant()
    tables = {
        key: table_in_use(pages.game)
        for key, pages in {first.game.key: first, **all_pages()}.items()
    }
    return render_template(
        "rules.html",
        nav=Nav(query=tables[first.game.key].query),
        pages=first,
        tables=tables,
        kept=[(name, value) for name, value in request.args.items(multi=True) if name != "q"],
        search=request.args.get("q", "").strip(),
        finder=rule_search,
    )


@blueprint.get("/learn", defaults={"page": "learn"})
@blueprint.get("/crib", defaults={"page": "crib"})
def guide(page: str) -> str:
    pages = _game_meant()
    table = table_in_use(pages.game)
    return render_template(
        "guide.html",
        nav=Nav(query=table.query),
        page=page,
        pages=pages,
        table=table,
        rules=table.rules,
    )
