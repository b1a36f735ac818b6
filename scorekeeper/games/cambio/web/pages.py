"""What the shared pages ask of Cambio."""

from collections.abc import Callable, Sequence

from scorekeeper.core.match.table_changes import Step
from scorekeeper.core.records import Names, StoredMatch
from scorekeeper.games.cambio import sentences as words
from scorekeeper.games.cambio.commands import KeepDeal, SetStart
from scorekeeper.games.cambio.rules.cambio_table import CambioMatch, CambioRound, CambioTable
from scorekeeper.games.cambio.rules.entry import Entry
from scorekeeper.games.cambio.rules.game import GAME, calls_made
from scorekeeper.games.cambio.rules.hands import playing
from scorekeeper.games.cambio.rules.house_rules import Rules
from scorekeeper.games.cambio.rules.scoring import Score, call_note
from scorekeeper.games.cambio.rules.sheet_lines import running_totals
from scorekeeper.games.cambio.web import board_parts, forms, guide_parts, routes
from scorekeeper.games.cambio.web import referee_page as referee
from scorekeeper.games.cambio.web.forms import OWN_TOTAL, HandsForm, StartForm
from scorekeeper.model.table import Counts, Tally
from scorekeeper.model.verdict import Note, note
from scorekeeper.web.kit.charts import Chart
from scorekeeper.web.kit.figures import Figure, average, share_of
from scorekeeper.web.kit.game_pages import BookReader, FirstQuestion, GamePages
from scorekeeper.web.kit.labels import Part
from scorekeeper.web.kit.navigation import Link
from scorekeeper.web.kit.script_data import Preview
from scorekeeper.web.kit.view import View
from scorekeeper.wording import Label, Plural, _, counted, explain, filled
from scorekeeper.wording.phrases import isolated, joined, number

_HANDS = Plural("{count} hand", "{count} hands")
_CALL_HOUSE_RULES = {
    "wrong": ("wrong_call_penalty", "call_limit"),
    "undercut": ("undercut_penalty", "caller_wins_ties"),
    "correct": ("correct_call", "caller_wins_ties"),
}


def _hands(entry: Entry, names: Names, text_of: Callable[[str | int], str]) -> list[Part]:
    return [
        Part(
            names.get(player, player),
            _("{hand} (called)", hand=text_of(hand)) if player == entry.caller else text_of(hand),
        )
        for player, hand in (entry.points or entry.hands).items()
    ]


class CambioPages(GamePages[Rules, CambioTable, Entry, Score]):
    game = GAME
    tagline = Label(
        "Lowest hand wins. Tap in the cards, and the bonuses and penalties work themselves out."
    )
    emblem = "AS 2C KH"
    blueprint = routes.blueprint
    scripts = (
        "cambio/entry",
        "cambio/pad",
        "cambio/drafts",
        "cambio/preview",
        "cambio/newcomer",
        "match/deals",
        "match/outbox",
        "match/waiting",
    )
    first_question = FirstQuestion(
        Label("When may you call Cambio?"),
        {"standard": Label("With 5 points or fewer"), "traveller": Label("With any hand")},
    )
    stakes = staticmethod(words.stakes)

    summary = staticmethod(words.rules_summary)
    goal = staticmethod(words.goal)
    entry_pad = staticmethod(board_parts.launcher)
    happenings = staticmethod(board_parts.arrivals)
    standings = staticmethod(board_parts.totals)
    rows_between_rounds = staticmethod(board_parts.rows_between_rounds)
    script_data = staticmethod(board_parts.pad_state)
    lesson = staticmethod(guide_parts.lesson)
    crib = staticmethod(guide_parts.crib)
    career_panel = staticmethod(guide_parts.calls_panel)
    sent_form = staticmethod(HandsForm.sent)
    filled_form = staticmethod(HandsForm.filled)
    referee_page = staticmethod(referee.page)

    def playing_on(self, play: CambioMatch) -> dict[str, int]:
        highest = max(row.score for row in play.outlook.standings)
        return {"limit": (highest // 10 + 4) * 10, "max_rounds": len(play.rounds) + 3}

    def entry_parts(self, entry: Entry, names: Names) -> list[Part]:
        return _hands(entry, names, words.short_hand_text)

    def entry_lines(self, entry: Entry, names: Names) -> list[str]:
        return [f"{isolated(name)} {hand}" for name, hand in _hands(entry, names, words.hand_text)]

    def announcements(self, play: CambioMatch) -> list[Note]:
        played = play.rounds[-1]
        drops = [
            note("total_dropped", player=player, total=play.tally[player]["total"])
            for player in played.lineup
            if f"drop:{played.serial}" in play.tally[player]
        ]
        call = call_note(played.result, played.entry.caller)
        return [call, *drops] if played.result.caller else drops

    def rules_behind(self, played: CambioRound) -> Sequence[str]:
        has_cards = any(isinstance(hand, str) for hand in playing(played.entry.hands).values())
        behind = (*_CALL_HOUSE_RULES.get(played.result.call or "", ()), "winner_scores")
        if not played.result.lines:
            return ()
        return (*behind, "powers") if has_cards else behind  # the field for powers has the values

    def sheet_cell(self, played: CambioRound, player: str) -> View | None:
        if player not in played.lineup:
            return None
        score = played.result
        call = score.call if player == score.caller else None
        points = score.points.get(player)  # None for someone who sat out
        return View("cambio/cell.html", points=points, call=call, has_won=player in score.winners)

    def links(self, match: StoredMatch) -> list[Link]:
        return [Link(_("Penalty"), board_parts.adjustments_url(match))]

    def seat_form(self, play: CambioMatch, player: str, refused: str | None) -> View:
        return forms.starting_total(play, player, was_refused=refused == "start")

    def newcomer_fields(self, play: CambioMatch, was_refused: bool) -> View:
        has_someone_left = not play.tally.keys() <= set(play.seats)
        usual = OWN_TOTAL if has_someone_left else ""
        form = StartForm.sent() if was_refused else StartForm(start=usual)
        return forms.newcomer_fields(form.start.data, form.other_start.data, has_someone_left)

    def late_step(self, play: CambioMatch) -> Step | None:
        return None if play.partial or play.over else KeepDeal(play.deal.serial)

    def chapter(self, rules: Rules, reader: BookReader) -> View:
        return View("cambio/rules.html", reader=reader, rules=rules)

    def deciders(self, play: CambioMatch) -> list[Note]:
        totals = {player: play.scores[player] for player in play.ranks}
        limit = play.table.rules.limit
        past = [player for player, total in totals.items() if limit is not None and total >= limit]
        notes = [note("decided_by_limit", players=past, limit=limit)] if past else []
        best, *rest = sorted(set(totals.values()))
        if rest:
            second = [player for player, total in totals.items() if total == rest[0]]
            notes.append(
                note(
                    "decided_by_points", winners=play.winners, players=second, points=rest[0] - best
                )
            )
        return notes

    def player_steps(self, play: CambioMatch, action: str, player: str) -> list[Step]:
        form = StartForm.sent()
        total, has_own = form.total(play), player in play.tally
        if action == "start" or (action == "join" and not (has_own and form.keeps_own)):
            return [SetStart(player, total)]
        return []

    def preview(self, played: CambioRound, names: Names) -> Preview:
        score = played.result
        lines = {player: words.arithmetic(line) for player, line in score.lines.items()}
        won = note(
            "round_preview", call=call_note(score, played.entry.caller), winners=score.winners
        )
        return {"lines": lines, "message": explain(won, names)}

    def chart(self, play: CambioMatch) -> Chart:
        limit = play.table.rules.limit
        return Chart(_("Running totals"), running_totals(play), len(play.rounds), limit)

    def session_figures(self, counts: Counts) -> list[Figure]:
        since_last_round = counts.get("score", 0) - counts.get("total", 0)
        penalties = counts.get("adjusted", 0) + since_last_round
        extras = [_("{points:signed} start", points=counts["start"])] if counts.get("start") else []
        extras += [_("{points:signed} penalty", points=penalties)] if penalties else []
        besides = joined(extras)
        points = Figure(_("Points in rounds"), number(counts.get("points", 0)), besides)
        return [*super().session_figures(counts), points]

    def career_figures(self, counts: Counts) -> list[Figure]:
        rounds, matches = counts.get("rounds", 0), counts.get("matches", 0)
        calls, hands = calls_made(counts).values(), counts.get("hands", 0)
        return [
            share_of(_("Matches won"), counts.get("matches_won", 0), matches),
            share_of(_("Rounds won"), counts.get("rounds_won", 0), rounds),
            average(_("Points a round"), counts.get("points", 0), rounds, counted(rounds, "round")),
            average(
                _("Average hand"),
                counts.get("hand_sum", 0),
                hands,
                filled(_HANDS, {"count": hands}),
            ),
            share_of(_("Right calls"), sum(c.right for c in calls), sum(c.made for c in calls)),
            share_of(_("Matches lost"), counts.get("matches_lost", 0), matches),
            Figure(_("Best streak"), str(counts.get("best_streak", 0)), _("rounds won in a row")),
            Figure(_("Streak now"), str(counts.get("streak", 0)), _("rounds won in a row")),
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
        return [(_("Boldest call"), note("boldest_call", players=players, hand=hand))]


PAGES = CambioPages()
