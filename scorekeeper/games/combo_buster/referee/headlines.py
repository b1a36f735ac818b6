"""A verdict in a line, naming the plays."""

from scorekeeper.engine.verdict import Note, note
from scorekeeper.games.combo_buster.referee.beats import PlayVerdict
from scorekeeper.games.combo_buster.referee.play_names import is_plural, kind_name, play_phrase
from scorekeeper.games.combo_buster.referee.trick import TrickVerdict
from scorekeeper.games.combo_buster.rules.plays import Play
from scorekeeper.wording.phrases import SUIT_WORDS, a_card, capital


def headline(verdict: PlayVerdict | TrickVerdict) -> Note:
    if isinstance(verdict, TrickVerdict):
        return _of_trick(verdict)
    play, table = verdict.play, verdict.table
    if len(verdict.rungs) > 1 and verdict.legal:
        return note("says_rungs", count=len(verdict.rungs))
    if play is None:
        return note("says_no_play")
    if table is None or verdict.rule in ("B11", "B13"):
        return note("says_may" if verdict.legal else "says_may_not", play=play)
    mine, theirs = _named(play, table), _named(table, play)
    verbs = ("beat", "do not beat") if is_plural(play) else ("beats", "does not beat")
    if mine == theirs:
        mine, theirs = mine + _top_suit(play), theirs + _top_suit(table)
    return note("says_beats", mine=capital(mine), verb=verbs[not verdict.legal], theirs=theirs)


def _named(play: Play, other: Play) -> str:
    """Names `play`, with just enough detail to tell it from `other`."""
    if play.kind.length > 1 and play.kind != other.kind:
        return kind_name(play.kind)
    if play.kind.size == 1 and not play.wild_on_top:
        return a_card(play.top_card)
    return play_phrase(play)


def _top_suit(play: Play) -> str:
    if play.wild_on_top:
        return " with the wild"
    suit = play.top_card.suit if play.top_card.is_exact else None
    return f" with the {SUIT_WORDS[suit].removesuffix('s')}" if suit else ""


def _of_trick(verdict: TrickVerdict) -> Note:
    if verdict.at is not None:
        return note("says_move_illegal", number=verdict.at + 1)
    if verdict.turn:
        return note("says_turn", player=verdict.turn)
    return note("says_won", player=verdict.winner) if verdict.winner else note("says_who_leads")
