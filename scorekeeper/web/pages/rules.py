"""The rules of both games. Opened from a match, it shows that table's house rules."""

from urllib.parse import urlencode

from flask import Blueprint, render_template, request

from scorekeeper.web.games import all_pages, pages_named
from scorekeeper.web.navigation import Nav
from scorekeeper.web.rule_fields import rules_from_query
from scorekeeper.web.table_in_use import named_match

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def rules() -> str:
    table = pages_named(request.args["game"]).game if request.args.get("game") else None
    books = {
        key: rules_from_query(pages.game, request.args if pages.game is table else {})
        for key, pages in all_pages().items()
    }
    kept = [(name, value) for name, value in request.args.items(multi=True) if name != "q"]
    return render_template(
        "rules.html",
        nav=Nav(query="?" + urlencode(kept) if kept else ""),
        table=table,
        books=dict(sorted(books.items(), key=lambda book: pages_named(book[0]).game is not table)),
        kept=kept,
        match=named_match(),
        search=request.args.get("q", "").strip(),
    )
