"""The league table and the records, added up from match summaries."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from openskill.models import PlackettLuce

from scorekeeper.core.records import MatchSummary, Measure
from scorekeeper.model.game import Feat, SomeGame
from scorekeeper.model.table import Counts, shared_ranks, with_leavers
from scorekeeper.model.tally import add_counts, copy_tally
from scorekeeper.model.verdict import note
from scorekeeper.wording import Label

Skill = tuple[float, float]
"""The model's estimate, and its uncertainty."""

_MODEL = PlackettLuce()
_NEWCOMER: Skill = (_MODEL.mu, _MODEL.sigma)
FORM_LENGTH = 5
_RARE_BELOW = 3
"""Someone plays rarely if the busiest player has played more than this many times as much."""
_SHORTEST_STREAK = 2
_STREAK = Label("Longest streak")
_STREAK_COUNTERS = ("rounds", "streak", "best_streak", "opening_streak")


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


@dataclass
class Row:
    player: str
    rank: int = 0
    played: int = 0
    wins: int = 0
    rating: float = 0
    is_rare: bool = False
    """Whether the player comes after the rest, for having played little."""
    form: list[bool] = field(default_factory=list)

    @property
    def share(self) -> float:
        return self.wins / self.played


class Record(NamedTuple):
    feat: Feat
    match: MatchSummary


def table(matches: Sequence[MatchSummary], by: Measure = Measure.WINS) -> list[Row]:
    """The league table for one game's matches, given oldest first."""
    rows: dict[str, Row] = {}
    for match in matches:
        for player, results in match.game.results(match.over, match.ranks, match.tally).items():
            if player not in rows:
                rows[player] = Row(player)
            row = rows[player]
            row.played += results.played
            row.wins += results.wins
            row.form += results.form
    skills = rate(matches) if by is Measure.RATING else {}
    most = max((row.played for row in rows.values()), default=0)
    for row in rows.values():
        row.form, row.rating = row.form[-FORM_LENGTH:], skills.get(row.player, 0)
        row.is_rare = by is not Measure.WINS and _RARE_BELOW * row.played < most
    ranks = shared_ranks({player: _merit(row, by) for player, row in rows.items()})
    for player, rank in ranks.items():
        rows[player].rank = rank
    return [rows[player] for player in ranks]


def _merit(row: Row, by: Measure) -> tuple[float, ...]:
    """The lowest leads."""
    if by is Measure.WINS:
        return -row.wins, -row.share
    return (
        (row.is_rare, -row.share, -row.wins) if by is Measure.SHARE else (row.is_rare, -row.rating)
    )


def leaders(rows: Iterable[Row]) -> list[str]:
    return [row.player for row in rows if row.rank == 1 and (row.wins or row.rating)]


class Records:
    """The holder of each record, after some matches of one game."""

    def __init__(self, game: SomeGame, matches: Iterable[MatchSummary]) -> None:
        self._game = game
        self.held: dict[str, Record] = {}
        self._sums: dict[tuple[str, str], int] = {}
        self._streaks: dict[str, Counts] = {}
        for match in matches:
            self._add(match)

    def _add(self, match: MatchSummary) -> None:
        for feat in (*feats_of(match), *_streaks(self._game, match, self._streaks)):
            if feat.adds_up:
                count = self._sums.get((feat.title, feat.player), 0) + feat.merit
                self._sums[feat.title, feat.player] = count
                feat = feat._replace(
                    merit=count, detail=note("feat_count", player=feat.player, count=count)
                )
            if feat.title not in self.held or feat.merit > self.held[feat.title].feat.merit:
                self.held[feat.title] = Record(feat, match)

    def broken_by(self, match: MatchSummary, serial: int) -> list[Feat]:
        """The records that one more match broke with its latest round, which has this serial."""
        after = copy(self)
        after.held, after._sums, after._streaks = (
            {**self.held},
            {**self._sums},
            copy_tally(self._streaks),
        )
        after._add(match)
        taken = [now.feat for title, now in after.held.items() if now != self.held.get(title, now)]
        return [feat for feat in taken if feat.is_final or feat.serial == serial]


def may_break_a_record(match: MatchSummary, serial: int) -> bool:
    """A round can break a record only with a feat, or by lengthening a player's best streak."""
    has_feat = any(feat.is_final or feat.serial == serial for feat in feats_of(match))
    return has_feat or any(
        serial in (counts.get("best_streak_at"), counts.get("opening_streak_at"))
        for counts in match.tally.values()
    )


def feats_of(match: MatchSummary) -> list[Feat]:
    return list(match.game.feats(match.tally, match.scores, match.winners))


def _streaks(game: SomeGame, match: MatchSummary, careers: dict[str, Counts]) -> Iterable[Feat]:
    """A streak runs on from one match into the next."""
    for player, counts in match.tally.items():
        career = careers.setdefault(player, {})
        before = career.get("best_streak", 0)
        add_counts(career, {name: counts.get(name, 0) for name in _STREAK_COUNTERS})
        length = career["best_streak"]
        if length > before and length >= _SHORTEST_STREAK:
            place = "best_streak_at" if length == counts.get("best_streak") else "opening_streak_at"
            detail = note("feat_streak", player=player, count=length, word=game.round_word)
            yield Feat(_STREAK, player, length, detail, counts.get(place))
