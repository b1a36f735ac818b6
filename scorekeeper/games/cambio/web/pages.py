"""What the shared pages ask of Cambio."""

from collections.abc import Iterator
from typing import cast

from flask import request

from scorekeeper.core.match.table_changes import Step
from scorekeeper.core.records import Names, Side
from scorekeeper.engine.codec import JsonObject
from scorekeeper.engine.table import Counts, Tally
from scorekeeper.engine.tally import running_tally
from scorekeeper.engine.verdict import Note, note
from scorekeeper.games.cambio import sentences as words
from scorekeeper.games.cambio.commands import SetStart
from scorekeeper.games.cambio.referee import guide
from scorekeeper.games.cambio.rules.cambio_table import (
    Adjustment,
    CambioMatch,
    CambioRound,
    CambioTable,
    adjustments_after,
)
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import GAME, average_total, calls_made
from scorekeeper.games.cambio.rules.hands import deck_counts, lowest_total
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import Score, call_note
from scorekeeper.games.cambio.web import hand_pages
from scorekeeper.games.cambio.web import referee_page as referee
from scorekeeper.games.cambio.web.forms import HandsForm, starting_total
from scorekeeper.web.game_pages import Figure, GamePages, average, raised_limits, share_of
from scorekeeper.web.views.charts import Chart
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import number, signed


class CambioPages(GamePages[Rules, CambioTable, Entry, Score]):
    game = GAME
    tagline = (
        "Lowest hand wins. Tap in the cards, and the bonuses and penalties work themselves out."
    )
    emblem = "AS 2C KH"
    blueprint = hand_pages.blueprint
    scripts = (
        "cambio/entry",
        "cambio/pad",
        "cambio/drafts",
        "cambio/preview",
        "cambio/newcomer",
        "deals",
        "outbox",
        "waiting",
    )
    has_referee = True
    guide = guide

    summary = staticmethod(words.rules_summary)
    goal = staticmethod(words.goal)
    arithmetic = staticmethod(words.arithmetic)
    hand_text = staticmethod(words.hand_text)
    calls_made = staticmethod(calls_made)
    adjustments_after = staticmethod(adjustments_after)
    sent_form = staticmethod(HandsForm.sent)
    filled_form = staticmethod(HandsForm.filled)
    referee_page = staticmethod(referee.page)

    def playing_on(self, play: CambioMatch) -> dict[str, int]:
        highest = max(row.score for row in play.outlook.standings)
        further = {"limit": (highest // 10 + 4) * 10, "max_rounds": len(play.rounds) + 3}
        return raised_limits(play.table.rules, further)

    def describe_entry(self, entry: Entry, names: Names) -> str:
        return ", ".join(self.entry_lines(entry, names))

    def entry_lines(self, entry: Entry, names: Names) -> list[str]:
        return [
            f"{names.get(player, player)} {words.hand_text(hand)}"
            + (" (called)" if player == entry.caller else "")
            for player, hand in (entry.points or entry.hands).items()
        ]

    def announcements(self, play: CambioMatch) -> list[Note]:
        score = play.rounds[-1].result
        drops = [
            note("total_dropped", player=player, total=play.tally[player]["total"])
            for player in score.points
            if play.tally[player]["last_drop"]
        ]
        headline = [call_note(score)] if score.caller else super().announcements(play)
        return [*headline, *drops]

    def script_data(self, play: CambioMatch, shown: range) -> JsonObject:
        """The pad's keys for each of the rounds that it may open, each set of keys given once."""
        books: list[Rules] = []
        book_of = {}
        for each in (play.next_number, play.next_number + 1, *shown):
            rules = play.deal_at(each).rules
            if rules not in books:
                books.append(rules)
            book_of[each] = books.index(rules)
        return {"books": [_book(rules) for rules in books], "bookOf": book_of}

    def has_sheet(self, play: CambioMatch) -> bool:
        return bool(play.rounds or play.table.adjustments)

    def deciders(self, play: CambioMatch) -> list[Note]:
        totals, limit = (
            {player: play.scores[player] for player in play.ranks},
            play.table.rules.limit,
        )
        past = [player for player, total in totals.items() if limit is not None and total >= limit]
        notes = [note("decided_by_limit", players=past, limit=limit)] if past else []
        best, *rest = sorted(set(totals.values()))
        if rest:
            second = [player for player, total in totals.items() if total == rest[0]]
            margin = note("decided_by_points", players=second, points=rest[0] - best)
            notes.append(note("finished_ahead", winners=play.winners, margin=margin))
        return notes

    def player_steps(self, play: CambioMatch, action: str, player: str) -> list[Step]:
        typed = request.form.get("other_start", "").strip() or request.form.get("start", "")
        total = average_total(play) if typed == "average" else starting_total(typed)
        if action == "start" or (action == "join" and total is not None):
            return [SetStart(player, total)]
        return []

    def logged_entry(self, side: Side) -> object | None:
        return super().logged_entry(side) or side.table.get("partial")

    def table_notes(self, before: Side, after: Side) -> Iterator[Note]:
        old, new = (cast(dict[str, int], side.table.get("starts", {})) for side in (before, after))
        for player, total in new.items():
            if old.get(player) != total:
                yield note("log_start_set", player=player, total=total)
        for player in old:
            if player not in new:
                yield note("log_start_cleared", player=player)
        was, now = (_adjustments(side) for side in (before, after))
        for each in now - was:
            reason = f": {each.reason}" if each.reason else ""
            yield note("log_adjusted", player=each.player, points=each.points, reason=reason)
        for each in was - now:
            yield note("log_unadjusted", player=each.player, points=each.points)

    def table_target(self, before: Side, after: Side) -> Note | None:
        for each in _adjustments(after) - _adjustments(before):
            return note("target_adjusted", player=each.player, points=each.points)
        return None

    def preview(self, played: CambioRound, names: Names) -> JsonObject:
        score = played.result
        lines = {player: words.arithmetic(line) for player, line in score.lines.items()}
        won = note("round_preview", call=call_note(score), winners=score.winners)
        return {"lines": lines, "message": explain(won, names)}

    def chart(self, play: CambioMatch) -> Chart:
        series: dict[str, dict[int, int]] = {player: {} for player in play.tally}
        steps = running_tally(play.game, play.table, play.rounds)
        for count, (played, tally) in enumerate(steps, start=1):
            for player in played.lineup:
                if not series[player]:
                    series[player][count - 1] = tally[player]["start"]
                series[player][count] = tally[player]["total"]
        for player, totals in series.items():
            if len(play.rounds) in totals:  # with any adjustments since
                totals[len(play.rounds)] = play.scores[player]
        return Chart("Running totals", series, len(play.rounds), play.table.rules.limit)

    def session_figures(self, counts: Counts) -> list[Figure]:
        start = f"{signed(counts['start'])} start" if counts.get("start") else ""
        points = Figure("Points", number(counts.get("points", 0)), start)
        return [*super().session_figures(counts), points]

    def career_figures(self, counts: Counts) -> list[Figure]:
        rounds, matches = counts.get("rounds", 0), counts.get("matches", 0)
        calls = calls_made(counts).values()
        return [
            share_of("Matches won", counts.get("matches_won", 0), matches),
            share_of("Rounds won", counts.get("rounds_won", 0), rounds),
            average("Points a round", counts.get("points", 0), rounds, "round"),
            average("Average hand", counts.get("hand_sum", 0), counts.get("hands", 0), "hand"),
            share_of("Correct calls", sum(c.right for c in calls), sum(c.made for c in calls)),
            share_of("Matches lost", counts.get("matches_lost", 0), matches),
            Figure("Best streak", str(counts.get("best_streak", 0)), "rounds won in a row"),
            Figure("Streak now", str(counts.get("streak", 0)), "rounds won in a row"),
        ]

    def merit(self, counts: Counts) -> tuple[float, ...]:
        rounds = counts.get("rounds", 0)
        return not rounds, -counts.get("matches_won", 0), counts.get("points", 0) / (rounds or 1)

    def highlights(self, totals: Tally) -> list[tuple[str, Note]]:
        """The boldest call is the highest hand that called and was right."""
        best = {
            player: max(hands)
            for player, counts in totals.items()
            if (hands := [hand for hand, calls in calls_made(counts).items() if calls.right])
        }
        if not best:
            return []
        hand = max(best.values())
        players = [player for player in best if best[player] == hand]
        return [("Boldest call", note("boldest_call", players=players, hand=hand))]


PAGES = CambioPages()


def _adjustments(side: Side) -> set[Adjustment]:
    return set(cast(tuple[Adjustment, ...], side.table.get("adjustments", ())))


def _book(rules: Rules) -> JsonObject:
    return {
        "values": rules.values,
        "deck": deck_counts(rules),
        "lowest": lowest_total(rules),
        "asksCaller": rules.caller_matters,
    }
