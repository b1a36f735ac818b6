"""Each phone reads the same match in its own language."""

import html
import re
from urllib.parse import urljoin, urlsplit

import pytest

from scorekeeper.engine import combo_buster
from scorekeeper.registry import GAMES
from scorekeeper.wording import explain
from tests.support import pseudo_language
from tests.support.pages import PlainBrowser

NAMES = ["Åå", "Öö", "Üü", "Éé", "Ññ"]
NOT_WORDS = re.compile(
    "|".join(game.title for game in GAMES.values())
    + r"|Scorekeeper|CSV|Excel|UTC|https?://\S+|\b(Ann|Bo|Cy)\b|--host"
)


def english_on(page):
    page = re.sub(
        r"<(script|style|svg class=.sprite).*?</(script|style|svg)>", "", page, flags=re.S
    )
    page = re.sub(r'<div class="chips" translate="no">.*?</div>', "", page, flags=re.S)
    spoken = re.findall(r'(?:aria-label|placeholder|data-queue|data-own)="([^"]*)"', page)
    text = html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *spoken]))
    return set(re.findall(r"\b[A-Za-z][a-z]+\b", NOT_WORDS.sub("", text)))


def test_no_page_that_links_lead_to_has_english_left_on_it(app, api, monkeypatch):
    pseudo_language.offer(monkeypatch)
    cambio = api.start(players=NAMES[:3], rules={"limit": 40})
    api.on(
        cambio, "POST", "/adjustments", {"player": NAMES[0], "points": 5, "reason": "peeked"}, 201
    )
    for hands in (("A 2", 9, "RK Q"), (9, 2, 45)):
        cambio = api.play(cambio, *hands, caller=NAMES[0])
    combo = api.start_combo(NAMES, group=cambio["group"])
    api.finish(combo, " ".join(NAMES[:4]), leftover="4C 9H")
    disputes = [
        "combo_buster&mode=type&table=667788&play=9+9+9+wild",
        "combo_buster&mode=type&table=9H",
        "combo_buster&mode=pick&table_kind=run&table_rank=9&play_kind=bomb&play_rank=9",
        "combo_buster&mode=trick&move=0:9H&move=1:",
        "combo_buster&mode=cards&table=9H&play=9S",
        *(f"cambio&question={each}" for each in ("power&card=J&action=peek_own", "draw", "call")),
        "cambio&question=round&hand=A&hand=9&caller=1",
    ]
    waiting = [cambio["url"], combo["url"], "/", "/nowhere", "/rules?q=b8", "/offline"]
    waiting += [f"/referee?game={each}" for each in disputes]
    seen, found, client = set(), {}, app.test_client()
    while waiting:
        address = urlsplit(waiting.pop(0))
        kind = address.path, re.sub(r"(seat|back|at|sort|rules|preset)=[^&]*&?", "", address.query)
        if kind in seen or re.search(r"export|licences|lang=", address.geturl()):
            continue
        seen.add(kind)
        asked = f"{address.path}?{address.query}"
        page = client.get(asked, headers={"Accept-Language": "ru"}, follow_redirects=True).text
        if words := english_on(page):
            found[asked] = words
        links = re.findall(r'<a [^>]*href="([^"#]+)', page)
        waiting += [urljoin(asked, html.unescape(link)) for link in links]
    assert len(seen) > 60
    assert not found, "\n".join(f"{address[:60]}: {words}" for address, words in found.items())


@pytest.mark.parametrize(
    ("accepted", "code"),
    [
        ("", "en"),
        ("nl", "nl"),
        ("pt-BR,en;q=0.8", "pt"),
        ("sv,de;q=0.5", "de"),
        ("sv", "en"),
        ("nl;q=0", "en"),
    ],
)
def test_the_phones_own_language_is_spoken_with_no_question(app, accepted, code):
    page = app.test_client().get("/", headers={"Accept-Language": accepted})
    assert f'<html lang="{code}"' in page.text


def test_a_choice_holds_for_this_phone_but_not_for_the_api(app):
    phone = app.test_client()
    assert 'dir="rtl"' in phone.get("/rules?lang=he").text
    assert '<html lang="he"' in phone.get("/", headers={"Accept-Language": "nl"}).text
    assert '<html lang="he"' in phone.get("/?lang=xx").text
    assert "There is nothing" in phone.get("/api/v1/matches/none").json["error"]["message"]


def test_one_board_is_drawn_in_each_phones_language(app, api):
    match = api.play(api.start(), 1, 9, 5)
    for code, words in [
        ("nl", "<b>Bo</b> deelt"),
        ("es", "<b>Bo</b> reparte"),
        ("en", "<b>Bo</b> deals"),
    ]:
        assert words in app.test_client().get(match["url"], headers={"Accept-Language": code}).text


@pytest.mark.parametrize(
    ("code", "typed", "cards"),
    [
        ("nl", "vier negens", "9999"),
        ("nl", "four nines", "9999"),
        ("nl", "paar achten met de joker", "8 wild"),
        ("de", "Vier Neunen", "9999"),
        ("de", "Straße 5 bis 9", "56789"),
        ("fr", "quatre neuf", "9999"),
        ("fr", "paire d’as", "A A"),
        ("fr", "suite de 5 à 9", "56789"),
        ("es", "cuatro nueves", "9999"),
        ("es", "escalera del 5 al 9", "56789"),
        ("es", "rey de corazones", "KH"),
        ("pt", "quatro noves", "9999"),
        ("pt", "três pares até o oito", "667788"),
    ],
)
def test_a_play_is_typed_in_words_and_only_the_sentences_change(app, code, typed, cards):
    def verdict(play, language):
        body, headers = {"play": play, "table": "4D"}, {"Accept-Language": language}
        return (
            app.test_client().post("/api/v1/referee/combo-buster", json=body, headers=headers).json
        )

    own, english = verdict(typed, code), verdict(cards, "en")
    assert (
        own["reason"]
        == explain(combo_buster.judge(cards, "4D"), language=code)
        != english["reason"]
    )
    for answer in (own, english):
        del answer["reason"], answer["play"]["reading"], answer["table"]["reading"]
    assert own == english


@pytest.mark.parametrize(
    ("code", "question", "rule"),
    [
        ("nl", "wie deelt?", "C11"),
        ("de", "Bomben", "B7"),
        ("ja", "誰が配る", "C11"),
        ("he", "מי מחלק", "C11"),
    ],
)
def test_the_rules_are_searched_in_the_readers_language(app, code, question, rule):
    page = app.test_client().get("/rules", query_string={"q": question, "lang": code}).text
    assert rule in re.findall(r'data-answer="(\w+)"', page)[:2]


def test_an_offered_reason_is_stored_as_a_code_and_a_sheet_is_the_same_in_every_language(app, api):
    match, phone = api.play(api.start(), 1, 9, 5), PlainBrowser(app)
    page = phone.get(f"{match['url']}/adjustments", lang="de")
    offered = re.search(r'data-fill="reason" value="([^"]+)"', page.text)[1]
    phone.post(f"{match['url']}/adjustments", player="p1", points="5", reason=offered)
    assert offered != "peeked"
    assert "peeked" in app.test_client().get(match["url"]).text
    sheet = phone.get(f"{match['url']}/export.csv").content
    assert sheet == app.test_client().get(f"{match['url']}/export.csv").data


def test_from_right_to_left_each_name_and_card_of_the_log_stands_apart(app, api):
    match = api.play(api.start(), "A 2", "10 J", "5")
    log = app.test_client().get(f"/m/{match['id']}/log?lang=he").text
    assert "\u2066Bo\u2069 \u206610\u2069 \u2066J\u2069" in log
