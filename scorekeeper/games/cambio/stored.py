"""How Cambio's entries, results and table are stored."""

from scorekeeper.engine.codec import (
    PLAYER,
    PLAYERS,
    ByPlayer,
    Codec,
    Field,
    Maybe,
    Plain,
    Record,
    one_of,
)
from scorekeeper.engine.stored import POINTS, RuleChanges
from scorekeeper.engine.verdict import note
from scorekeeper.games.cambio.entry import Entry
from scorekeeper.games.cambio.rules import STANDARD
from scorekeeper.games.cambio.scoring import CALL_RULES, Line, Score


def _is_hand(data: object) -> bool:
    return type(data) is int or (isinstance(data, str) and "".join(data.split()).isprintable())


HAND: Codec[str | int] = Plain(_is_hand, note("wants_hand"))

ENTRY = Record(
    Entry,
    Field("hands", "hands", ByPlayer(HAND)),
    Field("caller", "caller", Maybe(PLAYER)),
    Field("points", "points", ByPlayer(POINTS)),
    Field("drops", "drops", ByPlayer(POINTS)),
    Field("restarts", "restarts", ByPlayer(POINTS), optional=True),
)

_LINE = Record(
    Line,
    Field("hand", "hand", POINTS),
    Field("counted", "counted", POINTS),
    Field("added", "added", POINTS),
    Field("rule", "rule", one_of("C9", *CALL_RULES.values())),
)

SCORE = Record(
    Score,
    Field("points", "points", ByPlayer(POINTS)),
    Field("winners", "winners", PLAYERS),
    Field("loser", "loser", PLAYER),
    Field("starter", "starter", PLAYER),
    Field("lines", "lines", ByPlayer(_LINE)),
    Field("caller", "caller", Maybe(PLAYER)),
    Field("call", "call", Maybe(one_of(*CALL_RULES))),
)

TABLE_FIELDS = (
    Field("starts", "starts", ByPlayer(POINTS)),
    Field("partial", "partial", Maybe(ENTRY)),
    Field("dealt_in", "dealt_in", Maybe(PLAYERS), optional=True),
    Field("dealt_rules", "dealt_rules", Maybe(RuleChanges(STANDARD)), optional=True),
)
