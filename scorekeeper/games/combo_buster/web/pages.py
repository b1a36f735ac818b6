"""What the shared pages ask of Combo Buster."""

from flask import request, url_for

from scorekeeper.core.match.table_changes import Step
from scorekeeper.core.records import Names, StoredMatch
from scorekeeper.games.combo_buster import sentences as words
from scorekeeper.games.combo_buster.commands import SkipTurn
from scorekeeper.games.combo_buster.referee import play_names
from scorekeeper.games.combo_buster.rules.entry import Entry, Finish
from scorekeeper.games.combo_buster.rules.game import GAME, ComboMatch, ComboTable, queue_of
from scorekeeper.games.combo_buster.rules.house_rules import SEATS, Rules
from scorekeeper.games.combo_buster.rules.plays import WILD
from scorekeeper.games.combo_buster.web import board_parts, guide_parts
from scorekeeper.games.combo_buster.web import referee_page as referee
from scorekeeper.model.table import Counts, Lineup, Round, Tally
from scorekeeper.model.verdict import Note, note
from scorekeeper.web.kit.charts import Chart
from scorekeeper.web.kit.fields import ListField, PlainForm, TextField
from scorekeeper.web.kit.figures import Figure, average, out_of, share_of
from scorekeeper.web.kit.game_pages import BookReader, GamePages
from scorekeeper.web.kit.labels import Part
from scorekeeper.web.kit.navigation import Link
from scorekeeper.web.kit.view import View
from scorekeeper.wording import Label, _, counted
from scorekeeper.wording.phrases import ordinal


class OrderForm(PlainForm):
    order = ListField()
    leftover = TextField()

    @classmethod
    def filled(cls, seats: Lineup, entry: Entry | None) -> "OrderForm":
        return cls(order=entry.order, leftover=entry.leftover or "") if entry else cls()

    def entry(self) -> Entry:
        return Entry(tuple(filter(None, self.order.data)), self.leftover.data.strip() or None)


class ComboBusterPages(GamePages[Rules, ComboTable, Entry, Finish]):
    game = GAME
    tagline = Label("First out wins, last out gives up the seat. Three taps a game.")
    emblem = "9C 9D 9H"
    scripts = (
        "combo_buster/entry",
        "combo_buster/queue",
        "match/deals",
        "match/outbox",
        "match/waiting",
    )
    blueprint = board_parts.blueprint
    seating_hint = Label("The first 4 sit, and the rest queue.")
    join_label = Label("Join the queue")

    summary = staticmethod(words.rules_summary)
    goal = staticmethod(words.goal)
    standings = staticmethod(board_parts.standings)
    happenings = staticmethod(board_parts.happenings)
    waiting_room = staticmethod(board_parts.seats_and_queue)
    rows_between_rounds = staticmethod(board_parts.remarks)
    script_data = staticmethod(board_parts.seats_state)
    lesson = staticmethod(guide_parts.lesson)
    crib = staticmethod(guide_parts.crib)
    sent_form = staticmethod(OrderForm.sent)
    filled_form = staticmethod(OrderForm.filled)
    referee_page = staticmethod(referee.page)

    def playing_on(self, play: ComboMatch) -> dict[str, int]:
        wins = max((counts.get("rounds_won", 0) for counts in play.tally.values()), default=0)
        best = play.outlook.standings[0].score
        return {
            "wins_limit": wins + 2,
            "points_limit": best + 6,
            "max_rounds": len(play.rounds) + 4,
        }

    def entry_parts(self, entry: Entry, names: Names) -> list[Part]:
        places = enumerate(entry.order, start=1)
        parts = [Part(ordinal(place), names.get(player, player)) for place, player in places]
        if entry.leftover:
            parts.append(Part(_("before the loser’s cards|left with"), entry.leftover))
        for player, tier in entry.bombs or ():
            whose = _("before a bomb|{name:name}’s", name=names.get(player, player))
            parts.append(Part(whose, str(play_names.TIER_NAMES.get(tier, "?"))))
        return parts

    def announcements(self, play: ComboMatch) -> list[Note]:
        order = play.rounds[-1].result.order
        newcomers = [player for player in play.seats if player not in order]
        if play.over or not newcomers:
            return []
        leaving = [player for player in order if player not in play.seats]
        return [note("seat_changes", leaving=leaving, newcomers=newcomers)]

    def entry_pad(self, match: StoredMatch) -> View:
        return View("combo_buster/entry.html", match=match)

    def starter(self, match: StoredMatch) -> View:
        leader = match.play.outlook.starter
        return View("combo_buster/starter.html", name=match.names[leader] if leader else None)

    def sheet_line(self, played: Round[Rules, Entry, Finish], names: Names) -> View:
        winner, second, third, loser = (names[player] for player in played.result.order)
        return View(
            "combo_buster/line.html", winner=winner, second=second, third=third, loser=loser
        )

    def links(self, match: StoredMatch) -> list[Link]:
        return [
            Link(_("Tables"), url_for("tables.tables", match_id=match.id)),
            Link(_("Bombs and cards left"), url_for("combo_buster.extras", match_id=match.id)),
        ]

    def seating(self, play: ComboMatch) -> dict[str, Lineup]:
        queue = queue_of(play.table.lineup)
        return {_("Seats, clockwise"): play.seats} | ({_("The queue"): queue} if queue else {})

    def seat_form(self, play: ComboMatch, player: str, refused: str | None) -> View | None:
        queue = queue_of(play.table.lineup)
        return (
            View("combo_buster/skip.html", player=player) if queue and player != queue[-1] else None
        )

    def chapter(self, rules: Rules, reader: BookReader) -> View:
        return View("combo_buster/rules.html", reader=reader, tiers=guide_parts.tiers(), wild=WILD)

    def as_correction(self, sent: Entry, was: Entry | None) -> Entry:
        """Unless other leftover cards were typed, a correction changes only the order."""
        has_new_cards = "leftover" in request.form and (
            was is None or sent.leftover != was.leftover
        )
        return sent if has_new_cards or was is None else was.reordered(sent.order)

    def player_steps(self, play: ComboMatch, action: str, player: str) -> list[Step]:
        return [SkipTurn(player)] if action == "skip" else []

    def chart(self, play: ComboMatch) -> Chart:
        """What the standings rank by. Equal lines are labelled in the order of the standings."""
        points = play.table.rules.place_points
        worth = points or (1, *[0] * (SEATS - 1))
        series = {player: {0: 0} for player in play.ranks}
        for number, played in enumerate(play.rounds, start=1):
            gains = dict(zip(played.result.order, worth, strict=True))
            for player, own in series.items():
                own[number] = own[number - 1] + gains.get(player, 0)
        return Chart(_("Points") if points else _("Wins"), series, len(play.rounds))

    def recap_figures(self, counts: Counts) -> tuple[str, str]:
        return counted(counts.get("rounds_won", 0), "win"), out_of(counts.get("rounds", 0))

    def session_figures(self, counts: Counts) -> list[Figure]:
        lost, games = counts.get("rounds_lost", 0), counts.get("rounds", 0)
        return [*super().session_figures(counts), Figure(_("Games lost"), str(lost), out_of(games))]

    def career_figures(self, counts: Counts) -> list[Figure]:
        games = counts.get("rounds", 0)
        return [
            share_of(_("Games won"), counts.get("rounds_won", 0), games),
            share_of(_("Games lost"), counts.get("rounds_lost", 0), games),
            average(_("Average place"), counts.get("place_sum", 0), games, counted(games, "game")),
            share_of(_("Matches won"), counts.get("matches_won", 0), counts.get("matches", 0)),
            Figure(_("Turkeys"), str(counts.get("turkeys", 0))),
            Figure(_("Dunces"), str(counts.get("dunces", 0))),
            Figure(_("Best streak"), str(counts.get("best_streak", 0)), _("games won in a row")),
            Figure(_("Streak now"), str(counts.get("streak", 0)), _("games won in a row")),
        ]

    def merit(self, counts: Counts) -> tuple[float, ...]:
        games = counts.get("rounds", 0)
        return not games, -counts.get("rounds_won", 0), counts.get("place_sum", 0) / (games or 1)

    def highlights(self, totals: Tally) -> list[tuple[str, Note]]:
        turkeys, dunces = [], []
        for player, counts in totals.items():
            if count := counts.get("turkeys"):
                code = "earned_more_turkeys" if count > 1 else "earned_turkeys"
                turkeys.append((_("Turkey"), note(code, player=player, count=count)))
            if count := counts.get("dunces"):
                code = "earned_more_dunces" if count > 1 else "earned_dunces"
                dunces.append((_("Dunce"), note(code, player=player, count=count)))
        return turkeys + dunces


PAGES = ComboBusterPages()
