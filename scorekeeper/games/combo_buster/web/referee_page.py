"""Combo Buster's side of the referee page."""

from flask import redirect, request
from flask.typing import ResponseReturnValue

from scorekeeper.games.combo_buster.referee.trick import TrickVerdict
from scorekeeper.games.combo_buster.rules.game import GAME
from scorekeeper.games.combo_buster.rules.house_rules import SEATS, Rules
from scorekeeper.games.combo_buster.rules.plays import RANK_ORDER, WILD
from scorekeeper.games.combo_buster.rules.spoken_plays import read_play_text, write_play_text
from scorekeeper.games.combo_buster.web.dispute_form import KINDS, ComboDispute
from scorekeeper.games.combo_buster.web.verdict_parts import ComboHearing, verdict_view
from scorekeeper.model.cards import SUITS, Card
from scorekeeper.model.verdict import Problem
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.rules_in_use import TableInUse
from scorekeeper.web.kit.view import Page, View
from scorekeeper.web.referee import hearings
from scorekeeper.wording import Label, _

_MODES = {
    "pick": Label("referee tab|Shapes"),
    "cards": Label("Cards"),
    "type": Label("referee tab|Type"),
    "trick": Label("Whole trick"),
}
_SHAPES = {
    "single-1": Label("shape|Single"),
    "pair-2": Label("shape|Pair"),
    "triple-3": Label("Three alike"),
    "run": Label("shape|Run"),
    "four-4": Label("Four alike"),
    "pair_run-6": Label("Three pairs"),
    "bomb": Label("Other bomb"),
}
"""The two usual bombs have keys of their own, so that no bomb's tier is ever assumed."""
_RANKS_IN_FIRST_BLOCK = 7


def page() -> ResponseReturnValue:
    form = ComboDispute(request.args)
    table = hearings.take_table(GAME, form)
    if form.mode.data not in _MODES:
        has_cards = form.table.data or form.play.data
        form.mode.data = "cards" if has_cards else "pick"
    for side in ("table", "play"):
        if (key := form[f"{side}_kind"].data) in KINDS.keys() - _SHAPES.keys():
            form[f"{side}_kind"].data, form[f"{side}_size"].data = "bomb", key
    if form.act(request.args):
        return redirect(form.address())
    if form.mode.data == "trick" or not form.move.data:
        form.named.data = "on" if form.mode.data == "trick" else ""
    if form.mode.data == "cards":  # the picker's script reads only cards, not words
        for side in ("table", "play"):
            form[side].data = write_play_text(form.cards(side))
    if redirection := hearings.flipped(GAME, form, table.rules):
        return redirection
    hearing = hearings.hear(form.judge, table.rules)
    verdict = hearings.answer(GAME.key, table, verdict_view(form, hearing, table))
    if "verdict_only" in request.args:
        return verdict.__html__()
    return show(_referee(form, table, hearing, verdict))


def _referee(
    form: ComboDispute, table: TableInUse[Rules], hearing: ComboHearing, verdict: View
) -> Page:
    mode = form.mode.data
    options = (form.opening, form.ladder, form.knocked, form.wild_as, form.table_wild_as)
    return hearings.dispute_page(
        "combo_buster/referee.html",
        form,
        table,
        _carried(mode),
        verdict=verdict,
        mode=mode,
        modes=_MODES,
        sides={"table": _("On the table"), "play": _("cards that were|Played")},
        trick=_trick(form, hearing) if mode == "trick" else None,
        picker=_picker(form),
        shapes={k: label for k, label in _SHAPES.items() if table.rules.triples or k != "triple-3"},
        are_options_open=any(field.data for field in options),
        allows_triples=table.rules.triples,
        ranks=RANK_ORDER,
        wild_ranks=RANK_ORDER[:-1],
        wild=WILD,
    )


def _carried(mode: str) -> list[str]:
    """The fields that this mode does not show. They go along hidden, so that nothing is lost."""
    names = ["mode", "named"]
    if mode != "trick":
        names += ["seat"]
    if mode != "type":
        names += ["table", "play"]
    names += ["laying", "move"]
    if mode != "pick":
        names += ["table_kind", "table_rank", "play_kind", "play_rank"]
    return names


def _picker(form: ComboDispute) -> list[dict[Card, str]]:
    sides = ("laying",) if form.mode.data == "trick" else ("play", "table")
    holders = {card: side for side in sides for card in form.cards(side)}
    blocks = []
    for ranks in (RANK_ORDER[:_RANKS_IN_FIRST_BLOCK], RANK_ORDER[_RANKS_IN_FIRST_BLOCK:]):
        cards = [Card(rank, suit) for rank in ranks for suit in SUITS]
        blocks.append({card: holders.get(card, "") for card in cards})
    return blocks


def _trick(form: ComboDispute, hearing: ComboHearing) -> dict[str, object]:
    verdict = hearing.verdict if isinstance(hearing.verdict, TrickVerdict) else None
    seats, leader = form.seats(), verdict.leader if verdict else None
    due = (verdict.turn or leader) if verdict else None
    return {
        "moves": _move_rows(form, verdict.at if verdict else None),
        "seat_names": [*form.seat.data, *[""] * SEATS][:SEATS],
        "seats": seats,
        "due": due or next(iter(seats.values())),
        "is_stopped": verdict is not None and not verdict.legal,
        "is_won": leader is not None,
        "may_climb": verdict is not None and leader == verdict.winner,
    }


def _move_rows(form: ComboDispute, illegal_at: int | None) -> list[dict[str, object]]:
    try:
        return [
            {
                "player": move.player,
                "cards": read_play_text(move.play or ""),
                "is_out": move.out,
                "is_illegal": index == illegal_at,
            }
            for index, move in enumerate(form.moves())
        ]
    except Problem:  # the verdict says what could not be read
        return []
