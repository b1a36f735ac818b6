"""How any game's table and rounds are stored. `docs/files.md` lists the fields."""

from functools import cache
from typing import NamedTuple

from scorekeeper.model.codec import (
    FLAG,
    OBJECT,
    PLAYER,
    PLAYERS,
    ByPart,
    Codec,
    Converted,
    Field,
    Json,
    Maybe,
    PlayerIds,
    Record,
    Several,
    matching,
    plain_text,
    same_ids,
    whole_number,
)
from scorekeeper.model.game import SomeGame
from scorekeeper.model.house_rules import HouseRules, RulesT, amend, differences, values_of
from scorekeeper.model.lineage import Dot, Lineage
from scorekeeper.model.table import (
    MAX_NOTES,
    MAX_POINTS,
    Deal,
    Round,
    SomeDeal,
    SomeRound,
    SomeTable,
)

MAX_COUNT = 1_000_000_000
_RULES_KEPT = 256
NOTES = plain_text(MAX_NOTES)
POINTS = whole_number(-MAX_POINTS, MAX_POINTS)
TOTAL = whole_number(-(10**15), 10**15)
"""Wider than `POINTS`, since a total adds up many rounds."""
SERIAL = whole_number(1, MAX_COUNT)
SERIAL_OR_ZERO = whole_number(0, MAX_COUNT)
ENTERED_AT = Field("entered_at", Maybe(whole_number(0, 10**14)), optional=True)
SHORT_NAME = matching("[A-Za-z0-9_-]{1,32}")
_WRITTEN_DOT = matching("[A-Za-z0-9_-]{1,32}[.][1-9][0-9]{0,8}")


DOT = Converted(_WRITTEN_DOT, Dot.from_text, lambda dot: dot.text)
REVISIONS = Field("revisions", ByPart(DOT), optional=True)
ENTRY_IDS = (Field("ids", Several(DOT), optional=True), REVISIONS)
LINEAGE = Record(
    Lineage,
    Field("identities", Several(SHORT_NAME)),
    Field("seen", ByPart(SERIAL)),
    REVISIONS,
    Field("follows", Several(SHORT_NAME), optional=True),
    Field("apart_from", Several(SHORT_NAME), optional=True),
)


class AllRules(Codec[RulesT]):
    """House rules under their public names. A rule that is absent has its standard value."""

    def __init__(self, standard: RulesT) -> None:
        self._standard = standard
        self._known: dict[str, RulesT] = {}

    def write(self, value: RulesT) -> Json:
        return values_of(value)

    def read(self, data: Json, ids: PlayerIds = same_ids) -> RulesT:
        # The rounds of a match mostly have the same rules, and share one copy of them.
        key = repr(data)
        rules = self._known.get(key)
        if rules is None:
            if len(self._known) >= _RULES_KEPT:
                self._known.clear()
            rules = self._known[key] = amend(self._standard, OBJECT.read(data))
        return rules


class RuleChanges(AllRules[RulesT]):
    """Only the house rules that differ from the standard."""

    def write(self, value: RulesT) -> Json:
        return differences(self._standard, value)


class Codecs(NamedTuple):
    rules: Codec[HouseRules]
    table: Record[SomeTable]
    round: Record[SomeRound]
    deal: Record[SomeDeal]


@cache
def codecs(game: SomeGame) -> Codecs:
    rules = RuleChanges(game.standard)
    table = Record(
        game.table_type,
        Field("rules", AllRules(game.standard)),
        Field("lineup", PLAYERS),
        Field("dealer", Maybe(PLAYER)),
        Field("starter", Maybe(PLAYER)),
        Field("ended", FLAG),
        Field("last_serial", SERIAL_OR_ZERO),
        Field("notes", NOTES, optional=True),
        Field("practice", FLAG, optional=True),
        Field("final", FLAG, optional=True),
        Field("lineage", LINEAGE, optional=True),
        *game.table_fields,
    )
    played: Record[SomeRound] = Record(
        Round,
        Field("serial", SERIAL),
        Field("lineup", PLAYERS),
        Field("rules", rules),
        Field("entry", game.entry_codec),
        Field("result", game.result_codec),
        Field("dealer", Maybe(PLAYER)),
        Field("starter", Maybe(PLAYER)),
        ENTERED_AT,
        *ENTRY_IDS,
    )
    deal: Record[SomeDeal] = Record(
        Deal,
        Field("serial", SERIAL),
        Field("after", SERIAL_OR_ZERO),
        Field("lineup", PLAYERS),
        Field("rules", rules),
    )
    return Codecs(rules, table, played, deal)
