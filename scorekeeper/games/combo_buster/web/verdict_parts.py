"""What Combo Buster's referee answers: a verdict, the plays that beat the table, or a prompt."""

from contextlib import suppress

from scorekeeper.games.combo_buster.referee import counter_plays, headlines, named_plays, play_names
from scorekeeper.games.combo_buster.referee.beats import PlayVerdict
from scorekeeper.games.combo_buster.referee.trick import TrickVerdict
from scorekeeper.games.combo_buster.rules.house_rules import Rules
from scorekeeper.games.combo_buster.rules.plays import WILD, Kind, Play
from scorekeeper.games.combo_buster.web.dispute_form import FAMILIES, KINDS, ComboDispute
from scorekeeper.model.cards import Card
from scorekeeper.model.verdict import Note, Problem
from scorekeeper.web.kit.rules_in_use import TableInUse
from scorekeeper.web.kit.view import View
from scorekeeper.web.referee.hearings import Hearing, verdict_panel
from scorekeeper.wording import Label, _, explain
from scorekeeper.wording.phrases import SUIT_WORDS, capital

ComboHearing = Hearing[PlayVerdict | TrickVerdict]

_HINTS = {
    "cards": Label("Tap the cards on the table. Then tap “Played”, and the cards played on them."),
    "pick": Label("For each play, tap its shape and its highest card."),
    "type": Label(
        "Type each side as you would say it: four nines, run 5 to 9, wild. Suits are needed only "
        "where they decide."
    ),
}
_THAT = {"run": Label("that run"), "bomb": Label("that bomb")}
_LEGENDS = {
    "table": {
        "run": Label("Cards in the run on the table"),
        "bomb": Label("The bomb on the table"),
        "suit": Label("The top card on the table"),
    },
    "play": {
        "run": Label("Cards in the run played"),
        "bomb": Label("The bomb played"),
        "suit": Label("The top card played"),
    },
}


def verdict_view(form: ComboDispute, hearing: ComboHearing, table: TableInUse[Rules]) -> View:
    verdict, problem, mode = hearing.verdict, hearing.problem, form.mode.data
    if mode == "trick" and not form.move.data and not problem:
        return View(
            "referee/prompt.html",
            question=_("Who leads?"),
            hint=_("Tap their name and their cards, then Play. Go on move by move."),
        )
    if verdict is None and problem is None:
        with suppress(Problem):
            if lying := form.lying(table.rules):
                return _lowest_answers(lying, table.rules, is_typed=mode == "type")
        return View("referee/prompt.html", question=_("Does this beat that?"), hint=_HINTS[mode])
    code = problem.code if problem else ""
    follow_ups = _follow_ups(form, code) if mode == "pick" else None
    if isinstance(verdict, PlayVerdict):
        panel = verdict_panel(hearing, None, form, table, follow_ups)
        sides = [form.could_be(side) if mode == "pick" else [] for side in ("play", "table")]
        is_vague = any(len(side) > 1 for side in sides)
        readings, typed = (
            {} if is_vague else _readings(verdict),
            _typed(form) if mode == "type" else {},
        )
        why = _how_it_was_read(readings, typed) if not is_vague and (readings or typed) else None
        said = _by_shapes(form, verdict) if is_vague else headlines.headline(verdict)
        is_plain = said.code in ("says_beats", "says_does_not_beat")
        return panel.but(sentence=explain(said if is_plain else verdict), why=why)
    if verdict:
        headline = capital(explain(headlines.headline(verdict)))
    else:
        headline = _("The suit decides") if code.startswith("which_") else _("No verdict yet")
        headline = _("How many cards?") if code == "which_size" else headline
    as_read = _how_it_was_read({}, _typed(form)) if mode == "type" else None
    return verdict_panel(hearing, headline, form, table, follow_ups or as_read)


def _how_it_was_read(readings: dict[str, str], typed: dict[str, tuple[Card, ...]]) -> View:
    return View("combo_buster/readings.html", readings=readings, typed=typed, wild=WILD)


def _by_shapes(form: ComboDispute, verdict: PlayVerdict) -> Note:
    """For a verdict that holds whatever the size of a run or a bomb."""
    if verdict.play is None:
        return verdict.note
    mine, theirs = (
        str(_THAT[shape]) if shape in FAMILIES else play_names.kind_name(KINDS[shape])
        for shape in (form.play_kind.data, form.table_kind.data)
    )
    count = 1 if form.play_kind.data in FAMILIES else play_names.sets_in(verdict.play.kind)
    return headlines.says_who_beats(verdict.legal, mine, theirs, count)


def _lowest_answers(lying: Play, rules: Rules, is_typed: bool) -> View:
    plays = counter_plays.answers_to(lying, rules)
    described = [(play.cards, capital(play_names.play_phrase(play))) for play in plays]
    return View(
        "combo_buster/answers.html",
        reading=play_names.play_reading(lying),
        typed=lying.cards if is_typed else (),
        answers=described,
        wild=WILD,
    )


def _readings(verdict: PlayVerdict) -> dict[str, str]:
    """Several rungs of a ladder are no single play, so the played side is then left out."""
    sides = {
        _("On the table"): verdict.table,
        _("cards that were|Played"): verdict.play if len(verdict.rungs) < 2 else None,
    }
    return {label: play_names.play_reading(play) for label, play in sides.items() if play}


def _typed(form: ComboDispute) -> dict[str, tuple[Card, ...]]:
    sides = {
        _("On the table"): form.cards("table"),
        _("cards that were|Played"): form.cards("play"),
    }
    return {label: cards for label, cards in sides.items() if cards}


def _follow_ups(form: ComboDispute, code: str) -> View:
    """One that has been answered stays in view, so that it can be changed."""
    sizes, suits = [], []
    asks_suits = code.startswith("which_suit") or form.table_suit.data or form.play_suit.data
    for side, legends in _LEGENDS.items():
        keys, size = form.sizes(side), form[f"{side}_size"].data
        if len(keys) > 1 and (code == "which_size" or size in keys):
            is_run = form[f"{side}_kind"].data == "run"
            labels = {key: _size_label(KINDS[key], is_run) for key in keys}
            legend = legends["run" if is_run else "bomb"]
            sizes.append(
                {"legend": legend, "field_name": f"{side}_size", "options": labels, "chosen": size}
            )
        for named in form.could_be(side)[:1] if asks_suits else ():
            words = {
                suit: str(SUIT_WORDS[suit])
                for suit in named_plays.top_suits(named.kind, named.rank)
            }
            suits.append(
                {
                    "legend": legends["suit"],
                    "field_name": f"{side}_suit",
                    "options": words,
                    "chosen": named.suit,
                }
            )
    return View("combo_buster/follow_ups.html", sizes=sizes, suits=suits)


def _size_label(kind: Kind, is_run: bool) -> str:
    return str(kind.size) if is_run else capital(play_names.kind_name(kind))
