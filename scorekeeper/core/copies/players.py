"""Who is who, where two copies of a match have different players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, product

from scorekeeper.core.copies import likeness
from scorekeeper.core.copies.copy import SIDES, Copy, Pair, later_change
from scorekeeper.core.copies.parts import WHOLE
from scorekeeper.core.copies.questions import ONE_OR_TWO, Option, Questions, Row, Topic
from scorekeeper.core.group.merges import mentions, play_with_ids
from scorekeeper.core.records import MatchSummary
from scorekeeper.model.codec import replacing
from scorekeeper.model.lineage import Dot
from scorekeeper.model.verdict import note


def same_people(
    run: Sequence[Pair], summaries: Sequence[MatchSummary], questions: Questions
) -> list[tuple[str, str]]:
    """Each copy may have added one newcomer, under two names."""
    here = {pair.match.id for pair in run}
    elsewhere = {player for each in summaries if each.id not in here for player in each.scores}
    same: list[tuple[str, str]] = []
    for own, arriving in product(_newcomers(run, True), _newcomers(run, False)):
        if {own, arriving} <= elsewhere or {own, arriving} & set(chain(*same)):
            continue
        key = "people-" + "-".join(sorted((own, arriving)))
        shown = [note("shown_players", players=[player]) for player in (own, arriving)]
        fallback = ONE_OR_TWO[not _score_alike(run, own, arriving)]
        row = Row(Topic.PEOPLE, key, shown[0], shown[1], ONE_OR_TWO, fallback)
        if questions.ask(replace(row, subject=note("row_newcomers"))) is Option.ONE:
            same.append((arriving, own) if arriving in elsewhere else (own, arriving))
    return same


def _newcomers(run: Sequence[Pair], is_own: bool) -> list[str]:
    """Those whom only one side has, and whose coming or playing is news to the other."""
    others = [copy for pair in run for copy in pair.copies if (copy is pair.own) != is_own]

    def is_news(dot: Dot) -> bool:
        return not any(each.has_seen(dot) for each in others)

    players: dict[str, None] = {}
    for pair in run:
        if copy := pair.own if is_own else pair.arriving:
            revisions, play = copy.match.lineage.revisions, copy.play
            dealt_in = {p for each in play.rounds if is_news(each.ids[0]) for p in each.lineup}
            for player in (*play.scores, *play.table.lineup):
                came = revisions.get(f"here:{player}")
                if player in dealt_in or (is_news(came) if came else len(pair.copies) == 1):
                    players[player] = None
    return [p for p in players if not any(mentions(each.play, p) for each in others)]


def _score_alike(run: Sequence[Pair], own: str, arriving: str) -> bool:
    """Whether the two got the same points in a round that both copies have."""
    sheets = [[r for pair in run if (c := side(pair)) for r in c.play.rounds] for side in SIDES]
    return any(
        likeness.are_near(first, second)
        and first.result.marks[own] == second.result.marks[arriving]
        for first in sheets[0]
        if own in first.result.marks
        for second in sheets[1]
        if arriving in second.result.marks
    )


def as_one_player(run: Sequence[Pair], kept: str, gone: str) -> list[Pair]:
    return _with_ids(run, lambda _pair, _copy: {gone: kept})


def with_substitutes(run: Sequence[Pair]) -> list[Pair]:
    """Who really played, as one copy has said, holds for what the other has entered meanwhile."""
    return _with_ids(run, _substitutes)


def _substitutes(pair: Pair, copy: Copy) -> dict[str, str]:
    """The other copy's later changes of player, in the rounds that both have."""
    other, found = pair.other(copy), dict[str, str]()
    if other is None or copy.play.scores.keys() <= other.play.scores.keys():
        return found
    theirs = {played.ids: played for played in other.play.rounds}
    for old in copy.play.rounds:
        new = theirs.get(old.ids, old)
        dots = old.revisions.get(WHOLE), new.revisions.get(WHOLE)
        # Merging two players, or undoing that, leaves no revision. The store has done it first.
        later = pair.own if dots[0] == dots[1] else later_change(copy, dots[0], other, dots[1])
        if later is other and old.lineup != new.lineup and len(old.lineup) == len(new.lineup):
            found |= dict(zip(old.lineup, new.lineup, strict=True))
    return {
        old: new
        for old, new in found.items()
        if old not in other.play.scores and not mentions(copy.play, new)
    }


def _with_ids(run: Sequence[Pair], ids_of: Callable[[Pair, Copy], Mapping[str, str]]) -> list[Pair]:
    def changed(pair: Pair, copy: Copy | None) -> Copy | None:
        ids = ids_of(pair, copy) if copy else {}
        if copy is None or not any(mentions(copy.play, player) for player in ids):
            return copy
        play = play_with_ids(copy.play, replacing(ids))
        return replace(copy, match=replace(copy.match, play=play))

    pairs = {
        pair: replace(pair, own=changed(pair, pair.own), arriving=changed(pair, pair.arriving))
        for pair in run
    }
    return [
        replace(new, part_of=pairs[old.part_of]) if old.part_of else new
        for old, new in pairs.items()
    ]
