"""What Combo Buster's referee answers: a verdict, the plays that beat the table, or a prompt."""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from scorekeeper.engine import Card, Problem
from scorekeeper.games.combo_buster.referee import counter_plays, headlines, named_bombs, play_names
from scorekeeper.games.combo_buster.referee.beats import PlayVerdict
from scorekeeper.games.combo_buster.referee.trick import TrickVerdict
from scorekeeper.games.combo_buster.rules.deck import WILD
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.plays import Play
from scorekeeper.games.combo_buster.web.dispute_form import ComboDispute
from scorekeeper.web.views.rules.hearings import Hearing, Prompt, verdict_panel
from scorekeeper.web.views.rules_in_use import TableInUse
from scorekeeper.web.views.view import View
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import SUIT_WORDS, capital

ComboHearing = Hearing[PlayVerdict | TrickVerdict]

_HINTS = {
    "cards": "Tap the cards on the table. Then tap “Played”, and the cards played on them.",
    "bombs": "Name the bomb on the table, then the one played.",
    "type": "Type each side as you would say it: four nines, run 5 to 9, wild."
    " Suits are needed only where they decide.",
}


class SuitQuestion(NamedTuple):
    legend: str
    field_name: str
    suits: dict[str, str]
    chosen: str | None


@dataclass(frozen=True)
class Readings(View):
    """How each side was read, and the suits to choose from where those decide."""

    template = "combo_buster/readings.html"
    readings: dict[str, str]
    suit_questions: list[SuitQuestion]
    typed: dict[str, tuple[Card, ...]]
    """The cards that each side's words were read as."""
    wild: Card = WILD


@dataclass(frozen=True)
class LowestAnswers(View):
    template = "combo_buster/answers.html"
    reading: str
    typed: tuple[Card, ...]
    answers: list[tuple[tuple[Card, ...], str]]
    wild: Card = WILD


def verdict_view(form: ComboDispute, hearing: ComboHearing, table: TableInUse[Rules]) -> View:
    verdict, problem, mode = hearing.verdict, hearing.problem, form.mode.data
    if mode == "trick" and not form.move.data and not problem:
        return Prompt(
            "Who leads?", "Tap their name and their cards, then Play. Go on move by move."
        )
    if verdict is None and problem is None:
        with suppress(Problem):
            if lying := form.lying(table.rules):
                return _lowest_answers(lying, table.rules, is_typed=mode == "type")
        return Prompt("Does this beat that?", _HINTS[mode])
    needs_suit = problem is not None and problem.code.startswith("which_")
    if verdict:
        headline = explain(headlines.headline(verdict))
    else:
        headline = "The suit decides" if needs_suit else "No verdict yet"
    asks_suits = mode == "bombs" and (needs_suit or form.table_suit.data or form.play_suit.data)
    details = Readings(
        _readings(verdict) if isinstance(verdict, PlayVerdict) else {},
        _suit_questions(form) if asks_suits else [],
        _typed(form) if mode == "type" else {},
    )
    return verdict_panel(hearing, headline, details, form, table)


def _lowest_answers(lying: Play, rules: Rules, is_typed: bool) -> LowestAnswers:
    plays = counter_plays.answers_to(lying, rules)
    described = [(play.cards, capital(play_names.play_phrase(play))) for play in plays]
    return LowestAnswers(play_names.play_reading(lying), lying.cards if is_typed else (), described)


def _readings(verdict: PlayVerdict) -> dict[str, str]:
    """Several rungs of a ladder are no single play, so the played side is then left out."""
    sides = {
        "On the table": verdict.table,
        "Played": verdict.play if len(verdict.rungs) < 2 else None,
    }
    return {label: play_names.play_reading(play) for label, play in sides.items() if play}


def _typed(form: ComboDispute) -> dict[str, tuple[Card, ...]]:
    sides = {"On the table": form.cards("table"), "Played": form.cards("play")}
    return {label: cards for label, cards in sides.items() if cards}


def _suit_questions(form: ComboDispute) -> list[SuitQuestion]:
    questions = []
    for side, legend in (("table", "The top card on the table"), ("play", "The top card played")):
        bomb = form.bomb(side)
        if bomb is None:
            return []
        suits = {suit: SUIT_WORDS[suit] for suit in named_bombs.top_suits(bomb.kind, bomb.rank)}
        questions.append(SuitQuestion(legend, f"{side}_suit", suits, bomb.suit))
    return questions
