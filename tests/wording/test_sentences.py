"""Every code that the source can give has a sentence, and every sentence has a code."""

import ast
import re
from itertools import product

from scorekeeper.games.cambio.rules.house_rules import STANDARD
from scorekeeper.games.cambio.rules.scoring import CALL_RULES
from scorekeeper.model.house_rules import declared
from scorekeeper.model.verdict import Problem
from scorekeeper.wording import Plural
from scorekeeper.wording.sentences import SENTENCES
from tests.support.programs import ROOT

MAKERS = {"note", "Note", "Problem", "cls", *(kind.__name__ for kind in Problem.__subclasses__())}
# What each placeholder can be, in a code that is put together from parts.
PARTS = {
    "rules.play": declared(STANDARD)["play"].allowed.labels,
    "rules.dealer": declared(STANDARD)["dealer"].allowed.labels,
    "score.call": CALL_RULES,
    "how": ("replaced", "burned"),
    "owner": ("own", "other"),
    "side": ("play", "table", "both"),
    "then": ("replace", "discard"),
    "penalty": ("official", "own", "other"),
    "power": ("peek_own", "peek_other", "blind_swap", "look_swap", "look_both_swap"),
}


class Module:
    def __init__(self, path):
        self.path, self.tree = path, ast.parse(path.read_text("utf-8"))
        self.parents = {c: node for node in ast.walk(self.tree) for c in ast.iter_child_nodes(node)}

    def calls(self, names):
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in names and node.args:
                yield node

    def texts(self, node):
        """Every string that an expression can be. One that cannot be followed fails the test."""
        match node:
            case ast.Constant(str(text)):
                return {text}
            case ast.IfExp(_, first, second):
                return self.texts(first) | self.texts(second)
            case ast.JoinedStr(pieces):
                return {"".join(each) for each in product(*map(self.texts, pieces))}
            case ast.FormattedValue(value):
                return set(PARTS.get(ast.unparse(value)) or self.texts(value))
            case ast.Dict(_, values):
                return set().union(*map(self.texts, values))
            case ast.Subscript(table):
                return self.texts(table)
            case ast.Call(ast.Attribute(table, "get"), [_, default]):
                return self.texts(table) | self.texts(default)
            case ast.Name(name):
                return set().union(*map(self.texts, self.sources(node, name)))
        raise AssertionError(f"{self.path}:{node.lineno}: spell out {ast.unparse(node)}")

    def sources(self, node, name):
        """What is assigned to a name, or passed for it, in the nearest scope that has it."""
        while node := self.parents.get(node):
            if isinstance(node, ast.FunctionDef):
                parameters = [each.arg for each in node.args.posonlyargs + node.args.args]
                if name in parameters:
                    return [call.args[parameters.index(name)] for call in self.calls({node.name})]
            if isinstance(node, ast.FunctionDef | ast.Module) and (found := assigned(node, name)):
                return found
        raise AssertionError(f"{self.path}: spell out {name}")


def assigned(scope, name):
    found = []
    for node in ast.walk(scope):
        if isinstance(node, ast.Assign):
            pairs = [(node.targets[0], node.value)]
        elif isinstance(node, ast.For | ast.comprehension):
            is_named = isinstance(node.iter, ast.Name) and isinstance(scope, ast.Module)
            rows = assigned_plainly(scope, node.iter.id) if is_named else [node.iter]
            pairs = [(node.target, row) for each in rows for row in getattr(each, "elts", ())]
        else:
            continue
        for target, value in pairs:
            places = zip(getattr(target, "elts", ()), getattr(value, "elts", ()), strict=False)
            found += [v for t, v in [(target, value), *places] if ast.unparse(t) == name]
    return found


def assigned_plainly(module, name):
    statements = [each for each in module.body if isinstance(each, ast.Assign)]
    return [each.value for each in statements if ast.unparse(each.targets[0]) == name]


def uses():
    """Each code, with the call that gives it."""
    for path in (ROOT / "scorekeeper").rglob("*.py"):
        module = Module(path)
        for call in module.calls(MAKERS | {"super().__init__"}):
            is_for_a_problem = ast.unparse(call.func) not in ("cls", "super().__init__")
            if is_for_a_problem or isinstance(call.args[0], ast.Constant):
                yield from ((code, call) for code in module.texts(call.args[0]))


def test_the_codes_and_the_sentences_are_the_same_set():
    assert {code for code, _ in uses()} ^ SENTENCES.keys() == set()


def test_every_sentence_is_given_the_values_that_it_names():
    lacking = {}
    for code, call in uses():
        given = {keyword.arg for keyword in call.keywords}
        wanted = set(re.findall(r"{(\w+)", repr(SENTENCES[code]).replace("{Word", "{word")))
        wanted |= {SENTENCES[code].by} if isinstance(SENTENCES[code], Plural) else set()
        if None not in given and wanted - given:
            lacking[code] = wanted - given
    assert lacking == {}
