"""What the shared pages and the API ask of Cambio."""

from typing import Any

from pydantic import BaseModel

from scorekeeper.engine.game import Counts, Tally
from scorekeeper.engine.match import Match
from scorekeeper.engine.tally import running_tally
from scorekeeper.engine.verdict import Note, note
from scorekeeper.games.cambio import api, referee
from scorekeeper.games.cambio import sentences as words
from scorekeeper.games.cambio.entry import Entry
from scorekeeper.games.cambio.forms import HandsForm
from scorekeeper.games.cambio.game import CambioRound, calls_made
from scorekeeper.games.cambio.hands import deck_counts, lowest_total
from scorekeeper.games.cambio.scoring import call_note
from scorekeeper.registry import GAMES
from scorekeeper.web.charts import Chart
from scorekeeper.web.game_pages import Figure, Names, average, raised_limits, share_of
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import number, signed


class CambioPages:
    game = GAMES["cambio"]
    tagline = (
        "Lowest hand wins. Tap in the cards, and the bonuses and penalties work themselves out."
    )
    round_body: type[BaseModel] = api.CambioRoundBody
    emblem = "AS 2C KH"
    modules: tuple[str, ...] = ("cambio/pad",)

    summary = staticmethod(words.rules_summary)
    goal = staticmethod(words.goal)
    arithmetic = staticmethod(words.arithmetic)
    hand_text = staticmethod(words.hand_text)
    calls_made = staticmethod(calls_made)
    sent_form = staticmethod(HandsForm.sent)
    filled_form = staticmethod(HandsForm.filled)
    referee_page = staticmethod(referee.page)
    entry_from_body = staticmethod(api.entry_from_body)
    round_json = staticmethod(api.round_json)
    match_json = staticmethod(api.match_json)

    def playing_on(self, play: Match) -> dict[str, int]:
        highest = max(row.score for row in play.outlook.standings)
        further = {"limit": (highest // 10 + 4) * 10, "max_rounds": len(play.rounds) + 3}
        return raised_limits(play.table.rules, further)

    def describe_entry(self, entry: Entry, names: Names) -> str:
        return ", ".join(
            f"{names.get(player, player)} {words.hand_text(hand)}"
            + (" (called)" if player == entry.caller else "")
            for player, hand in (entry.points or entry.hands).items()
        )

    def announcements(self, play: Match) -> list[Note]:
        score = play.rounds[-1].result
        drops = [
            note("total_dropped", player=player, total=play.tally[player]["total"])
            for player in score.points
            if play.tally[player]["last_drop"]
        ]
        won = note("round_won", winners=score.winners, number=len(play.rounds))
        return [call_note(score) if score.caller else won, *drops]

    def script_data(self, play: Match, shown: range) -> dict[str, Any]:
        rules = play.table.rules
        return {
            "values": rules.values,
            "deck": deck_counts(rules),
            "totals": {row.player: row.score for row in play.outlook.standings},
            "lowest": lowest_total(rules),
            "needsCaller": rules.caller_matters,
            "entries": {n: play.rounds[n - 1].entry for n in shown},
        }

    def preview(self, played: CambioRound, names: Names) -> dict[str, Any]:
        score = played.result
        lines = {player: words.arithmetic(line) for player, line in score.lines.items()}
        won = note("round_preview", call=call_note(score), winners=score.winners)
        return {"lines": lines, "message": explain(won, names)}

    def chart(self, play: Match) -> Chart:
        series: dict[str, dict[int, int]] = {player: {} for player in play.tally}
        steps = running_tally(play.game, play.table, play.rounds)
        for count, (played, tally) in enumerate(steps, start=1):
            for player in played.lineup:
                if not series[player]:
                    series[player][count - 1] = tally[player]["start"]
                series[player][count] = tally[player]["total"]
        return Chart("Running totals", series, len(play.rounds), play.table.rules.limit)

    def totals_json(self, counts: Counts) -> dict[str, int]:
        return {
            name: counts.get(name, 0) for name in ("matches_won", "rounds", "rounds_won", "points")
        }

    def session_figures(self, counts: Counts) -> list[Figure]:
        totals, start = self.totals_json(counts), counts.get("start")
        return [
            Figure("Matches won", str(totals["matches_won"])),
            Figure("Rounds won", str(totals["rounds_won"]), f"of {totals['rounds']}"),
            Figure("Points", number(totals["points"]), f"{signed(start)} start" if start else ""),
        ]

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

    def merit(self, counts: Counts) -> Any:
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
