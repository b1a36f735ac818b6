"""Cambio's parts of the scoreboard."""

from typing import TypedDict

from flask import url_for

from scorekeeper.core.records import StoredMatch
from scorekeeper.games.cambio.commands import as_cambio
from scorekeeper.games.cambio.rules.cambio_table import CambioMatch
from scorekeeper.games.cambio.rules.hands import deck_counts, lowest_total
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.sheet_lines import lines_between_rounds
from scorekeeper.games.cambio.sentences import hand_text
from scorekeeper.games.cambio.web.forms import NO_CARDS, newcomer_fields
from scorekeeper.web.kit.view import View, drawn_once
from scorekeeper.web.match.basis import basis_text


def adjustments_url(match: StoredMatch) -> str:
    return url_for("cambio.adjustments", match_id=match.id)


def totals(match: StoredMatch, editable: bool) -> View:
    """A bar shows how near a total is to the limit, or with no limit to the highest total."""
    play = as_cambio(match.play)
    scale = play.table.rules.limit or max(1, *play.scores.values())
    return View(
        "cambio/standings.html",
        play=play,
        names=match.names,
        percents={p: min(max(100 * total // scale, 0), 100) for p, total in play.scores.items()},
        last_round=play.rounds[-1].result.points if play.rounds else {},
        adjustments_url=adjustments_url(match) if editable else None,
    )


def arrivals(match: StoredMatch, editable: bool, news: View) -> View:
    play = as_cambio(match.play)
    so_far, number = play.table.partial, play.next_number
    if so_far is None or play.over:
        return news
    missing = [player for player in play.deal.lineup if player not in so_far.hands]

    def arrival(player: str) -> dict[str, object]:
        hand = so_far.hands.get(player)
        if missing:
            url = url_for("cambio.hand_form", match_id=match.id, player=player)
        else:
            url = url_for(
                "cambio.send_hand",
                match_id=match.id,
                round=number,
                basis=basis_text(match, number),
                player=player,
                caller=player,
                total=hand if isinstance(hand, int) else None,
                cards=(hand or NO_CARDS) if isinstance(hand, str) else None,
            )
        text = None if hand is None else hand_text(hand)
        return {"player": player, "hand": text, "has_called": player == so_far.caller, "url": url}

    new_rules_url = None
    if editable and play.deal.rules != play.table.rules:
        new_rules_url = url_for("cambio.use_new_rules", match_id=match.id, serial=play.deal.serial)
    return View(
        "cambio/arrivals.html",
        names=match.names,
        editable=editable,
        missing=missing,
        arrivals=list(map(arrival, play.deal.lineup)),
        news=news,
        new_rules_url=new_rules_url,
    )


def rows_between_rounds(match: StoredMatch, shown: range, editable: bool) -> dict[int, list[View]]:
    play = as_cambio(match.play)
    rows: dict[int, list[View]] = {}
    for line in reversed(lines_between_rounds(play)):
        if line.number in (0, *shown):
            url = adjustments_url(match) if editable and line.adjustment else None
            rows.setdefault(line.number, []).append(
                View("cambio/line.html", line=line, columns=play.columns, url=url)
            )
    return rows


def launcher(match: StoredMatch) -> View:
    preview_url = url_for("entries.preview", match_id=match.id)
    pad = View("cambio/pad.html", preview_url=preview_url, newcomer_fields=newcomer_fields())
    return View("cambio/entry.html", match=match, pad=drawn_once(pad))


class Book(TypedDict):
    """What the pad must know of one set of house rules."""

    values: dict[str, int]
    deck: dict[str, int]
    lowest: int
    asksCaller: bool


class PadState(TypedDict):
    books: list[Book]
    bookOf: dict[int, int]
    """For each round that the pad may open, the index of its book."""


def pad_state(play: CambioMatch, shown: range) -> PadState:
    rules_of = {play.next_number: play.deal.rules, play.next_number + 1: play.table.rules}
    rules_of |= {number: play.rounds[number - 1].rules for number in shown}
    rule_sets: list[Rules] = []
    book_of = {}
    for number, rules in rules_of.items():
        if rules not in rule_sets:
            rule_sets.append(rules)
        book_of[number] = rule_sets.index(rules)
    return PadState(books=[_book(rules) for rules in rule_sets], bookOf=book_of)


def _book(rules: Rules) -> Book:
    return Book(
        values=dict(rules.values),
        deck=dict(deck_counts(rules)),
        lowest=lowest_total(rules),
        asksCaller=rules.caller_matters,
    )
