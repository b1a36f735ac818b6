"""A module for each use: load, ask the engine, save. Pages, API and commands all come here."""

from scorekeeper.store.database import Store
from scorekeeper.store.records import Change, Group, MatchSummary, Person, Session, StoredMatch

__all__ = ["Change", "Group", "MatchSummary", "Person", "Session", "Store", "StoredMatch"]
