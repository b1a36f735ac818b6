"""Templates lay out what their views declare, in lines that can be read."""

import ast
import re

import pytest
from jinja2 import meta, nodes

from scorekeeper.config import RESOURCES
from scorekeeper.games.cambio.web.board_parts import Book, PadState
from scorekeeper.games.combo_buster.web.board_parts import SeatsState
from scorekeeper.web.kit import script_data
from scorekeeper.web.kit.game_pages import GamePages, all_pages
from scorekeeper.web.site import create_site
from tests.support.programs import ROOT

LONGEST_LINE = 120
ARITHMETIC = (nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod, nodes.Slice)
LIST_BUILDERS = {
    "groupby",
    "list",
    "map",
    "max",
    "min",
    "reject",
    "select",
    "sort",
    "sum",
    "unique",
}
GIVEN_BY = {
    "View": set(),
    "Page": {"nav", "problem"},
    "match_page": {"nav", "problem", "match"},
    "period_page": {"nav", "problem", "group", "picker", "back_query"},
    "hearings.dispute_page": {"nav", "problem", "form", "fresh_url"},
}


@pytest.fixture(scope="module")
def jinja():
    return create_site().jinja_env


@pytest.fixture(scope="module")
def sources(jinja):
    return {name: jinja.loader.get_source(jinja, name)[0] for name in jinja.list_templates()}


def test_no_line_of_a_template_is_too_long_to_read(sources):
    too_long = [
        f"{name}:{number}"
        for name, source in sources.items()
        for number, line in enumerate(source.splitlines(), start=1)
        if len(line) > LONGEST_LINE
    ]
    assert too_long == []


def test_no_template_does_arithmetic_or_builds_a_list(jinja, sources):
    found = [
        f"{name}:{node.lineno}"
        for name, source in sources.items()
        for node in jinja.parse(source).find_all((*ARITHMETIC, nodes.Filter))
        if not isinstance(node, nodes.Filter) or node.name in LIST_BUILDERS
    ]
    assert found == []


def views():
    """Each view's template, with the names of the values that it is given."""
    for path in (ROOT / "scorekeeper").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            maker = ast.unparse(call.func) if isinstance(call, ast.Call) else None
            if maker in GIVEN_BY and isinstance(call.args[0], ast.Constant):
                yield call.args[0].value, {each.arg for each in call.keywords} | GIVEN_BY[maker]


def test_a_template_reads_only_the_values_of_its_view(jinja, sources):
    found = list(views())
    assert len(found) > 60
    for template, given in found:
        tree = jinja.parse(sources[template])
        own = {name.name for name in tree.find_all(nodes.Name) if name.ctx == "store"}
        own |= {macro.name for macro in tree.find_all(nodes.Macro)}
        own |= {name for line in tree.find_all(nodes.FromImport) for name in line.names}
        assert meta.find_undeclared_variables(tree) - own - given == set(), template


def test_indentation_is_stripped_from_a_template_but_not_from_its_values(jinja):
    template = jinja.from_string("<p>\n  <b>{{ text }}</b>\n</p>")
    assert template.render(text="Ann\n  Bo") == "<p>\n<b>Ann\n  Bo</b>\n</p>"


def test_a_games_pages_offer_nothing_that_the_interface_does_not_declare():
    declared = {*dir(GamePages), *GamePages.__annotations__}
    for pages in all_pages().values():
        assert {name for name in dir(pages) if not name.startswith("_")} <= declared


@pytest.mark.parametrize(
    ("interface", "shapes"),
    [
        ("Board", (script_data.BoardState, script_data.EntryState, PadState, SeatsState)),
        ("Book", (Book,)),
        ("Picture", (script_data.Picture,)),
        ("PictureSection", (script_data.PictureSection,)),
        ("Preview", (script_data.Preview,)),
        ("RulesSummary", (script_data.RulesSummary,)),
    ],
)
def test_python_and_the_scripts_give_a_shape_the_same_keys(interface, shapes):
    declarations = (RESOURCES / "static" / "js" / "types.d.ts").read_text("utf-8")
    body = re.search(rf"interface {interface} {{(.*?)\n}}", declarations, re.S)[1]
    in_python = {key for shape in shapes for key in shape.__annotations__}
    assert set(re.findall(r"^  (\w+)\??:", body, re.M)) == in_python
