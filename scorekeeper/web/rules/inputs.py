"""A form's inputs for house rules, each chosen from the rule's declaration."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, cast

from flask import request, url_for
from wtforms import Field

from scorekeeper.model.house_rules import (
    Books,
    Choice,
    ChoiceTable,
    HouseRule,
    HouseRules,
    Number,
    NumberList,
    NumberTable,
    declared,
    nearest_preset,
)
from scorekeeper.model.verdict import Problem
from scorekeeper.web.kit.game_pages import SomePages
from scorekeeper.web.kit.rule_fields import PART_LABELS, RulesForm, field_text, field_values
from scorekeeper.web.kit.view import View
from scorekeeper.wording import Label, _
from scorekeeper.wording.phrases import capital

_YES_OR_NO = {"yes": Label("Yes"), "no": Label("No")}


def presets(
    pages: SomePages, rules: HouseRules, is_as_typed: bool, is_new_match: bool = False
) -> View:
    """For fields that hold `rules`, or else what was just sent and refused."""
    game, describe = pages.game, pages.stakes if is_new_match else pages.summary
    nearest, _ = nearest_preset(game.presets, rules)
    sent = request.form.to_dict() if is_as_typed else {}
    return View(
        "rules/presets.html",
        values={name: field_values(each) for name, each in game.presets.items()},
        chosen=sent.get("preset", nearest),
        shown=sent.get("shown_preset", nearest),
        summary="" if is_as_typed else capital(describe(rules)),
        summary_url=url_for("new_match.summary", game=game.key, stakes=is_new_match or None),
        has_summary=not is_new_match,
    )


class Input(NamedTuple):
    label: str
    field: Field
    is_digits: bool = False
    is_optional: bool = False


@dataclass(frozen=True)
class RuleInput:
    key: str
    label: str
    is_pointless: bool
    kind: Literal["choice", "table", "list", "number", "switch", "book", "cards"]
    inputs: list[Input]
    """One input, except for a table of numbers."""
    options: Mapping[str, str] = field(default_factory=dict)
    """A choice's labels, or the numbers that get a button, by value."""
    book: dict[str, object] | None = None
    cards: list[dict[str, object]] = field(default_factory=list)


def rule_inputs(
    rules: HouseRules, form: RulesForm, problem: Problem | None, first: Sequence[str] = ()
) -> View:
    """`first` names the rules to show unfolded, in place of the usual ones."""
    prominent: list[RuleInput] = []
    folded: list[RuleInput] = []
    in_order = sorted(declared(rules).items(), key=lambda item: item[1].books is None)
    has_cards = any(isinstance(rule.allowed, ChoiceTable) for _, rule in in_order)
    for key, rule in in_order:
        if not (has_cards and isinstance(rule.allowed, NumberTable)):
            is_prominent = key in first if first else rule.prominent
            (prominent if is_prominent else folded).append(_rule_input(key, rule, rules, form))
    if first:
        prominent.sort(key=lambda each: first.index(each.key))
    is_about_rules = problem is not None and (problem.field or "").startswith("rules")
    return View(
        "rules/rule_fields.html", prominent=prominent, folded=folded, is_unfolded=is_about_rules
    )


def _rule_input(key: str, rule: HouseRule, rules: HouseRules, form: RulesForm) -> RuleInput:
    allowed, label = rule.allowed, rule.label
    about = key, label, rule.is_pointless(rules)
    if rule.books and isinstance(allowed, ChoiceTable):
        return RuleInput(*about, "cards", [], cards=_cards(key, allowed, rule.books, form))
    if rule.books:
        labels = allowed.labels if isinstance(allowed, Choice) else _YES_OR_NO
        return RuleInput(*about, "book", [], book=_book_input(form, key, labels, rule.books))
    if isinstance(allowed, Choice):
        return RuleInput(*about, "choice", [Input(label, form[key])], allowed.labels)
    if isinstance(allowed, NumberTable):
        inputs = [
            _number(PART_LABELS.get(part, part), form[f"{key}_{part}"], allowed.each)
            for part in allowed.keys
        ]
        return RuleInput(*about, "table", inputs)
    if isinstance(allowed, NumberList):
        return RuleInput(*about, "list", [Input(label, form[key], is_optional=True)])
    if isinstance(allowed, Number):
        offered = {str(value): str(value) for value in allowed.offered}
        return RuleInput(*about, "number", [_number(label, form[key], allowed)], offered)
    return RuleInput(*about, "switch", [Input(label, form[key])])


def _book_input(
    form: RulesForm, name: str, labels: Mapping[str, str], books: Books
) -> dict[str, object]:
    """The book's own setting is sent as `BY_THE_BOOK`, so that it goes on following the book."""
    settings = {book: field_text(setting) for book, setting in books.settings.items()}
    usual = settings.get(form[books.chosen_by].data)
    chosen = form[name].data if form[name].data in labels else usual
    options = [
        {
            "setting": each,
            "label": label,
            "is_the_books": each == usual,
            "is_chosen": each == chosen,
        }
        for each, label in labels.items()
    ]
    return {
        "name": name,
        "options": options,
        "chosen_by": books.chosen_by,
        "settings": json.dumps(settings),
    }


def _cards(key: str, powers: ChoiceTable, books: Books, form: RulesForm) -> list[dict[str, object]]:
    """Each card's power, beside its points from the game's table of numbers."""
    points_key, points = next(
        (other, rule.allowed)
        for other, rule in declared(form.standard).items()
        if isinstance(rule.allowed, NumberTable)
    )
    tables = cast(Mapping[str, Mapping[str, str]], books.settings)
    cards = []
    for card in powers.keys:
        own = Books(books.chosen_by, {book: table[card] for book, table in tables.items()})
        cards.append(
            {
                "label": PART_LABELS.get(card, card),
                "points": _number(_("Points"), form[f"{points_key}_{card}"], points.each),
                "power": _book_input(form, f"{key}_{card}", powers.each.labels, own),
                "usual_points": getattr(form.standard, points_key)[card],
            }
        )
    return cards


def _number(label: str, field: Field, allowed: Number) -> Input:
    # A phone's numeric keyboard has no minus sign.
    return Input(label, field, is_digits=allowed.low >= 0, is_optional=allowed.optional)
