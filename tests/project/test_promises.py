"""The docs are true, and the engine stands alone."""

import doctest
import re
import subprocess
import sys

from scorekeeper import cli, engine, wording
from scorekeeper.engine import cambio, combo_buster
from scorekeeper.web.api.operations import OPERATIONS
from tests.support.programs import ROOT

DOCS = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
ALL_DOCS = "\n".join(DOCS.values())


def test_the_python_examples_run():
    text = DOCS[ROOT / "docs" / "python.md"].replace("```", "")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    )
    assert (results.failed, results.attempted > 5) == (0, True)


def test_every_public_name_flag_and_route_is_documented():
    names = [name for module in (engine, cambio, combo_buster, wording) for name in module.__all__]
    flags = [
        f
        for command in cli.main.commands.values()
        for p in command.params
        for f in p.opts
        if f[0] == "-"
    ]
    routes = [f"{each.method} {each.path}" for each in OPERATIONS]
    routes = [re.sub(r"{\w+_id}", "{id}", each).replace("{number}", "{round}") for each in routes]
    assert [each for each in (*names, *flags, *routes) if each not in ALL_DOCS] == []


def test_links_between_the_docs_lead_somewhere():
    links = [
        (path.parent / link)
        for path, text in DOCS.items()
        for link in re.findall(r"\]\(([^)#:]+)[)#]", text)
    ]
    assert len(links) > 5
    assert [link for link in links if not link.exists()] == []


def test_the_core_and_the_games_rules_need_only_the_standard_library():
    package = ROOT / "scorekeeper"
    paths = (package / "core").rglob("[a-z]*.py")
    core = [".".join(path.relative_to(package).with_suffix("").parts) for path in paths]
    modules = [*core, "engine.cambio", "engine.combo_buster", "formats.intents", "wording"]
    script = "import " + ", ".join(f"scorekeeper.{module}" for module in modules)
    assert subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT).returncode == 0
