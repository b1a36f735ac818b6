"""What a route answers with: a template, and the values that it lays out."""

from copy import copy
from functools import lru_cache
from typing import Self

from flask import current_app
from markupsafe import Markup

from scorekeeper.core.records import StoredMatch
from scorekeeper.model.verdict import Problem
from scorekeeper.web.kit.navigation import Nav, match_nav
from scorekeeper.wording.language import Language, spoken


class View:
    """A template and its values. In another template, `{{ part }}` draws it where it stands.

    Views with the same template and values are equal. One that is remembered once drawn must have
    hashable values.
    """

    template: str

    def __init__(self, template: str, /, **values: object) -> None:
        vars(self).update(values, template=template)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(frozenset(vars(self).items()))

    def but(self, **changes: object) -> Self:
        changed = copy(self)
        vars(changed).update(changes)
        return changed

    def __html__(self) -> str:
        return current_app.jinja_env.get_template(self.template).render(vars(self))


def drawn_once(view: View) -> Markup:
    """Remembers the HTML of a small view whose template depends on nothing but its fields."""
    return _drawn(view, spoken())


@lru_cache(maxsize=1000)
def _drawn(view: View, _language: Language) -> Markup:
    return Markup(view.__html__().strip())


class Page(View):
    """A view whose template extends `kit/base.html`."""

    def __init__(
        self,
        template: str,
        /,
        nav: Nav | None = None,
        problem: Problem | None = None,
        **values: object,
    ) -> None:
        """A `problem` says why the request was refused. The page shows it beside what was typed."""
        super().__init__(template, nav=nav or Nav(), **values)
        self.problem = problem


def match_page(
    template: str, match: StoredMatch, problem: Problem | None = None, **values: object
) -> Page:
    """A page whose template extends `match/page.html`."""
    return Page(template, match_nav(match), problem, match=match, **values)
