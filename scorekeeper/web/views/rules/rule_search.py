"""Ranks the rule book's articles by how well they answer a question."""

import math
import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from markupsafe import Markup

from scorekeeper.wording.phrases import COUNT_WORDS

_WORD = re.compile(r"\w+")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<=[sxh])es|(?<!s)s)$")
"""Cut from every word, so that “passing” finds “pass”."""
_TAG_OR_ENTITY = re.compile(r"(<[^>]*>|&\w+;|&#\d+;)")
_SMALL_WORDS = "a an and are at be can do does for i if in is it my of on or s t the to we you"
_IGNORED = frozenset(_SMALL_WORDS.split())
_SPELLED = {str(number): word for number, word in enumerate(COUNT_WORDS) if number}
_LONGEST_SEARCH = 200
_MOST_FOUND = 6
_SHORTEST_BEGINNING = 3
_HEADING_WEIGHT = 2
_QUESTION_WEIGHT = 3
_PREFERENCE = 1.3
"""How much more the rules of the game being played count."""
_SHARE_OF_THE_BEST = 0.3
"""An article that scores less than this, beside the best, is left out."""


class Article(NamedTuple):
    id: str
    title: str
    questions: Sequence[str]
    """What people ask that this article answers."""
    html: Markup


def _stems(text: str) -> set[str]:
    stems = (_ENDING.sub("", word) for word in _WORD.findall(text.lower()) if word not in _IGNORED)
    spelled = (_SPELLED.get(re.sub(r"(?<=\d)s$", "", stem), stem) for stem in stems)
    return {re.sub(r"(?<=\w{3})e$", "", stem) for stem in spelled}  # as in “shuffling”


def _shared(wanted: set[str], text: str) -> set[str]:
    """The wanted stems that the text has. A word may be unfinished, as it is while being typed."""
    stems = _stems(text)
    return {
        each
        for each in wanted
        if each in stems
        or (len(each) >= _SHORTEST_BEGINNING and any(stem.startswith(each) for stem in stems))
    }


def ranked(articles: Sequence[Article], search: str, preferred: Container[str]) -> list[Article]:
    """The best answers first. A rare word counts for more, and so does a question much like it."""
    wanted = _stems(search[:_LONGEST_SEARCH])
    if by_number := [each for each in articles if each.id.lower() in wanted]:
        return by_number
    found = [
        _shared(wanted, " ".join([_TAG_OR_ENTITY.sub(" ", each.html), *each.questions]))
        for each in articles
    ]
    rarity = {
        stem: math.log(1 + len(articles) / sum(stem in each for each in found))
        for stem in set().union(*found)
    }

    def weight(stems: set[str]) -> float:
        return sum(rarity[stem] for stem in stems)

    def likeness(question: str) -> float:
        shared = _shared(wanted, question)
        return weight(shared) * len(shared) / len(wanted | _stems(question))

    def score(article: Article, stems: set[str]) -> float:
        in_heading = weight(_shared(wanted, article.title)) / max(len(wanted), 1)
        as_asked = max(map(likeness, article.questions), default=0)
        total = weight(stems) + _HEADING_WEIGHT * in_heading + _QUESTION_WEIGHT * as_asked
        return total * _PREFERENCE if article.id in preferred else total

    scores = list(map(score, articles, found))
    best_first = sorted(zip(scores, articles, strict=True), key=lambda scored: -scored[0])
    least = _SHARE_OF_THE_BEST * max(scores)
    return [each for points, each in best_first[:_MOST_FOUND] if points > least]


def marked(html: Markup, search: str) -> Markup:
    wanted = _stems(search[:_LONGEST_SEARCH])

    def mark(word: re.Match[str]) -> str:
        return f"<mark>{word[0]}</mark>" if _shared(wanted, word[0]) else word[0]

    pieces = _TAG_OR_ENTITY.split(str(html))
    pieces[::2] = [_WORD.sub(mark, text) for text in pieces[::2]]
    return Markup("".join(pieces))
