"""What a game's chapter of the rule book is drawn with, and the plain guides."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from scorekeeper.engine.house_rules import HouseRules, declared
from scorekeeper.web.forms.rule_fields import setting_text
from scorekeeper.web.views.rules import rule_search
from scorekeeper.web.views.view import View


@dataclass(frozen=True)
class BookReader:
    """Who reads the rule book: their house rules, and the articles drawn for them."""

    rules: HouseRules
    is_at_table: bool
    articles: list[rule_search.Article] = field(default_factory=list)

    def settings(self, rule_id: str) -> dict[str, str]:
        """The house rules that vary one rule, by label. Cards' values are drawn as cards."""
        return {
            rule.label: setting_text(self.rules, key)
            for key, rule in declared(self.rules).items()
            if rule.rule == rule_id and key != "values"
        }

    def reads(self, rule_id: str, title: str, questions: Sequence[str], html: Markup) -> Markup:
        """Keeps an article as it is drawn, for a search to rank."""
        self.articles.append(rule_search.Article(rule_id, title, questions, html))
        return html


@dataclass(frozen=True)
class Chapter(View):
    """A game's rules. Its template draws each with the `rule` macro of `guide_parts.html`."""

    reader: BookReader


@dataclass(frozen=True)
class PlainChapter(Chapter):
    template = "game/rules.html"
    about_id: str
    tagline: str


@dataclass(frozen=True)
class PlainGuide(View):
    template = "game/learn.html"
    tagline: str
