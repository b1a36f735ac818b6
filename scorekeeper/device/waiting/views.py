"""What the phone says about changes that the server has not taken."""

from dataclasses import dataclass
from typing import NamedTuple

from flask import url_for

from scorekeeper.core.records import Group, StoredMatch
from scorekeeper.device.phone_store import PhoneStore
from scorekeeper.device.syncing.forks import Fork
from scorekeeper.engine.verdict import Problem
from scorekeeper.web.views.navigation import Link
from scorekeeper.web.views.view import Page, View
from scorekeeper.wording import explain
from scorekeeper.wording.phrases import counted


class Loss(NamedTuple):
    group: Group
    what: str
    """Such as "6 rounds"."""


class Stranded(NamedTuple):
    group_id: str
    changes: int


class Stuck(NamedTuple):
    strand: str
    reason: str
    changes: int
    retry_label: str
    group_id: str | None
    """Set if the phone has the group, so that a copy can be saved before discarding."""


@dataclass(frozen=True, kw_only=True)
class WaitingPage(Page):
    template = "waiting/page.html"
    forks: list[Link]
    losses: list[Loss]
    stranded: list[Stranded]
    stuck: list[Stuck]
    waiting: int
    uninvited: str | None
    """What the server said when a group that was started here first reached it."""


@dataclass(frozen=True, kw_only=True)
class BoardNotices(View):
    template = "waiting/notices.html"
    lines: list[tuple[str, Link]]


def waiting_page(store: PhoneStore, problem: Problem | None = None) -> WaitingPage:
    standing = store.standing
    forks = [fork for fork in standing.forks if not fork.is_loss]
    return WaitingPage(
        problem=problem,
        forks=[Link(label=_about(fork), url=_comparison_url(fork)) for fork in forks],
        losses=_losses(store),
        stranded=_stranded(store),
        stuck=[_stuck(store, strand, why) for strand, why in standing.stuck.items()],
        waiting=len(standing.queue.waiting),
        uninvited=store.records.get("uninvited"),
    )


def board_notices(store: PhoneStore, match: StoredMatch) -> BoardNotices:
    """One quiet line for each thing that needs a choice. Play goes on meanwhile."""
    standing, lines = store.standing, []
    more = Link(label="See what to do", url=url_for("waiting.waiting"))
    for fork in (each for each in standing.forks if not each.is_loss):
        which = "this match" if match.id in fork.match_ids else "another match"
        lines.append(
            (f"Two phones kept {which}.", Link(label="Compare", url=_comparison_url(fork)))
        )
    for loss in _losses(store):
        lines.append((f"The server is missing {loss.what} that this phone has.", more))
    for each in (each for each in _stranded(store) if each.group_id == match.group.id):
        changes = counted(each.changes, "change")
        lines.append((f"This group’s link has ended, with {changes} still on this phone.", more))
    if "uninvited" in store.records:
        give = Link(label="Give it", url=more.url)
        lines.append(("A new group waits on this phone for the server’s invitation word.", give))
    if standing.stuck:
        lines.append(("A change on this phone has not gone in.", more))
    return BoardNotices(lines=lines)


def _comparison_url(fork: Fork) -> str:
    return url_for("waiting.compare", name=fork.name)


def _about(fork: Fork) -> str:
    present = (each for each in fork.match_ids if each in fork.mine.contents.matches)
    return f"Compare two copies of a {fork.mine.match(next(present)).play.game.title} match"


def _losses(store: PhoneStore) -> list[Loss]:
    standing, losses = store.standing, []
    with store.reading() as transaction:
        for group_id in standing.unknown:
            rounds = sum(each.rounds for each in transaction.summaries(group_id))
            what = f"a group with {counted(rounds, 'round')}"
            losses.append(Loss(transaction.group(group_id), what))
    for fork in (each for each in standing.forks if each.is_loss):
        rounds = fork.rounds_missing(fork.compared({}))
        losses.append(Loss(fork.group, counted(rounds, "round") if rounds else "some changes"))
    return losses


def _stranded(store: PhoneStore) -> list[Stranded]:
    groups = [sent.group for sent in store.standing.queue.waiting]
    return [Stranded(each, groups.count(each)) for each in store.standing.gone]


def _stuck(store: PhoneStore, strand: str, problem: Problem) -> Stuck:
    commands = store.standing.queue.strand(strand)
    label = f"Use {problem.note.values['mine']}" if problem.code == "name_changed" else "Try again"
    group_id = commands[0].group
    is_shown = group_id in store.contents.groups and any(sent.matches for sent in commands)
    return Stuck(strand, explain(problem), len(commands), label, group_id if is_shown else None)
