"""The docs are true, and the engine stands alone."""

import doctest
import re
import subprocess
import sys

from scorekeeper import cli, engine, wording
from scorekeeper.engine import cambio, combo_buster
from scorekeeper.web.api.routing import OPERATIONS
from scorekeeper.wording.sentences import SENTENCES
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
    routes = [
        f"{each.method} {re.sub(r'{(match|group|watch)_id}', '{id}', each.path)}"
        for each in OPERATIONS
    ]
    assert [each for each in (*names, *flags, *routes) if each not in ALL_DOCS] == []


def test_links_between_the_docs_lead_somewhere():
    links = [
        (path.parent / link)
        for path, text in DOCS.items()
        for link in re.findall(r"\]\(([^)#:]+)[)#]", text)
    ]
    assert len(links) > 5
    assert [link for link in links if not link.exists()] == []


def test_the_engine_and_its_wording_need_only_the_standard_library():
    script = "import scorekeeper.registry, scorekeeper.engine.match, scorekeeper.wording"
    assert subprocess.run([sys.executable, "-S", "-c", script], cwd=ROOT).returncode == 0


def test_every_code_has_its_sentence():
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "scorekeeper").rglob("*.py"))
    raisers = "note|Problem|Impossible|Unreadable|Ambiguous|Conflict"
    raisers += "|Malformed|NotFound|TooMany|SetupError"
    codes = set(re.findall(rf'\b(?:{raisers})\(\s*"(\w+)"', source))
    assert len(codes) > 150
    assert codes - SENTENCES.keys() == set()
