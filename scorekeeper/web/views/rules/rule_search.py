"""Finds words in the rule book, by their beginnings. `rules.js` uses the same patterns."""

import re

from markupsafe import Markup

ENDING = r"(?<=\w{3})(?:ing|ed|(?<=[sxh])es|(?<!s)s)$"
"""This ending is cut from each word searched for, so that “passing” finds “pass”."""
WORD = r"[^\s,.;:!?“”\"]+"
_TAG_OR_ENTITY = re.compile(r"(<[^>]*>|&\w+;|&#\d+;)")
_MOST_WORDS = 8


def _patterns(search: str) -> list[str]:
    words = re.findall(WORD, search[:200].lower())[:_MOST_WORDS]
    return [rf"\b{re.escape(re.sub(ENDING, '', word))}\w*" for word in words]


def mentions(html: str, search: str) -> bool:
    text = _TAG_OR_ENTITY.sub(" ", html)
    return all(re.search(pattern, text, re.IGNORECASE) for pattern in _patterns(search))


def marked(html: Markup, search: str) -> Markup:
    if not (patterns := _patterns(search)):
        return html
    words, pieces = re.compile("|".join(patterns), re.IGNORECASE), _TAG_OR_ENTITY.split(str(html))
    pieces[::2] = [words.sub(r"<mark>\g<0></mark>", text) for text in pieces[::2]]
    return Markup("".join(pieces))
