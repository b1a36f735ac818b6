"""What the shared pages and the API ask of Combo Buster."""

from typing import Any

from pydantic import BaseModel

from scorekeeper.engine.game import Counts, Tally
from scorekeeper.engine.match import Match
from scorekeeper.engine.verdict import Note, note
from scorekeeper.games.combo_buster import api, phrases, referee
from scorekeeper.games.combo_buster import sentences as words
from scorekeeper.games.combo_buster.forms import OrderForm
from scorekeeper.games.combo_buster.game import ComboRound, Entry
from scorekeeper.games.combo_buster.plays import BOMBS
from scorekeeper.games.combo_buster.rules import SEATS
from scorekeeper.games.combo_buster.standings import IN_A_ROW
from scorekeeper.registry import GAMES
from scorekeeper.web.charts import Chart
from scorekeeper.web.game_pages import Figure, Names, average, raised_limits, share_of
from scorekeeper.wording.phrases import ordinal


class ComboBusterPages:
    game = GAMES["combo_buster"]
    tagline = "First out wins, last out gives up the seat. Three taps a game."
    round_body: type[BaseModel] = api.ComboBusterRoundBody
    emblem = "9C 9D 9H"
    modules: tuple[str, ...] = ()
    bombs = BOMBS
    tier_names = phrases.TIER_NAMES
    warn_at = IN_A_ROW - 1

    summary = staticmethod(words.rules_summary)
    goal = staticmethod(words.goal)
    kind_name = staticmethod(phrases.kind_name)
    sent_form = staticmethod(OrderForm.sent)
    filled_form = staticmethod(OrderForm.filled)
    referee_page = staticmethod(referee.page)
    entry_from_body = staticmethod(api.entry_from_body)
    round_json = staticmethod(api.round_json)
    match_json = staticmethod(api.match_json)
    totals_json = staticmethod(api.totals_json)

    def playing_on(self, play: Match) -> dict[str, int]:
        wins = max((counts.get("rounds_won", 0) for counts in play.tally.values()), default=0)
        best = play.outlook.standings[0].score
        further = {
            "wins_limit": wins + 2,
            "points_limit": best + 6,
            "max_rounds": len(play.rounds) + 4,
        }
        return raised_limits(play.table.rules, further)

    def describe_entry(self, entry: Entry, names: Names) -> str:
        places = enumerate(entry.order, start=1)
        order = ", ".join(f"{ordinal(place)} {names.get(p, p)}" for place, p in places)
        return f"{order}, left with {entry.leftover}" if entry.leftover else order

    def announcements(self, play: Match) -> list[Note]:
        played = play.rounds[-1]
        order = played.result.order
        notes = [note("game_result", winner=order[0], loser=order[-1])]
        newcomers = [player for player in play.seats if player not in order]
        if newcomers and not play.over:
            leaving = [player for player in order if player not in play.seats]
            notes.append(note("seat_changes", leaving=leaving, newcomers=newcomers))
        return notes

    def script_data(self, play: Match, shown: range) -> dict[str, Any]:
        return {}

    def preview(self, played: ComboRound, names: Names) -> dict[str, Any]:
        return {"message": self.describe_entry(played.entry, names)}

    def chart(self, play: Match) -> Chart:
        series: dict[str, dict[int, int]] = {player: {} for player in play.tally}
        for number, played in enumerate(play.rounds, start=1):
            for player, place in played.result.marks.items():
                series[player][number] = place
        levels = {place: ordinal(place) for place in range(1, SEATS + 1)}
        return Chart("Places", series, len(play.rounds), levels=levels)

    def session_figures(self, counts: Counts) -> list[Figure]:
        totals = self.totals_json(counts)
        return [
            Figure("Matches won", str(counts.get("matches_won", 0))),
            Figure("Games won", str(totals["wins"]), f"of {totals['games']}"),
            Figure("Games lost", str(totals["losses"]), f"of {totals['games']}"),
        ]

    def career_figures(self, counts: Counts) -> list[Figure]:
        totals = self.totals_json(counts)
        return [
            share_of("Games won", totals["wins"], totals["games"]),
            share_of("Games lost", totals["losses"], totals["games"]),
            average("Average place", counts.get("place_sum", 0), totals["games"], "game"),
            share_of("Matches won", counts.get("matches_won", 0), counts.get("matches", 0)),
            Figure("Turkeys", str(totals["turkeys"])),
            Figure("Dunces", str(totals["dunces"])),
            Figure("Best streak", str(counts.get("best_streak", 0)), "games won in a row"),
            Figure("Streak now", str(counts.get("streak", 0)), "games won in a row"),
        ]

    def merit(self, counts: Counts) -> Any:
        games = counts.get("rounds", 0)
        return not games, -counts.get("rounds_won", 0), counts.get("place_sum", 0) / (games or 1)

    def highlights(self, totals: Tally) -> list[tuple[str, Note]]:
        return [
            (title, note(f"earned_{award}", player=player, count=counts[award]))
            for title, award in (("Turkey", "turkeys"), ("Dunce", "dunces"))
            for player, counts in totals.items()
            if counts.get(award)
        ]
