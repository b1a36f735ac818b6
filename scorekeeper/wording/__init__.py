"""Turns codes and values into sentences. Needs only the standard library."""

from scorekeeper.wording.sentences import explain

__all__ = ["explain"]
