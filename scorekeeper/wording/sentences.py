"""The sentence for a code."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from scorekeeper.model.verdict import Note, Problem, Verdict
from scorekeeper.wording import catalogues, common, copies, sheets, upkeep
from scorekeeper.wording.language import ENGLISH, Label, speaking
from scorekeeper.wording.messages import PHRASES, Message, Plural, Style, _, filled

SENTENCES = {**common.SENTENCES, **copies.SENTENCES, **upkeep.SENTENCES, **sheets.SENTENCES}
_NAMES: dict[str, str] = {}
_PLAYERS = re.compile(r"{(\w+):(names?)}")

CAME_BACK = "came back on {}"
OFFERED_REASONS = Label("reason|peeked"), Label("reason|wrong burn"), Label("reason|out of turn")


def learn(
    sentences: Mapping[str, Message],
    styles: Mapping[str, Style] | None = None,
    names: Mapping[str, str] | None = None,
) -> None:
    """Adds a game's sentences, its styles, and its words for people who have no name."""
    if taken := SENTENCES.keys() & sentences.keys():
        raise ValueError(f"These codes already have a sentence: {sorted(taken)}")
    SENTENCES.update(sentences)
    PHRASES.update(styles or {})
    _NAMES.update(names or {})


@cache
def message_for(code: str) -> tuple[Message, dict[str, str]]:
    """With the values that hold players' ids. A list of players may take a plural verb."""
    message = SENTENCES[code]
    players = dict(_PLAYERS.findall(message if isinstance(message, str) else message.many))
    several = [name for name, style in players.items() if style == "names"]
    if several and isinstance(message, str):
        message = Plural(message, message, several[0])
    return message, players


def explain(
    subject: Verdict | Problem | Note,
    names: Mapping[str, str] | None = None,
    language: str | None = None,
) -> str:
    """The reason for a verdict or a problem, in plain words.

    `names` turns player ids to names. `language` is a code such as "nl".
    """
    if language:
        with speaking(catalogues.language_for(language) or ENGLISH):
            return explain(subject, names)
    if isinstance(subject, Problem):
        names = names or subject.names
    return _said(
        subject if isinstance(subject, Note) else subject.note, {**_NAMES, **(names or {})}
    )


def _said(note: Note, names: Mapping[str, str]) -> str:
    def named(player: object) -> str:
        return str(names.get(str(player), player))

    message, players = message_for(note.code)
    values = {k: _said(v, names) if isinstance(v, Note) else v for k, v in note.values.items()}
    for key, style in players.items():
        held: Any = values[key]
        values[key] = named(held) if style == "name" else [named(each) for each in held]
    return filled(message, values).strip()


def reason_text(reason: str) -> str:
    """An adjustment's reason. Ours are translated, and what somebody typed stays as it is."""
    if found := re.fullmatch(CAME_BACK.format(r"(-?\d{1,9})"), reason):
        return _("came back on {total}", total=int(found[1]))
    return next((str(each) for each in OFFERED_REASONS if each == reason), reason)


def reason_to_store(typed: str) -> str:
    return next((each.english for each in OFFERED_REASONS if str(each) == typed), typed)
