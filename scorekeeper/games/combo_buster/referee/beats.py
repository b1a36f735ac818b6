"""Does this beat that? (B5 to B11, B13)"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, product

from scorekeeper.games.combo_buster.referee.near_misses import why_no_play
from scorekeeper.games.combo_buster.rules.house_rules import HAND_SIZE, STANDARD, Rules
from scorekeeper.games.combo_buster.rules.plays import (
    HEIGHT,
    OPENER,
    SUIT_ORDER,
    WILD,
    WILD_SUIT,
    Kind,
    Play,
    check_one_deck,
    possible_suits,
    readings,
)
from scorekeeper.games.combo_buster.rules.spoken_plays import hides_the_wild, read_play_text
from scorekeeper.model.cards import Card
from scorekeeper.model.house_rules import switched
from scorekeeper.model.notation import read_rank
from scorekeeper.model.verdict import Ambiguous, Impossible, Note, Problem, Verdict, note

_SWITCHED_OFF = {"triples_off": ("triples",), "wild_bombs_off": ("wild_in_bombs",)}
_SMALLEST_BOMB = 4

TopSuits = Callable[[], set[tuple[str, str]]]
"""Finds every pair of suits that the top cards of a play and of the table could have."""


@dataclass(frozen=True)
class PlayVerdict(Verdict):
    play: Play | None = None
    table: Play | None = None
    rungs: tuple[Play, ...] = ()
    """On a ladder, the plays that the cards make, lowest first.

    `play` is the last of them, or the first that is too low.
    """


@dataclass(frozen=True)
class Situation:
    opening: bool = False
    ladder: bool = False
    knocked: bool = False
    seen: Sequence[Card] = ()
    """Cards known to be elsewhere. They narrow down the suits that the question leaves out."""


def judge(
    play: str,
    table: str | None = None,
    *,
    rules: Rules = STANDARD,
    wild_as: str | None = None,
    table_wild_as: str | None = None,
    opening: bool = False,
    ladder: bool = False,
    knocked: bool = False,
) -> PlayVerdict:
    """May `play` be laid on `table`, or with no table be led? Raises a `Problem` if unjudgeable."""
    cards, lying = read_play_text(play, "play"), read_play_text(table or "", "table")
    if not cards:
        raise Impossible("no_cards_played", field="play")
    if opening and lying:
        raise Impossible("opening_on_a_table", rule="B10", field="opening")
    check_one_deck(cards + lying, "play")
    declared = read_rank(wild_as, "wild_as") if wild_as else None
    situation = Situation(opening, ladder, knocked)
    top = read_table(lying, table_wild_as, rules) if lying else None
    verdict = judge_cards(cards, declared, top, situation, rules)
    check_the_wild_is_placed(verdict, play, table or "")
    in_question = {
        "triples": _is_triple(cards) or (top and top.shape == "triple"),
        "bomb_after_knock": knocked,
        "wild_in_bombs": any(
            WILD in side and len(side) >= _SMALLEST_BOMB for side in (cards, lying)
        ),
    }

    def is_legal(other: Rules) -> bool:
        table_then = top
        if top and other.wild_in_bombs != rules.wild_in_bombs:
            with suppress(Impossible):  # what lies there is not in dispute
                table_then = read_table(lying, table_wild_as, other)
        return judge_cards(cards, declared, table_then, situation, other).legal

    depends_on = reversing(
        [key for key, is_asked in in_question.items() if is_asked],
        lambda other: is_legal(other) != verdict.legal,
        rules,
    )
    return replace(verdict, depends_on=depends_on) if depends_on else verdict


def check_the_wild_is_placed(verdict: PlayVerdict, play: str, table: str) -> None:
    """The side that lost on suits would have won with its wild on top, so that cannot be open."""
    decider = verdict.note.values.get("decider")
    field, loser = ("table", table) if verdict.legal else ("play", play)
    if isinstance(decider, Note) and decider.code.startswith("suit_") and hides_the_wild(loser):
        raise Ambiguous("which_is_wild", rule="B4", field=field, rank=decider.values["rank"])


def reversing(
    keys: Sequence[str], reverses: Callable[[Rules], bool], rules: Rules
) -> tuple[str, ...]:
    """The house rules in `keys` whose other setting gives the opposite verdict, or no verdict."""
    found = []
    for key in keys:
        try:
            if reverses(switched(rules, key)):
                found.append(key)
        except Problem:
            found.append(key)
    return tuple(found)


def read_table(cards: Sequence[Card], wild_as: str | None, rules: Rules) -> Play:
    found = read_play(cards, read_rank(wild_as, "table_wild_as") if wild_as else None, rules)
    if isinstance(found, Play):
        return found
    raise Impossible(
        "table_is_no_play",
        rule=found.rule,
        field="table",
        depends_on=_SWITCHED_OFF.get(found.note.code, ()),
        cause=found.note,
    )


def allowed_readings(cards: Sequence[Card], rules: Rules) -> list[Play]:
    return [play for play in readings(cards) if rules.wild_in_bombs or not play.is_wild_bomb]


def read_play(cards: Sequence[Card], declared: str | None, rules: Rules) -> Play | PlayVerdict:
    """The play that the cards make, or the verdict on why they make none."""
    plays = readings(cards)
    if not plays:
        return PlayVerdict(False, *why_no_play(cards, rules))
    if plays[0].shape == "triple" and not rules.triples:
        return PlayVerdict(False, "B2", note("triples_off"), ruling=True)
    plays = [play for play in plays if rules.wild_in_bombs or not play.is_wild_bomb]
    if not plays:
        return PlayVerdict(False, "B7", note("wild_bombs_off"), ruling=True)
    if declared is None or plays[0].wild_as is None:
        return plays[0]
    for play in plays:
        if play.wild_as == declared:
            return play
    if declared == "2":
        return PlayVerdict(False, "B4", note("wild_is_no_two"))
    fits = [play.wild_as for play in plays]
    return PlayVerdict(False, "B5", note("wild_misdeclared", rank=declared, fits=fits))


def judge_cards(
    cards: Sequence[Card],
    declared: str | None,
    table: Play | None,
    situation: Situation,
    rules: Rules,
) -> PlayVerdict:
    verdict = _judge_cards(cards, declared, table, situation, rules)
    has_wild_bomb = any(side and side.is_wild_bomb for side in (verdict.play, verdict.table))
    return replace(verdict, ruling=True) if has_wild_bomb and verdict.play else verdict


def _judge_cards(
    cards: Sequence[Card],
    declared: str | None,
    table: Play | None,
    situation: Situation,
    rules: Rules,
) -> PlayVerdict:
    found = read_play(cards, declared, rules)
    play = found if isinstance(found, Play) else None
    is_bomb = bool(play and play.tier)
    if situation.knocked and not (is_bomb and rules.bomb_after_knock):
        reason = note("bomb_after_knock" if is_bomb else "already_knocked")
        return PlayVerdict(False, "B11", reason, play=play, table=table)
    if situation.ladder and table and not table.tier and table.kind.size < len(cards) <= HAND_SIZE:
        if climbed := _climb(cards, declared, table, situation, rules):
            return climbed
        if play is None:
            return PlayVerdict(False, "B13", note("no_rungs", table=table), table=table)
    if not isinstance(found, Play):
        return replace(found, table=table)
    if table is None:
        return _judge_lead(found, situation)

    def against(mine: Play, theirs: Play) -> PlayVerdict:
        return compare(mine, theirs, lambda: _top_suits(mine, theirs, situation), situation.ladder)

    verdict = against(found, table)
    if situation.ladder:
        verdict = replace(verdict, rungs=(found,))
    if verdict.legal and declared is None and _other_end_reverses(found, table, against, True):
        return replace(verdict, ruling=True)
    if not verdict.legal and _other_end_reverses(table, found, lambda a, b: against(b, a), False):
        return replace(verdict, ruling=True)
    return verdict


def _climb(
    cards: Sequence[Card], declared: str | None, table: Play, situation: Situation, rules: Rules
) -> PlayVerdict | None:
    """Judges several rungs of a ladder that were laid together.

    The rungs can be put in order, so each need only beat the table.
    """
    situation = replace(situation, seen=[*situation.seen, *cards])
    refused, doubt = None, None
    for rungs in splits(cards, table.kind, declared):
        try:
            verdicts = [
                judge_cards(each.cards, declared, table, situation, rules) for each in rungs
            ]
        except Ambiguous as problem:
            doubt = problem
            continue
        low = next((verdict for verdict in verdicts if not verdict.legal), None)
        reason = (
            note("rungs", rungs=rungs)
            if low is None
            else note("rung_too_low", rungs=rungs, cause=low.note)
        )
        deciding = rungs[-1] if low is None else low.play
        verdict = PlayVerdict(
            low is None, "B13", reason, play=deciding, table=table, rungs=tuple(rungs)
        )
        if verdict.legal:
            return verdict
        refused = refused or verdict
    if doubt:
        raise doubt
    return refused


def _other_end_reverses(
    run: Play, other: Play, against: Callable[[Play, Play], PlayVerdict], legal: bool
) -> bool:
    """Whether the verdict rests on reading the wild at the high end of a run (B5)."""
    if not (run.shape == "run" and run.wild_on_top and run.height >= run.kind.length):
        return False
    low_end = Play(run.kind, run.height - 1, run.cards, run.height - run.kind.length)
    try:
        return against(low_end, other).legal != legal
    except Ambiguous:
        return True


def _judge_lead(play: Play, situation: Situation) -> PlayVerdict:
    if not situation.opening:
        if play.tier:
            return PlayVerdict(True, "B7", note("bomb_led", play=play), ruling=True, play=play)
        return PlayVerdict(True, "B2", note("lead", play=play), play=play)
    threes = [card for card in play.cards if card.rank == OPENER.rank and card != WILD]
    holds_opener = {OPENER.suit in suits for suits in _suit_deals(threes, situation.seen)}
    if len(holds_opener) > 1:
        raise Ambiguous("which_three", rule="B10", field="play")
    if True in holds_opener:
        return PlayVerdict(True, "B10", note("opens", play=play), len(play.cards) > 1, play=play)
    has_wild = WILD in play.cards
    reason = note("wild_does_not_open" if has_wild else "opener_missing")
    return PlayVerdict(False, "B10", reason, has_wild, play=play)


def compare(play: Play, table: Play, top_suits: TopSuits, ladder: bool = False) -> PlayVerdict:
    def verdict(legal: bool, rule: str, reason: Note, ruling: bool = False) -> PlayVerdict:
        if ladder:
            rule, ruling = "B13", bool(play.tier or table.tier)
        return PlayVerdict(legal, rule, reason, ruling, play=play, table=table)

    def sides(code: str, **values: object) -> Note:
        return note(code, play=play, table=table, **values)

    if play.tier and not table.tier:
        return verdict(not ladder, "B7", sides("bomb_on_ladder" if ladder else "bomb_over_plain"))
    if table.tier and not play.tier:
        return verdict(False, "B7", sides("plain_under_bomb"))
    if play.tier != table.tier:
        legal = play.tier > table.tier
        reason = sides("higher_tier" if legal else "lower_tier")
        return verdict(legal, "B8", reason, ruling={play.tier, table.tier} == {4, 5})
    if not play.tier and play.kind != table.kind:
        return verdict(
            False, "B6", sides("other_size" if play.shape == table.shape else "other_shape")
        )
    legal, decider = _top_card(play, table, top_suits)
    if play.tier:
        return verdict(legal, "B8", sides("same_tier", decider=decider), 1 < play.tier < 5)
    lone_wilds = [side for side in (play, table) if side.shape == "single" and side.wild_on_top]
    if lone_wilds and lone_wilds[0].top_rank != "A":
        return verdict(
            legal, "B5", note("wild_declared", rank=lone_wilds[0].top_rank, decider=decider)
        )
    wild_decides = decider.code == "wild_suit" or lone_wilds
    return verdict(legal, "B4" if wild_decides else "B6", sides("same_shape", decider=decider))


def _top_card(play: Play, table: Play, top_suits: TopSuits) -> tuple[bool, Note]:
    if play.height != table.height:
        legal = play.height > table.height
        high, low = (play, table) if legal else (table, play)
        if low.shape == "single" and low.wild_on_top and high.top_rank == "2":
            return legal, note("two_over_wild")
        code = "rank_over" if legal else "rank_under"
        return legal, note(code, mine=play.top_rank, theirs=table.top_rank)
    rank, pairs = play.top_rank, top_suits()
    outcomes = {SUIT_ORDER.index(mine) > SUIT_ORDER.index(theirs) for mine, theirs in pairs}
    mine, theirs = {pair[0] for pair in pairs}, {pair[1] for pair in pairs}
    if len(outcomes) > 1:
        field = "play" if len(mine) > 1 else "table"
        side = "both" if len(mine) > 1 and len(theirs) > 1 else field
        raise Ambiguous(f"which_suit_{side}", rule="B1", field=field, rank=rank)
    legal = outcomes.pop()
    winning, losing = (mine, theirs) if legal else (theirs, mine)
    if winning == {WILD_SUIT}:
        return legal, note("wild_suit", rank=rank)
    if len(pairs) > 1:
        return legal, note("suit_surely_over" if legal else "suit_surely_under", rank=rank)
    return legal, note("suit_over", rank=rank, high=winning.pop(), low=losing.pop())


def _top_suits(play: Play, table: Play, situation: Situation) -> set[tuple[str, str]]:
    mine, theirs = play.top_cards, table.top_cards

    def best(side: Play, suits: Sequence[str]) -> str:
        return WILD_SUIT if side.wild_on_top else max(suits, key=SUIT_ORDER.index)

    return {
        (best(play, suits[: len(mine)]), best(table, suits[len(mine) :]))
        for suits in _suit_deals(mine + theirs, situation.seen)
    }


def _suit_deals(cards: Sequence[Card], seen: Sequence[Card]) -> list[tuple[str, ...]]:
    """Every way in which cards of one rank could have their suits."""
    options = [
        [s for s in possible_suits(card) if card.is_exact or Card(card.rank, s) not in seen]
        for card in cards
    ]
    return [suits for suits in product(*options) if len(set(suits)) == len(suits)]


def _is_triple(cards: Sequence[Card]) -> bool:
    return len(cards) == 3 and any(play.shape == "triple" for play in readings(cards))


def splits(cards: Sequence[Card], kind: Kind, wild_as: str | None) -> Iterator[list[Play]]:
    """Each way to make all the cards into plays of one kind, lowest rung first."""
    if not cards:
        yield []
        return
    if len(cards) % kind.size:
        return
    first, *rest = cards
    near = [card for card in rest if _may_share_a_rung(first, card, kind)]
    for others in dict.fromkeys(combinations(near, kind.size - 1)):
        found = (play for play in readings((first, *others)) if play.kind == kind)
        rung = next(
            (play for play in found if play.wild_as in (None, wild_as) or not wild_as), None
        )
        if rung is None:
            continue
        left = list(rest)
        for card in others:
            left.remove(card)
        for more in splits(left, kind, wild_as):
            yield sorted([rung, *more], key=_strength)


def _may_share_a_rung(one: Card, other: Card, kind: Kind) -> bool:
    return WILD in (one, other) or abs(HEIGHT[one.rank] - HEIGHT[other.rank]) < kind.length


def _strength(play: Play) -> tuple[int, int]:
    return play.height, len(SUIT_ORDER) if play.wild_on_top else SUIT_ORDER.find(play.top_card.suit)
