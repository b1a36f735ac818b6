import re

import pytest
import schemathesis
from hypothesis import settings
from openapi_spec_validator import validate
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.api import Api
from tests.support.evening import play_a_full_evening

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_the_document_is_valid_and_lists_every_route(sqlite_app):
    document = Api.of(sqlite_app).call("GET", "/openapi.json")
    validate(document)
    documented = {
        (method.upper(), path) for path, item in document["paths"].items() for method in item
    }
    assert documented == {
        (method, re.sub(r"<\w+:(\w+)>", r"{\1}", rule.rule.removeprefix("/api/v1")))
        for rule in sqlite_app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }


@pytest.fixture
def document(app):
    return schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)


@pytest.fixture
def evening(api):
    return play_a_full_evening(api)


schema = schemathesis.pytest.from_fixture("document")


@schema.parametrize()
@settings(max_examples=15)
def test_no_request_gives_a_500_or_an_undocumented_answer(case, evening):
    # Made-up ids would all stop at 404, so most requests go to real matches.
    given = case.path_parameters or {}
    turn = len(repr((given, case.body)))
    match = evening[turn % 3]
    real = {
        "match_id": match["id"],
        "group_id": match["group"],
        "watch_id": match["watch_url"][-22:],
        "number": 1,
        "player": "Bo",
    }
    if turn % 7:
        case.path_parameters = {name: real[name] for name in given}
    case.call_and_validate(checks=CHECKS)
