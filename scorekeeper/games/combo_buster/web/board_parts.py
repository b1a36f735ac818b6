"""Combo Buster's parts of the scoreboard, and the routes that put a bomb on record."""

from typing import TypedDict, cast

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.core.records import StoredMatch
from scorekeeper.games.combo_buster.commands import SetBomb
from scorekeeper.games.combo_buster.referee.play_names import TIER_NAMES
from scorekeeper.games.combo_buster.rules.entry import DRAGON
from scorekeeper.games.combo_buster.rules.game import GAME, ComboMatch, queue_of
from scorekeeper.games.combo_buster.rules.standings import IN_A_ROW
from scorekeeper.model.verdict import NotFound
from scorekeeper.services import matches, tables
from scorekeeper.web.kit.context import store
from scorekeeper.web.kit.errors import show
from scorekeeper.web.kit.fields import required_number
from scorekeeper.web.kit.view import View, match_page
from scorekeeper.web.match.writes import write
from scorekeeper.wording import Label, Plural, _, filled

_WINS = Plural("win", "wins")
_TIER_LABELS = {
    1: Label("bomb|Plain"),
    2: Label("bomb|Super"),
    3: Label("bomb|Duper"),
    4: Label("bomb|Uber"),
    5: Label("bomb|Dragon"),
}

blueprint = Blueprint("combo_buster", __name__, url_prefix="/m/<match_id>")


def standings(match: StoredMatch, editable: bool) -> View:
    play = cast(ComboMatch, match.play)
    has_someone_left = not play.tally.keys() <= set(play.table.lineup)

    def unit(score: int) -> str:
        return _("pts") if play.table.rules.place_points else filled(_WINS, {"count": score})

    def one_short(run: str) -> list[str]:
        near = [player for player, counts in play.tally.items() if counts.get(run) == IN_A_ROW - 1]
        return [] if play.over else near

    return View(
        "combo_buster/standings.html",
        play=play,
        names=match.names,
        units={player: unit(score) for player, score in play.scores.items()},
        elsewhere=tables.seated_elsewhere(store(), match) if has_someone_left else {},
        seated=play.seats if play.queue else (),  # a mark on every player would say nothing
        near_turkey=one_short("win_run"),
        near_dunce=one_short("loss_run"),
    )


def happenings(match: StoredMatch, editable: bool, news: View) -> View:
    """Only a table that has recorded a bomb is asked about the next."""
    play, names = cast(ComboMatch, match.play), match.names
    if not play.rounds:
        return news
    order, bombs = play.rounds[-1].result.order, play.rounds[-1].entry.bombs or ()
    keeps_bombs = editable and any(played.entry.bombs for played in play.rounds)
    return View(
        "combo_buster/happenings.html",
        turkeys=[names[player] for player in order if play.tally[player]["last_turkeys"]],
        dunces=[names[player] for player in order if play.tally[player]["last_dunces"]],
        dragons=[names[player] for player, tier in bombs if tier == DRAGON],
        news=news,
        bombs=bomb_buttons(match) if keeps_bombs else None,
    )


def bomb_buttons(match: StoredMatch) -> View:
    last, names = cast(ComboMatch, match.play).rounds[-1], match.names
    order, bombs = last.result.order, dict(last.entry.bombs or ())

    def button(player: str, tier: int, description: str) -> dict[str, object]:
        url = url_for(
            "combo_buster.set_bomb", match_id=match.id, serial=last.serial, player=player, tier=tier
        )
        return {
            "player": player,
            "tier": tier,
            "description": description,
            "url": url,
            "is_pressed": bombs.get(player) == tier,
        }

    def recorded(player: str) -> tuple[str, dict[str, dict[str, object]], dict[str, object]]:
        name = names[player]
        tiers = {
            str(label): button(
                player, tier, _("{name:name}’s {bomb}", name=name, bomb=TIER_NAMES[tier])
            )
            for tier, label in _TIER_LABELS.items()
        }
        return name, tiers, button(player, 0, _("No bomb by {name:name}", name=name))

    new = [button(p, 1, _("A bomb by {name:name}", name=names[p])) for p in order if p not in bombs]
    return View(
        "combo_buster/bomb_buttons.html",
        names=names,
        new_bombs=new,
        recorded=list(map(recorded, bombs)),
    )


def seats_and_queue(match: StoredMatch) -> View | None:
    queue = queue_of(match.play.table.lineup)
    if not queue:
        return None
    later = dict(enumerate(queue[1:], start=2))
    longest = max(len(match.names[player]) for player in match.play.table.lineup)
    return View(
        "combo_buster/queue.html",
        names=match.names,
        seats=match.play.seats,
        next_up=queue[0],
        later=later,
        has_long_names=longest > 12,
    )


def remarks(match: StoredMatch, shown: range, editable: bool) -> dict[int, list[View]]:
    return {number: _remarks(match, number, editable) for number in shown}


def _remarks(match: StoredMatch, number: int, editable: bool) -> list[View]:
    play, names = cast(ComboMatch, match.play), match.names
    entry, loser = play.rounds[number - 1].entry, play.rounds[number - 1].result.loser
    remark = View("combo_buster/remark.html", name=names[loser], bomb=None, leftover=None, url=None)
    found = [remark.but(name=names[p], bomb=TIER_NAMES[tier]) for p, tier in entry.bombs or ()]
    if entry.leftover:
        found.append(remark.but(leftover=entry.leftover))
    elif editable and number == len(play.rounds) and any(r.entry.leftover for r in play.rounds):
        url = url_for("entries.old_round", match_id=match.id, number=number, _anchor="leftover")
        found.append(remark.but(url=url))
    return found


class SeatsState(TypedDict):
    moves: list[list[int]]
    """For each seat that may lose, the next game's lineup, as places in the present lineup."""


def seats_state(play: ComboMatch, shown: range) -> SeatsState:
    lineup = play.table.lineup
    after_losses = [GAME.lineup_after_loss(lineup, loser) for loser in play.seats]
    return SeatsState(moves=[[lineup.index(player) for player in after] for after in after_losses])


@blueprint.get("/bombs")
def extras(match_id: str) -> ResponseReturnValue:
    match = matches.get(store(), match_id)
    if match.play.game.key != GAME.key:
        raise NotFound("not_found")
    bombs = url = None
    if number := len(match.play.rounds):
        bombs = bomb_buttons(match)
        url = url_for("entries.old_round", match_id=match_id, number=number, _anchor="leftover")
    return show(match_page("combo_buster/extras.html", match, bombs=bombs, leftover_url=url))


@blueprint.post("/bombs")
def set_bomb(match_id: str) -> ResponseReturnValue:
    player, tier = request.values.get("player", ""), required_number("tier")
    intent = SetBomb(required_number("serial"), player, tier)
    return write(match_id, lambda _: intent)
