"""Combo Buster: plays (B1 to B9), tricks (B10 to B13), and games and rankings (B14 to B17)."""

from scorekeeper.games.combo_buster.answers import lowest_answers
from scorekeeper.games.combo_buster.beats import judge
from scorekeeper.games.combo_buster.rules import house_rules
from scorekeeper.games.combo_buster.trick import Move, replay_trick

__all__ = ["Move", "house_rules", "judge", "lowest_answers", "replay_trick"]
