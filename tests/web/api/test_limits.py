import pytest

from scorekeeper.config import MAX_BODY_BYTES, MAX_IMPORT_BYTES, Limits
from tests.support.api import Api


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"\xff\xfe",
        b'{"a": NaN}',
        b"[" * 5000 + b"]" * 5000,
        b'{"game": "\\ud800"}',
        b"9" * 9000,
    ],
    ids=[
        "empty",
        "cut short",
        "not text",
        "NaN",
        "deeply nested",
        "half a character",
        "endless number",
    ],
)
def test_unreadable_json_is_a_400(api, body):
    assert api.call("POST", "/matches", None, 400, content=body)["code"] == "unreadable_json"


@pytest.mark.parametrize(
    "body", [[], 7, "text", {"game": "cambio", "players": ["A", "B"], "limit": 5}]
)
def test_json_of_the_wrong_shape_is_a_422(api, body):
    assert api.call("POST", "/matches", body, 422)["code"] == "invalid_field"


@pytest.mark.parametrize(
    ("path", "limit"), [("/matches", MAX_BODY_BYTES), ("/imports", MAX_IMPORT_BYTES)]
)
def test_a_body_is_judged_too_large_by_its_length_alone(api, path, limit):
    error = api.call(
        "POST", path, None, 413, content=b"{}", headers={"Content-Length": str(limit + 1)}
    )
    assert "too large" in error["message"]


def test_every_failure_has_the_one_shape(api):
    assert api.call("GET", "/nowhere", status=404).keys() == {"code", "message"}
    assert api.call("DELETE", "/matches", status=405).keys() == {"code", "message"}


def test_a_match_holds_more_than_a_thousand_rounds(api):
    (match,) = api.sheet("Ann,Bo\n" + "1,2\n" * 1100)["matches"]
    assert len(api.play(api.table(match, ended=False), 1, 2)["rounds"]) == 1101


def test_new_groups_are_limited_by_address_but_matches_in_a_group_are_not(new_app):
    app = new_app(limits=Limits(new_groups="2/hour"))
    api = Api.of(app)
    first, _ = api.start(), api.start()
    assert api.start(status=429)["code"] == api.sheet("A,B\n1,2", 429)["code"] == "too_many_groups"
    api.start(group=first["group"])
    Api.of(app, "127.0.0.2").start()


def test_wrong_links_are_limited_and_right_ones_still_work(new_app):
    api = Api.of(new_app(limits=Limits(wrong_links="2/hour")))
    match = api.start()
    assert [api.client.get(f"/m/{'x' * 22}").status_code for _ in range(3)] == [404, 404, 429]
    assert api.get(match) == match


def test_a_hostel_behind_one_address_trips_nothing(new_app):
    api = Api.of(new_app())
    assert len({api.start()["group"] for _ in range(100)}) == 100
    assert {api.client.get(f"/m/{'x' * 22}").status_code for _ in range(200)} == {404}
