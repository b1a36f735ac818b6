"""The `scorekeeper` command. Each command imports what it needs, so `referee` starts at once."""

import io
import locale
import os
import sys
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from scorekeeper.config import Settings
from scorekeeper.engine import Problem, combo_buster
from scorekeeper.games.combo_buster.referee.play_names import play_reading
from scorekeeper.model.match import SomeMatch
from scorekeeper.model.verdict import Impossible, SetupError
from scorekeeper.registry import GAMES
from scorekeeper.wording import counted, explain
from scorekeeper.wording.phrases import listed, number

if TYPE_CHECKING:
    from scorekeeper.core.records import Group
    from scorekeeper.store.database import SqlStore


def _setting(name: str, **options: Any) -> Callable[[Any], Any]:
    variable = "SCOREKEEPER_" + name.upper().replace("-", "_")
    return click.option(f"--{name}", envvar=variable, show_envvar=True, **options)


_database = _setting(
    "database", metavar="URL", help="sqlite:///FILE or postgresql://…  [default: the data folder]"
)
_port = _setting("port", type=click.IntRange(0, 65535), default=Settings.port, show_default=True)
_public_url = _setting("public-url", metavar="URL", help="The address that links should use.")


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")  # a name may not fit the terminal's encoding
        try:
            return super().invoke(ctx)
        except Problem as problem:
            click.echo(f"Error: {explain(problem)}", err=True)
            ctx.exit(2 if ctx.invoked_subcommand == "referee" else 1)


@click.group("scorekeeper", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="scorekeeper", message="scorekeeper %(version)s")
def main() -> None:
    """Scores and a referee for Cambio and Combo Buster. With no command, it serves the app."""


@main.command()
@_setting("host", default=Settings.host, help="[default: every interface, for the phones]")
@_port
@_database
@_setting("workers", type=click.IntRange(1, 64), default=1, help="More than 1 needs PostgreSQL.")
@_setting("trust-proxy", metavar="ADDRESSES", help="Believe X-Forwarded-* from these addresses.")
@_public_url
@_setting("rate-limit", type=click.BOOL, default=True, metavar="on|off", help="Limits per address.")
@_setting("offline", type=click.BOOL, default=True, metavar="on|off", help="Offline play.")
@_setting("backups", metavar="FOLDER|off", help="Daily. [default: beside a SQLite file]")
@_setting("invite", metavar="WORD", help="Starting a group takes this word.")
@_setting(
    "group-megabytes",
    type=click.FloatRange(0, 10**9, min_open=True),
    metavar="N",
    default=Settings.group_megabytes,
    show_default=True,
    help="The most that one group may store.",
)
def serve(backups: str | None, **options: Any) -> None:
    """Run the app."""
    from scorekeeper.server.run import run
    from scorekeeper.store.daily_backups import folder_for

    run(Settings(backups=folder_for(options["database"], backups), **options), click.echo)


@main.command()
@click.argument("play")
@click.argument("table", required=False)
@click.option("--triples", is_flag=True, help="Three of a kind is a play.")
@click.option("--wild-as", metavar="RANK", help="What PLAY's wild was declared to be.")
@click.option("--table-wild-as", metavar="RANK", help="What TABLE's wild was declared to be.")
@click.option("--opening", is_flag=True, help="PLAY opens the game.")
@click.option("--ladder", is_flag=True, help="PLAY climbs the ladder.")
@click.option("--knocked", is_flag=True, help="The player had knocked.")
def referee(play: str, table: str | None, triples: bool, **situation: Any) -> None:
    """Does PLAY beat TABLE in Combo Buster? Exits 0 if legal, 1 if not, 2 if unreadable."""
    rules = combo_buster.house_rules(changes={"triples": triples})
    verdict = combo_buster.judge(play, table, rules=rules, **situation)
    click.echo(
        f"{'Legal' if verdict.legal else 'Not legal'}. {explain(verdict)} (rule {verdict.rule})"
    )
    for label, side in (("On the table", verdict.table), ("Played", verdict.play)):
        if side:
            click.echo(f"{label}: {play_reading(side)}")
    if verdict.ruling:
        click.echo("The published rules are silent here, so this is Scorekeeper's ruling.")
    if "bomb_after_knock" in verdict.depends_on:
        click.echo("Where a bomb may come after knocking, the verdict is the opposite.")
    if "triples" in verdict.depends_on:
        click.echo(f"{'Without' if triples else 'With'} --triples the verdict is the opposite.")
    sys.exit(0 if verdict.legal else 1)


@main.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--group", metavar="ID", help="Add to this group, rather than start a new one.")
@click.option("--game", type=click.Choice(list(GAMES)), help="The game, if a sheet does not say.")
@click.option(
    "--dates", metavar="ORDER", help="For 01/02/2026: day_first or month_first. Or ignore."
)
@click.option("--encoding", help="For a sheet that is not Unicode, such as cp1250.")
@click.option("--scores", metavar="KIND", help="points, or running for running totals.")
@click.option("--blanks", metavar="MEANING", help="sat_out or zero.")
@click.option("--dashes", metavar="MEANING", help="sat_out or zero.")
@click.option("--players", metavar="HEADINGS", help="Those that are players, with commas between.")
@click.option("--players-in", metavar="WAY", help="columns or rows.")
@click.option(
    "--sheet", "sheets", metavar="NAME", multiple=True, help="Of a workbook. Default: all."
)
@click.option(
    "--differences", metavar="CHOICE", help="keep, replace, add or combine a match that differs."
)
@_database
@_port
@_public_url
def import_(
    file: IO[bytes],
    group: str | None,
    database: str | None,
    port: int,
    public_url: str | None,
    **how: Any,
) -> None:
    """Read an export, a score sheet, a workbook or a BG Stats export."""
    from scorekeeper.imports import files, service
    from scorekeeper.imports.readings.reading import Answers
    from scorekeeper.services.sender import Sender

    data, settings = file.read(), Settings(database, port=port, public_url=public_url)
    own = {name: how.pop(name) for name in ("game", "dates", "encoding", "differences")}
    options = files.Options(group, **own, answers=Answers(**how), language=locale.getlocale()[0])
    store = _open(settings, may_be_new=not group)
    origin = _origin(settings, store)
    try:
        incoming, sessions = service.understand(data, options, service.today(store))
        if sys.stdin.isatty():
            for play in (match.play for session in sessions for match in session.matches):
                click.echo(_outline(play, incoming.names), err=True)
            click.confirm("Save this?", abort=True, err=True)
        imported = service.import_understood(store, data, incoming, options, Sender("import"))
    except Problem as problem:
        if problem.field in (*own, *how):
            raise Impossible("see_option", cause=problem.note, option=problem.field) from problem
        raise
    for note in imported.notes:
        click.echo(explain(note), err=True)
    for match in imported.matches:
        click.echo(_outline(match.play, match.names))
        click.echo(f"  {origin}/m/{match.id}")
    click.echo(f"Group: {origin}/g/{imported.group.id}")


def _outline(play: SomeMatch, names: Mapping[str, str]) -> str:
    totals = ", ".join(f"{names[player]} {play.scores[player]}" for player in play.players)
    return f"{play.game.title}, {counted(len(play.rounds), play.game.round_word)}: {totals}"


@main.command()
@click.option("--delete", metavar="ID", help="Delete the group with this id or link, for good.")
@_database
@_port
@_public_url
def groups(delete: str | None, **options: Any) -> None:
    """List the groups on this server, each with its link, its last use and its size."""
    from scorekeeper.services import groups
    from scorekeeper.services.sender import Sender

    settings = Settings(**options)
    store = _open(settings, may_be_new=not settings.database)
    if delete is not None:
        group = groups.overview(store, delete.strip(" /").rpartition("/")[2]).group
        groups.delete(store, group.id, Sender())
        click.echo(f"Deleted {_name_or_everybody(group)}.")
        return
    origin = _origin(settings, store)
    with store.reading() as transaction:
        group_ids = transaction.group_ids()
        for group in map(transaction.group, group_ids):
            last = transaction.last_use(group.id)
            day = time.strftime("%Y-%m-%d", time.localtime(last / 1000)) if last else "never"
            size = transaction.size(group.id)
            shown = f"{size / 10**6:.1f} MB" if size >= 10**6 else f"{size / 1000:.0f} KB"
            click.echo(f"{origin}/g/{group.id}  {day}  {_name_or_everybody(group)}  {shown}")
    click.echo(f"{number(len(group_ids))} in all.", err=True)


@main.command()
@click.argument("place", metavar="FILE|FOLDER")
@_database
def backup(place: str, database: str | None) -> None:
    """Copy the whole database to FILE, or to a dated file in FOLDER. Safe while serving."""
    from scorekeeper.store.backup import back_up
    from scorekeeper.store.daily_backups import back_up_into
    from scorekeeper.store.location import database_url

    url, file = database_url(database), Path(place)
    if file.is_dir() or place.endswith(("/", os.sep)):
        file, count = back_up_into(url, file, datetime.now())
    else:
        count = back_up(url, file)
    click.echo(f"Backed up {counted(count, 'group')} to {file}")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Replace what is there, after backing it up.")
@_database
def restore(file: Path, replace: bool, database: str | None) -> None:
    """Fill the database from a backup."""
    from scorekeeper.store import backup
    from scorekeeper.store.location import database_url

    rescue = file.with_name(f"before-restore-{time.strftime('%Y%m%d-%H%M%S')}.db")
    count, before = backup.restore(database_url(database), file, rescue if replace else None)
    click.echo(f"Restored {counted(count, 'group')} from {file}")
    if before:
        click.echo(f"What the database held before is in {before}")


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the app to FOLDER as static files, for any https host. It then needs no server."""
    from scorekeeper.runtime.static_site import write_site

    click.echo(f"Wrote {write_site(folder) / 1e6:.1f} MB to {folder}. Serve it over https.")


def _open(settings: Settings, may_be_new: bool) -> "SqlStore":
    from scorekeeper.store.database import open_store
    from scorekeeper.store.location import database_url
    from scorekeeper.store.migrate import migrate, revision_of

    store = open_store(database_url(settings.database))
    if not may_be_new:
        url = store.engine.url
        if store.is_sqlite and not Path(url.database or "").is_file():
            raise SetupError("database_missing", place=url.database)
        with store.reading() as transaction:
            if revision_of(transaction.connection) is None:
                raise SetupError("database_missing", place=url)
    migrate(store)
    return store


def _origin(settings: Settings, store: "SqlStore") -> str:
    """The address that the server was last given, unless this command was given one."""
    is_port_given = (
        click.get_current_context().get_parameter_source("port") != ParameterSource.DEFAULT
    )
    remembered = None if is_port_given else store.setting("address")
    return settings.public_url or remembered or f"http://localhost:{settings.port}"


def _name_or_everybody(group: "Group") -> str:
    """Pages shorten a long list. Here a lost link is found by searching for anybody's name."""
    return group.name or listed(group.names.values())
