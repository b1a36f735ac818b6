import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.web.kit.assets import assets
from tests.support.api import Api
from tests.support.evening import play_a_full_evening
from tests.support.pages import PlainBrowser

OUR_SCRIPT = f"<script>{assets().thumb_script}</script>"


def pages_of(match):
    own = ["", "/players", "/rules", "/log", "/share", "/join", "/rounds", "/rounds/1"]
    shared = ["/history", "/settings", "/sessions/1", "/players/p1", "/new/cambio", "/import"]
    return [
        *(f"/m/{match['id']}{end}" for end in own),
        *(f"/g/{match['group']}{end}" for end in shared),
        match["watch_url"] + "/big",
        "/",
    ]


@pytest.mark.parametrize("game", ["cambio", "combo_buster"])
def test_a_name_stays_text_and_no_page_has_inline_script_or_another_host(api, visitor, game):
    name = "\"'><img/src=x>{{7*7}}"
    match = api.start([name, "Bo", "Cy", "Di"], game)
    api.play(match, 1, 9, 5, 5, caller=name) if game == "cambio" else api.finish(
        match, f"{name} Bo Cy"
    )
    for path in [*pages_of(match), "/rules", "/referee"]:
        page = visitor.get(path)
        assert "<img/src" not in page.text
        assert not re.search(
            r"<script(?![^>]* src=)| style=| on\w+=|(src|href)=\"(https?:)?//",
            page.text.replace(OUR_SCRIPT, ""),
        )
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")
        assert page.headers["Referrer-Policy"] == "no-referrer"


def test_a_static_file_may_run_nothing_and_a_missing_one_is_a_page(visitor):
    folder = f"/static/{assets().release}"
    icon = visitor.get(f"{folder}/icons/icon.svg")
    assert icon.headers["Content-Security-Policy"] == "default-src 'none'"
    assert icon.headers["X-Content-Type-Options"] == "nosniff"
    missing = visitor.get(f"{folder}/nothing.js", 404)
    assert missing.headers["X-Frame-Options"] == "DENY"


def test_the_cookie_is_flagged_and_secure_only_over_https(visitor):
    cookie = visitor.get("/new/cambio").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
    assert "Secure" not in cookie


def test_an_error_page_is_friendly_and_the_log_holds_no_id(new_app, monkeypatch, caplog):
    app = new_app()
    match = Api.of(app).start()
    monkeypatch.setattr("scorekeeper.services.writing.read_log", lambda *_: 1 / 0)
    assert "Something went wrong on our side" in PlainBrowser(app).read(
        f"/m/{match['id']}/log", 500
    )
    assert "/m/<match_id>/log" in caplog.text
    assert match["id"] not in caplog.text


def test_the_share_code_works_from_another_device_when_the_host_uses_localhost(
    new_app, monkeypatch
):
    monkeypatch.setattr("scorekeeper.network.lan_addresses", lambda: ["192.0.2.7"])
    app = new_app(port=8123)
    match = Api.of(app).start()
    page = PlainBrowser(app).get(f"http://localhost:8123/m/{match['id']}/share")
    assert f'value="http://192.0.2.7:8123/g/{match["group"]}"' in page.text


FIELDS = (
    "action player other name start round version seen cards total caller given order leftover page"
)
FIELDS += (
    " mode play table move seat pick lay who flip rules preset game question hand zone period first"
)
FIELDS += " table_kind table_rank table_suit wild_as kept group limit values_A book card top since"
VALUES = [
    "",
    "p1",
    "p2",
    "p9",
    "1",
    "2",
    "-1",
    "9" * 12,
    "A 2",
    "3S",
    "0:8D",
    "9:X",
    "\0",
    "{}",
    "[]",
    "../..",
]
VALUES += [
    "join",
    "swap",
    "skip",
    "leave",
    "start",
    "rename",
    "merge",
    "dates",
    "0001-01-01",
    "trick",
    "bombs",
]
VALUES += ["cambio", "round", "call", "four-4", "limit", "play", '{"limit":[]}', "Ann", "😀"]


@pytest.fixture
def evening(api):
    return play_a_full_evening(api)


@settings(max_examples=400)
@given(st.randoms(use_true_random=False))
def test_no_form_gives_a_500(visitor, evening, random):
    match = random.choice(evening)
    actions = ["/hands", "/preview", "/undo", "/end", "/rounds/1/delete", "/rounds/" + "9" * 30]
    others = ["/import", "/rules", "/new/cambio/summary", *["/referee"] * 8]
    path = random.choice([*pages_of(match), *(match["url"] + end for end in actions), *others])
    names = random.sample(FIELDS.split(), 15)
    fields = {name: random.choices(VALUES, k=random.randint(1, 3)) for name in names}
    assert visitor.client.get(path, params=fields).status_code < 500
    fields["csrf_token"] = visitor.get("/csrf-token").json()["token"]
    assert visitor.client.post(path, data=fields).status_code < 500
