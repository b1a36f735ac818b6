"""The hand-over link: a match, in the fragment of the app's address. See `docs/files.md`.

Every later release reads each version of this. The link grants no access to anything.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic, NamedTuple

from scorekeeper import registry
from scorekeeper.core.match.soundness import require
from scorekeeper.core.names import name_key
from scorekeeper.core.records import StoredMatch
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.layouts import GAME, MILLISECONDS
from scorekeeper.model.codec import LIST, OBJECT, PLAYERS, TEXT, Json, JsonObject, PlayerIds
from scorekeeper.model.game import SomeGame
from scorekeeper.model.lineage import Dot
from scorekeeper.model.stored import DOT, LINEAGE, REVISIONS, SERIAL, codecs
from scorekeeper.model.table import EntryT, Lineup, ResultT, Round, SomeRound
from scorekeeper.model.verdict import Impossible, Problem

VERSION = 2
LINK_BYTES = 1273
"""What a QR code of version 25 holds. A larger one is too fine for a phone's screen."""
_LINK = re.compile(r"#match(\d{1,3})\.([A-Za-z0-9_-]*)")
_MARK_WITHIN = 2000
_LONGEST_READ, _LONGEST_UNPACKED = 4000, 200_000
_PIECE = 200
"""Some messengers cut a link after 300 characters without a hyphen, so one follows each piece."""
_TIME_UNITS = {1: 60_000, 2: 10_000}
"""The milliseconds in a unit of time between rounds, by version."""
_COMMON_TEXT = (
    b'"adjustments":[{"id":"a","player":"p1","points":10,"reason":"","after":1,"entered_at":18'
    b'{"game":"combo_buster","limit":null,"values":{"A":1,"notes":"ended":true,'
    b'{"game":"cambio","at":18,"offset":null,"names":[["A"],["B"]],"table":{"rules":{},'
    b'"lineup":["p1","p2","p3","p4","p5","p6","p7","p8"],"dealer":null,"starter":null,'
    b'"ended":false,"last_serial":1,"starts":{},"partial":null},"lines":{"a":0,"b":1},'
    b'"rounds":[{"lineup":["p1","p2","p3","p4"],"rules":{"limit":100}},"'
)
_DICTIONARIES = {
    1: _COMMON_TEXT,
    2: b'"revisions":{"seats":"here:p"start:p"ids":["'
    + _COMMON_TEXT
    + b'"lineage":{"identities":[""],"seen":{"',
}
"""Deflate's preset dictionary, by version. It saves a tenth of a link."""


class Shorthand(Generic[EntryT, ResultT]):
    """How a game writes an entry in a few characters. These defaults write none."""

    def write(self, entry: EntryT, seats: Lineup) -> str | None:
        """Returns None for an entry that must be written in full."""
        return None

    def read(self, text: str, seats: Lineup) -> EntryT:
        raise ValueError(text)

    def without_cards(self, entry: EntryT, result: ResultT) -> EntryT:
        """A shorter entry with the same points."""
        return entry


class HandOver(NamedTuple):
    link: str
    has_cards: bool


def shorthand_of(game: SomeGame) -> Shorthand[Any, Any]:
    part = registry.PARTS[game.key].shorthand
    shorthand: Shorthand[Any, Any] = registry.load(part) if part else Shorthand()
    return shorthand


def write_link(address: str, run: Sequence[StoredMatch]) -> HandOver | None:
    """Hands over the last match of `run`. None if it is too long, even without its cards.

    The matches that led to it go along as far as they fit, for a phone that has them unfinished.
    """
    *earlier, match = run
    for has_cards in (True, False) if len(match.play.rounds) < LINK_BYTES else ():
        for named in (earlier, ()):
            for whole in range(len(named), -1, -1):
                content = _content(match, named, whole, has_cards)
                link = f"{address}#match{VERSION}.{packed(content)}"
                if len(link.encode()) <= LINK_BYTES:
                    return HandOver(link, has_cards)
    return None


def _content(
    match: StoredMatch, earlier: Sequence[StoredMatch], whole: int, has_cards: bool
) -> JsonObject:
    """The last `whole` of the `earlier` matches are written out, and the others only named."""
    numbers: dict[str, str] = {}

    def ids(player: str) -> str:
        require(player in match.names)
        return numbers.setdefault(player, f"p{len(numbers) + 1}")

    content, cut = _match(match, ids, has_cards), len(earlier) - whole
    extras = {
        "before": [_match(each, ids, has_cards) for each in earlier[cut:]],
        "left_behind": [
            LINEAGE.write(replace(each.lineage, revisions={})) for each in earlier[:cut]
        ],
    }
    people, times = {person.id: person for person in match.group.people}, match.group.revised_at
    renamed = {
        number: [times.get(f"name:{player}", 0), *people[player].known_by]
        for player, number in numbers.items()
        if people[player].known_by != (name_key(people[player].name),) or f"name:{player}" in times
    }
    content |= {"offset": match.session.offset, "names": [[people[p].name] for p in numbers]}
    return content | {name: part for name, part in (extras | {"renamed": renamed}).items() if part}


def _match(match: StoredMatch, ids: PlayerIds, has_cards: bool) -> JsonObject:
    play, stored, session = match.play, codecs(match.play.game), match.session
    table = stored.table.write(stored.table.with_ids(play.table, ids))
    rounds = [stored.round.with_ids(played, ids) for played in play.rounds]
    is_moved = "day" in match.lineage.revisions
    return {
        "game": play.game.key,
        "at": match.started_at,
        **({"day": [session.origin, session.started_at]} if is_moved else {}),
        "table": table | {"rules": stored.rules.write(play.table.rules)},
        "rounds": list(_written_rounds(match, rounds, has_cards)),
    }


class _Ids:
    """A round's ids in a few characters: how far a writer has counted since its last id.

    `2` is two further by the same writer, and `1:2` by the second writer that the match has seen.
    """

    def __init__(self, writers: Iterable[str]) -> None:
        self._writers, self._current = list(writers), 0
        self._last = [0] * len(self._writers)

    def write(self, ids: Sequence[Dot]) -> str:
        return "+".join(map(self._written, ids))

    def read(self, text: str) -> tuple[Dot, ...]:
        return tuple(map(self._read, text.split("+")))

    def _written(self, dot: Dot) -> str:
        index = self._writers.index(dot.writer)
        step = dot.number - self._last[index]
        text = ("" if index == self._current else f"{index}:") + ("" if step == 1 else str(step))
        self._current, self._last[index] = index, dot.number
        return text

    def _read(self, text: str) -> Dot:
        index, _, step = text.rpartition(":")
        self._current = int(index or self._current)
        self._last[self._current] += int(step or 1)
        return DOT.read(f"{self._writers[self._current]}.{self._last[self._current]}")


def _written_rounds(
    match: StoredMatch, rounds: Sequence[SomeRound], has_cards: bool
) -> Iterator[Json]:
    """Writes each round as a line of text.

    Whatever does not follow from the last round goes in an object before the line.
    """
    game, at, unit = match.play.game, match.started_at, _TIME_UNITS[VERSION]
    stored, shorthand, due = codecs(game), shorthand_of(game), _due(game, None)
    usual, ids = _usual_roles(None), _Ids(match.lineage.writers)
    for played in rounds:
        seats, whole = game.seats(played.lineup), {"revisions": {}} | stored.round.write(played)
        entry = played.entry if has_cards else shorthand.without_cards(played.entry, played.result)
        text = shorthand.write(entry, seats)
        if text is None or not _scores_the_same(game, played, entry):
            yield whole
        else:
            if changes := {name: whole[name] for name in due if whole[name] != due[name]}:
                yield changes
            units = round(((played.entered_at or at) - at) / unit)
            at += units * unit
            pairs = zip((played.dealer, played.starter), usual, strict=True)
            roles = ("" if own == implied else (own or "p0")[1:] for own, implied in pairs)
            yield ",".join((str(units), ids.write(played.ids), *roles, text))
        due, usual = _due(game, played), _usual_roles(played)


def _usual_roles(last: SomeRound | None) -> tuple[str | None, str | None]:
    """The dealer and the starter that a line stands for when it names none."""
    return (last.result.loser, last.result.winners[0]) if last else (None, None)


def _due(game: SomeGame, last: SomeRound | None) -> JsonObject:
    if last is None:
        return {"serial": 1, "lineup": [], "rules": {}, "revisions": {}}
    rules = codecs(game).rules.write(last.rules)
    lineup = list(game.lineup_after(last))
    return {"serial": last.serial + 1, "lineup": lineup, "rules": rules, "revisions": {}}


def _scores_the_same(game: SomeGame, played: SomeRound, entry: object) -> bool:
    """A result stands as it was announced, even if an earlier release scored it otherwise."""
    with suppress(Problem):
        return game.score(played.rules, game.seats(played.lineup), entry)[1] == played.result
    return False


def read_rounds(match: JsonObject, version: int, ids: PlayerIds) -> Iterator[SomeRound]:
    """Raises a `Problem`. A line that no release wrote raises `ValueError` or `LookupError`."""
    game, at = GAME.read(match["game"]), MILLISECONDS.read(match["at"])
    stored, due, usual = codecs(game), _due(game, None), _usual_roles(None)
    dots = _Ids(stored.table.read(match["table"]).lineage.writers)
    for item in LIST.read(match["rounds"]):
        if isinstance(item, dict) and "entry" not in item:
            due |= item
            continue
        if isinstance(item, dict):
            played = stored.round.read(item)
        else:
            units, *own, dealer, starter, text = TEXT.read(item).split(
                ",", 3 if version == 1 else 4
            )
            at += int(units) * _TIME_UNITS[version]
            lineup, rules = PLAYERS.read(due["lineup"]), stored.rules.read(due["rules"])
            require(len(set(lineup)) == len(lineup))
            game.check_lineup(rules, len(lineup))
            seats = game.seats(lineup)
            entry, result = game.score(rules, seats, shorthand_of(game).read(text, seats))
            serial = SERIAL.read(due["serial"])
            roles = _id(dealer, usual[0]), _id(starter, usual[1])
            played = Round(serial, lineup, rules, entry, result, *roles, at)
            if own:
                revisions = REVISIONS.codec.read(due["revisions"])
                played = replace(played, ids=dots.read(own[0]), revisions=revisions)
        due, usual = _due(game, played), _usual_roles(played)
        yield stored.round.with_ids(played, ids)


def _id(number: str, usual: str | None) -> str | None:
    if not number:
        return usual
    return None if number == "0" else f"p{number}"


def packed(content: JsonObject) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    # Cards come in no order, so short repeats are chance, and are not worth pointing back to.
    packer = zlib.compressobj(9, wbits=-15, strategy=zlib.Z_FILTERED, zdict=_DICTIONARIES[VERSION])
    deflated = packer.compress(text.encode()) + packer.flush()
    return _in_pieces(_as_text(deflated + zlib.crc32(deflated).to_bytes(4)))


def _in_pieces(text: str) -> str:
    return "-".join(text[start : start + _PIECE] for start in range(0, len(text), _PIECE))


def _as_text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def is_link(data: bytes) -> bool:
    """A link may come with words around it, as from a message."""
    return _LINK.search(data[:_MARK_WITHIN].decode("latin-1")) is not None


def unpacked(data: bytes) -> tuple[int, JsonObject]:
    """The link's version, and what it holds."""
    found = _LINK.search(data[: _MARK_WITHIN + _LONGEST_READ + 1].decode("latin-1"))
    assert found
    if int(found[1]) > VERSION:
        raise Impossible("link_newer")
    if len(found[2]) > _LONGEST_READ:
        raise Impossible("link_too_long")
    try:
        text = _inflated(found[2], int(found[1]))
    except (ValueError, KeyError, zlib.error) as error:
        raise Impossible("link_damaged") from error
    if len(text) == _LONGEST_UNPACKED:
        raise Impossible("link_too_long")
    return int(found[1]), OBJECT.read(read_json(text.decode(errors="replace")))


def _inflated(given: str, version: int) -> bytes:
    pieces = (given[start : start + _PIECE] for start in range(0, len(given), _PIECE + 1))
    text = given if version == 1 else "".join(pieces)
    signed = base64.urlsafe_b64decode(text + "==")
    deflated, check = signed[:-4], int.from_bytes(signed[-4:])
    is_whole = _as_text(signed) == text and given in (text, _in_pieces(text))
    if not (deflated and is_whole and zlib.crc32(deflated) == check):
        raise ValueError("The checksum does not fit.")
    unpacker = zlib.decompressobj(wbits=-15, zdict=_DICTIONARIES[version])
    return unpacker.decompress(deflated, _LONGEST_UNPACKED)
