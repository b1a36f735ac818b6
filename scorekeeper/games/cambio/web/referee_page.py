"""Cambio's side of the referee page."""

from itertools import zip_longest
from urllib.parse import parse_qsl

from flask import request
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from scorekeeper.core.names import clean_names
from scorekeeper.games.cambio.referee.disputes import (
    judge_burn,
    judge_call,
    judge_draw,
    judge_power,
)
from scorekeeper.games.cambio.referee.examples import ARGUMENTS
from scorekeeper.games.cambio.rules.game import GAME
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import RoundVerdict, judge_round
from scorekeeper.games.cambio.sentences import arithmetic
from scorekeeper.games.cambio.web.forms import hand_from_words, sum_of
from scorekeeper.model.notation import read_cards
from scorekeeper.model.verdict import Verdict, note
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.fields import ListField, TextField
from scorekeeper.web.kit.navigation import Link
from scorekeeper.web.kit.rules_in_use import TableInUse
from scorekeeper.web.kit.view import Page, View
from scorekeeper.web.referee import hearings
from scorekeeper.wording import Label, _, explain

_MOST_HANDS = 16
_QUESTIONS = {
    "burn": (Label("referee tab|Burn"), Label("Was that a burn?")),
    "power": (Label("Power"), Label("Can that card do that?")),
    "call": (Label("referee tab|Call"), Label("Does the call stand?")),
    "draw": (Label("referee tab|Draw"), Label("Was that draw allowed?")),
    "round": (Label("Who won?"), Label("Who won this round?")),
}
"""Each question's tab, and the question in full."""
_UP_TO_QUEEN = "A 2 3 4 5 6 7 8 9 10 J Q"
_FEWEST_HAND_ROWS = 4


class CambioDispute(hearings.DisputeForm):
    ask = TextField()
    """One of the common arguments, in place of any facts."""
    question = TextField()
    top = TextField()
    card = TextField()
    owner = TextField(default="own")
    already_burned = BooleanField()
    just_replaced = BooleanField()
    owner_called = BooleanField()
    action = TextField()
    how = TextField(default="drawn")
    target_called = BooleanField()
    source = TextField()
    then = TextField(default="replace")
    when = TextField()
    already_called = BooleanField()
    hand = ListField()
    caller = TextField()

    def rows(self, count: int = 0) -> list[tuple[str, str]]:
        """Each seat's name and hand, with blank rows added to make up `count`."""
        rows = list(
            zip_longest(self.seat.data[:_MOST_HANDS], self.hand.data[:_MOST_HANDS], fillvalue="")
        )
        return rows + [("", "")] * (min(count, _MOST_HANDS) - len(rows))

    def judge(self, rules: Rules) -> Verdict | None:
        """Returns None while facts are missing."""
        if argument := ARGUMENTS.get(self.ask.data):
            return argument.judge(rules=rules)
        facts, question = self.data, self.question.data

        def given(*names: str) -> dict[str, bool]:
            return {name: facts[name] for name in names}

        if question == "burn" and facts["top"] and facts["card"]:
            flags = given("already_burned", "just_replaced", "owner_called")
            return judge_burn(
                facts["top"], facts["card"], owner=facts["owner"], rules=rules, **flags
            )
        if question == "power" and facts["card"] and facts["action"]:
            flags = given("target_called")
            return judge_power(
                facts["card"], facts["action"], how=facts["how"], rules=rules, **flags
            )
        if question == "draw" and facts["source"]:
            return judge_draw(facts["source"], facts["then"], rules=rules)
        if question == "call" and facts["when"]:
            return judge_call(
                own_turn=facts["when"] != "out_of_turn",
                drew=facts["when"] == "after",
                already_called=facts["already_called"],
                hand=next((_hand(typed) for typed in facts["hand"] if typed.strip()), None),
                rules=rules,
            )
        return self._judge_round(rules) if question == "round" else None

    def _judge_round(self, rules: Rules) -> Verdict | None:
        typed = {str(seat): row for seat, row in enumerate(self.rows(), start=1) if row[1].strip()}
        if len(typed) < 2:
            return None
        names = clean_names(
            row[0].strip() or _("Player {number}", number=seat) for seat, row in typed.items()
        )
        hands = {name: _hand(row[1]) for name, row in zip(names, typed.values(), strict=True)}
        return judge_round(hands, dict(zip(typed, names, strict=True)).get(self.caller.data), rules)


def _hand(typed: str) -> str | int:
    total = sum_of(typed)
    return hand_from_words(typed) if total is None else total


def page() -> ResponseReturnValue:
    form = CambioDispute(request.args)
    table = hearings.take_table(GAME, form)
    if form.question.data not in _QUESTIONS:
        form.question.data = "burn" if form.top.data or form.card.data else ""
    form.named.data = "on" if form.question.data == "round" else ""
    if redirection := hearings.flipped(GAME, form, table.rules):
        return redirection
    verdict = hearings.answer(GAME.key, table, _verdict(form, table))
    if "verdict_only" in request.args:
        return verdict.__html__()
    return show((_referee if form.question.data else _arguments)(form, table, verdict))


def _verdict(form: CambioDispute, table: TableInUse[Rules]) -> View:
    hearing = hearings.hear(form.judge, table.rules)
    verdict, workings = hearing.verdict, None
    headline: str | None
    if isinstance(verdict, RoundVerdict):
        headline = explain(note("won", winners=verdict.score.winners))
        lines = [(name, arithmetic(line), line.rule) for name, line in verdict.score.lines.items()]
        workings = View(
            "cambio/workings.html", lines=lines, rules_url=hearings.rule_book_url(table)
        )
    elif verdict:
        headline = None
    elif hearing.problem:
        headline = _("One moment")
    else:
        question = _QUESTIONS[form.question.data or "burn"][1]
        return View(
            "referee/prompt.html",
            question=question,
            hint=_("Say what happened, and the verdict appears here."),
        )
    argument = ARGUMENTS.get(form.ask.data)
    is_telling = argument is not None and not argument.is_yes_or_no
    if is_telling and verdict:
        headline = _("For example") if workings else _("At this table")
    panel = hearings.verdict_panel(hearing, headline, form, table, details=workings)
    return panel.but(is_neutral=is_telling, decides_score=workings is not None)


def _arguments(form: CambioDispute, table: TableInUse[Rules], verdict: View) -> Page:
    fresh_url, asked = hearings.fresh_url(table), ARGUMENTS.get(form.ask.data)
    return hearings.dispute_page(
        "cambio/arguments.html",
        form,
        table,
        ["ask", "seat"],
        verdict=verdict,
        asked=asked.question if asked else None,
        arguments=[
            Link(each.question, f"{fresh_url}&ask={key}")
            for key, each in ARGUMENTS.items()
            if each is not asked
        ],
        search_fields=parse_qsl(table.query.removeprefix("?")),
    )


def _referee(form: CambioDispute, table: TableInUse[Rules], verdict: View) -> Page:
    fresh_url, question = hearings.fresh_url(table), form.question.data
    carried = ["question", "named"] if question == "round" else ["question", "seat"]
    rows = max(_FEWEST_HAND_ROWS, len(form.rows()) + ("more" in request.args))
    joker = "" if table.rules.card_powers["JK"] == "none" else "JK"
    return hearings.dispute_page(
        "cambio/referee.html",
        form,
        table,
        carried,
        verdict=verdict,
        question=question,
        tabs=[
            Link(tab, f"{fresh_url}&question={key}", key == question)
            for key, (tab, _) in _QUESTIONS.items()
        ],
        burn_cards=read_cards(
            f"{_UP_TO_QUEEN} K JK" if table.rules.jokers else f"{_UP_TO_QUEEN} K"
        ),
        power_cards=read_cards(f"{_UP_TO_QUEEN} RK BK {joker}"),
        hand_rows=form.rows(rows),
        presets={name: name == form.preset.data and not form.rules.data for name in GAME.presets},
    )
