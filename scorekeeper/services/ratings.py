"""Skill ratings: OpenSkill's Plackett-Luce model over the standings of each match."""

from collections.abc import Iterable
from functools import lru_cache

from openskill.models import PlackettLuce

from scorekeeper.core.records import MatchSummary
from scorekeeper.engine.table import with_leavers

Skill = tuple[float, float]
"""The model's estimate, and its uncertainty."""

_MODEL = PlackettLuce()
_NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma)


def rate(matches: Iterable[MatchSummary]) -> dict[str, float]:
    """OpenSkill's cautious figure for each player. An unfinished match counts as it stands."""
    skills: dict[str, Skill] = {}
    for match in matches:
        ranks = with_leavers(match.ranks, match.tally)
        if len(ranks) > 1:
            before = tuple([skills.get(player, _NEWCOMER) for player in ranks])
            skills.update(zip(ranks, _after(before, tuple(ranks.values())), strict=True))
    return {player: _MODEL.rating(*skill).ordinal() for player, skill in skills.items()}


@lru_cache(maxsize=20_000)
def _after(skills: tuple[Skill, ...], ranks: tuple[int, ...]) -> tuple[Skill, ...]:
    """Cached by its inputs, so a page rates only the matches since the last change."""
    teams = [[_MODEL.rating(*skill)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])
    return tuple((player.mu, player.sigma) for (player,) in rated)
