"""Cambio: scoring a round (C1 to C12), and disputes during play (C13 to C20)."""

from scorekeeper.games.cambio.referee.disputes import (
    judge_burn,
    judge_call,
    judge_draw,
    judge_power,
)
from scorekeeper.games.cambio.rules.house_rules import house_rules
from scorekeeper.games.cambio.rules.scoring import score_round

__all__ = ["house_rules", "judge_burn", "judge_call", "judge_draw", "judge_power", "score_round"]
