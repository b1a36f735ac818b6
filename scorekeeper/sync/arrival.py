"""Turns a phone's command into one that can be decided here: its people, its actor and its time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.core.commands import Command, SaveGroup, Stamp
from scorekeeper.core.group.identity import admit, identify, number_of
from scorekeeper.core.names import name_key
from scorekeeper.core.records import DEVICES, Group
from scorekeeper.core.source import Subject
from scorekeeper.engine.verdict import Impossible
from scorekeeper.services.storage import Transaction
from scorekeeper.sync.intent_codecs import read_intent
from scorekeeper.sync.sent_commands import Sent

LaterNames = Mapping[tuple[str, str], Sequence[str]]
"""The names that a phone went on to give someone whom it added, by group and first name."""


def later_names(queue: Sequence[Sent]) -> LaterNames:
    """So "Dea", added and then corrected to "Dee", is the Dee whom another phone added."""
    names: dict[tuple[str, str], list[str]] = {}
    for sent in queue:
        if sent.rename and (known_as := sent.people.get(sent.rename[0])):
            names.setdefault((sent.group, known_as[0]), []).append(sent.rename[1])
    return names


class People:
    """Gives the group's id for each id in a command, and adds whoever the group lacks."""

    def __init__(self, sent: Sent, group: Group, later: LaterNames) -> None:
        self.group, self._sent = group, sent
        self._names = {player: names[-1] for player, names in sent.people.items() if names}
        known_as = {
            player: (*names, *later.get((sent.group, names[0]), ()))
            if number_of(player) > sent.confirmed
            else names
            for player, names in sent.people.items()
            if names
        }
        self._found = identify(group, known_as, sent.confirmed)

    def id_of(self, player: str) -> str:
        if player in self._names and player not in self._found:
            self.group, self._found = admit(self.group, self._found, {player: self._names[player]})
        if player in self._found:
            return self._found[player]
        # Version 1 did not name the people whom the server had given it.
        player = self.group.player_now(player)
        if player not in self.group.names:
            raise Impossible("player_gone", field="player")
        return player

    def name_now(self, name: str) -> str:
        for player, then in self._names.items():
            if player in self._found and name_key(then) == name_key(name):
                return self.group.names[self._found[player]]
        return name

    def actor(self) -> str:
        """A phone's owner who cannot be found is no reason to refuse a round."""
        actor = self._sent.actor
        if actor in DEVICES or not (actor in self._names or actor in self.group.names):
            return "phone"
        return self.id_of(actor)


def arrived(
    transaction: Transaction, sent: Sent, subject: Subject, later: LaterNames, at: int
) -> tuple[Subject, Command[Any]]:
    """Saves the command's new people, and returns the updated subject with the command."""
    group, match = subject
    people = People(sent, group or Group(sent.group), later)
    intent = read_intent(sent.intent, match.play.game if match else None, people.id_of)
    actor = people.actor() if group else "phone"
    if group and people.group != group:
        transaction.save([SaveGroup(people.group)])
        subject = Subject(people.group, match and replace(match, group=people.group))
    stamp = Stamp(sent.id, actor, at, offset=sent.offset)
    return subject, Command(stamp, intent.with_names(people.name_now))
