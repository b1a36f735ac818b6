"""The hand-over link: one match, in the fragment of the app's address. See `docs/files.md`.

Every later release reads each version of this. The link grants no access to anything.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple

from scorekeeper import registry
from scorekeeper.core.match.soundness import require
from scorekeeper.core.records import Change, Kind, StoredMatch
from scorekeeper.engine.codec import LIST, OBJECT, PLAYERS, TEXT, Json, JsonObject, PlayerIds
from scorekeeper.engine.game import SomeGame
from scorekeeper.engine.stored import SERIAL, codecs
from scorekeeper.engine.table import EntryT, Lineup, ResultT, Round, SomeRound
from scorekeeper.engine.verdict import Impossible, Problem
from scorekeeper.formats.json_text import read_json

VERSION = 1
LINK_BYTES = 1273
"""What a QR code of version 25 holds. A larger one is too fine for a phone's screen."""
_LINK = re.compile(r"#match(\d{1,3})\.([A-Za-z0-9_-]*)")
_MARK_WITHIN = 2000
_LONGEST_READ, _LONGEST_UNPACKED = 4000, 200_000
_LINES_NAMED = 2
_MINUTE = 60_000
_COMMON_TEXT = (
    b'"adjustments":[{"id":"a","player":"p1","points":10,"reason":"","after":1,"entered_at":18'
    b'{"game":"combo_buster","limit":null,"values":{"A":1,"notes":"ended":true,'
    b'{"game":"cambio","at":18,"offset":null,"names":[["A"],["B"]],"table":{"rules":{},'
    b'"lineup":["p1","p2","p3","p4","p5","p6","p7","p8"],"dealer":null,"starter":null,'
    b'"ended":false,"last_serial":1,"starts":{},"partial":null},"lines":{"a":0,"b":1},'
    b'"rounds":[{"lineup":["p1","p2","p3","p4"],"rules":{"limit":100}},"'
)
"""Deflate's preset dictionary. It saves a tenth of a link, and is part of version 1."""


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


def write_link(address: str, match: StoredMatch, log: Sequence[Change]) -> HandOver | None:
    """`log` is oldest first. Returns None for a match that is too long, even without its cards."""
    for has_cards in (True, False) if len(match.play.rounds) < LINK_BYTES else ():
        link = f"{address}#match{VERSION}.{_packed(_content(match, log, has_cards))}"
        if len(link.encode()) <= LINK_BYTES:
            return HandOver(link, has_cards)
    return None


def _content(match: StoredMatch, log: Sequence[Change], has_cards: bool) -> JsonObject:
    play, stored = match.play, codecs(match.play.game)
    numbers: dict[str, str] = {}

    def ids(player: str) -> str:
        return numbers.setdefault(player, f"p{len(numbers) + 1}")

    table = stored.table.write(stored.table.with_ids(play.table, ids))
    rounds = [stored.round.with_ids(played, ids) for played in play.rounds]
    people = {person.id: person for person in match.group.people}
    # Both copies know these lines, so the receiver can tell what both began from.
    received = [line for line in log[1:-1] if line.kind is Kind.IMPORT][-_LINES_NAMED:]
    lines = {line.id: line.at - match.started_at for line in (log[0], *received, log[-1])}
    return {
        "game": play.game.key,
        "at": match.started_at,
        "offset": match.session.offset,
        "names": [people[player].every_name[-2:] for player in numbers],
        "table": table | {"rules": stored.rules.write(play.table.rules)},
        "lines": lines,
        "rounds": list(_written_rounds(play.game, rounds, match.started_at, has_cards)),
    }


def _written_rounds(
    game: SomeGame, rounds: Sequence[SomeRound], at: int, has_cards: bool
) -> Iterator[Json]:
    """Writes each round as a line of text.

    Whatever does not follow from the last round goes in an object before the line.
    """
    stored, shorthand, due = codecs(game), shorthand_of(game), _due(game, None)
    usual = _usual_roles(None)
    for played in rounds:
        seats, whole = game.seats(played.lineup), stored.round.write(played)
        entry = played.entry if has_cards else shorthand.without_cards(played.entry, played.result)
        text = shorthand.write(entry, seats)
        if text is None or not _scores_the_same(game, played, entry):
            yield whole
        else:
            if changes := {name: whole[name] for name in due if whole[name] != due[name]}:
                yield changes
            minutes = max((played.entered_at or at) - at, 0) // _MINUTE
            at += minutes * _MINUTE
            pairs = zip((played.dealer, played.starter), usual, strict=True)
            roles = ("" if own == implied else (own or "p0")[1:] for own, implied in pairs)
            yield ",".join((str(minutes), *roles, text))
        due, usual = _due(game, played), _usual_roles(played)


def _usual_roles(last: SomeRound | None) -> tuple[str | None, str | None]:
    """The dealer and the starter that a line stands for when it names none."""
    return (last.result.loser, last.result.winners[0]) if last else (None, None)


def _due(game: SomeGame, last: SomeRound | None) -> JsonObject:
    if last is None:
        return {"serial": 1, "lineup": [], "rules": {}}
    rules = codecs(game).rules.write(last.rules)
    return {"serial": last.serial + 1, "lineup": list(game.lineup_after(last)), "rules": rules}


def _scores_the_same(game: SomeGame, played: SomeRound, entry: object) -> bool:
    """A result stands as it was announced, even if an earlier release scored it otherwise."""
    with suppress(Problem):
        return game.score(played.rules, game.seats(played.lineup), entry)[1] == played.result
    return False


def read_rounds(game: SomeGame, data: Json, at: int, ids: PlayerIds) -> Iterator[SomeRound]:
    """Raises a `Problem`. A line that no release wrote raises `ValueError` or `LookupError`."""
    stored, due, usual = codecs(game), _due(game, None), _usual_roles(None)
    for item in LIST.read(data):
        if isinstance(item, dict) and "entry" not in item:
            due |= item
            continue
        if isinstance(item, dict):
            played = stored.round.read(item)
        else:
            minutes, dealer, starter, text = TEXT.read(item).split(",", 3)
            at += int(minutes) * _MINUTE
            lineup, rules = PLAYERS.read(due["lineup"]), stored.rules.read(due["rules"])
            require(len(set(lineup)) == len(lineup))
            game.check_lineup(rules, len(lineup))
            seats = game.seats(lineup)
            entry, result = game.score(rules, seats, shorthand_of(game).read(text, seats))
            serial = SERIAL.read(due["serial"])
            roles = _id(dealer, usual[0]), _id(starter, usual[1])
            played = Round(serial, lineup, rules, entry, result, *roles, at)
        due, usual = _due(game, played), _usual_roles(played)
        yield stored.round.with_ids(played, ids)


def _id(number: str, usual: str | None) -> str | None:
    if not number:
        return usual
    return None if number == "0" else f"p{number}"


def _packed(content: JsonObject) -> str:
    text = json.dumps(content, ensure_ascii=False, separators=(",", ":"))
    # Cards come in no order, so short repeats are chance, and are not worth pointing back to.
    packer = zlib.compressobj(9, wbits=-15, strategy=zlib.Z_FILTERED, zdict=_COMMON_TEXT)
    packed = packer.compress(text.encode()) + packer.flush()
    return _as_text(packed + zlib.crc32(packed).to_bytes(4))


def _as_text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def is_link(data: bytes) -> bool:
    """A link may come with words around it, as from a message."""
    return _LINK.search(data[:_MARK_WITHIN].decode("latin-1")) is not None


def unpacked(data: bytes) -> JsonObject:
    found = _LINK.search(data[: _MARK_WITHIN + _LONGEST_READ + 1].decode("latin-1"))
    assert found
    if int(found[1]) > VERSION:
        raise Impossible("link_newer")
    if len(found[2]) > _LONGEST_READ:
        raise Impossible("link_too_long")
    try:
        text = _inflated(found[2])
    except (ValueError, zlib.error) as error:
        raise Impossible("link_damaged") from error
    if len(text) == _LONGEST_UNPACKED:
        raise Impossible("link_too_long")
    return OBJECT.read(read_json(text.decode(errors="replace")))


def _inflated(text: str) -> bytes:
    signed = base64.urlsafe_b64decode(text + "==")
    packed, check = signed[:-4], int.from_bytes(signed[-4:])
    if not packed or _as_text(signed) != text or zlib.crc32(packed) != check:
        raise ValueError("The checksum does not fit.")
    return zlib.decompressobj(wbits=-15, zdict=_COMMON_TEXT).decompress(packed, _LONGEST_UNPACKED)
