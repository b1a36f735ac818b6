"""Combo Buster: plays (B1 to B9), tricks (B10 to B13), and games and rankings (B14 to B17)."""

from scorekeeper.games.combo_buster.referee.beats import judge
from scorekeeper.games.combo_buster.referee.counter_plays import lowest_answers
from scorekeeper.games.combo_buster.referee.trick import Move, replay_trick
from scorekeeper.games.combo_buster.rules.house_rules import house_rules

__all__ = ["Move", "house_rules", "judge", "lowest_answers", "replay_trick"]
