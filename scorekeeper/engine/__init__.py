"""The rules of the games: frozen values and plain functions, with no clock and no I/O."""

from scorekeeper.engine.cards import Card
from scorekeeper.engine.notation import read_cards
from scorekeeper.engine.verdict import Ambiguous, Impossible, Problem, Unreadable, Verdict

__all__ = ["Ambiguous", "Card", "Impossible", "Problem", "Unreadable", "Verdict", "read_cards"]
