"""A number for the format of the records that a server gives out.

It is worked out from the codecs, so a new field, game, house rule or kind of change alters it
without anybody remembering to. A phone takes no records of another format, and upgrades first.
"""

from collections.abc import Mapping
from functools import cache

from scorekeeper.engine.codec import Codec, Field
from scorekeeper.engine.house_rules import HouseRules, declared
from scorekeeper.engine.verdict import Note
from scorekeeper.formats import replica
from scorekeeper.formats.match_layout import log_codec, play_codec
from scorekeeper.registry import GAMES

_CACHES = ("_known",)


@cache
def format_number() -> int:
    games = {key: (play_codec(game), log_codec(game)) for key, game in GAMES.items()}
    described = _described((replica.GROUP, replica.SUMMARY, games))
    return int(replica.mark(described), 16)


def _described(part: object) -> object:
    """Names, limits and choices. Functions are left out, since their text is not the format."""
    if isinstance(part, HouseRules):
        return {key: repr(rule.allowed) for key, rule in declared(part).items()}
    if isinstance(part, Codec | Field | Note):
        return _described({name: each for name, each in vars(part).items() if name not in _CACHES})
    if isinstance(part, Mapping):
        return {_described(key): _described(each) for key, each in part.items()}
    if isinstance(part, tuple | list):
        return [_described(each) for each in part]
    return part if isinstance(part, str | int) else None
