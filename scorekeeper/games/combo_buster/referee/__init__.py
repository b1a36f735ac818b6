"""Disputes during play, and the examples that teach the game. Needs only the standard library."""
