import random
from itertools import combinations, permutations

import pytest

from scorekeeper.engine import Ambiguous, Card, Impossible
from scorekeeper.engine.combo_buster import house_rules, judge, lowest_answers
from scorekeeper.games.combo_buster.referee.beats import compare
from scorekeeper.games.combo_buster.referee.counter_plays import answers_to
from scorekeeper.games.combo_buster.referee.named_plays import (
    NamedPlay,
    as_laid,
    judge_named,
    top_ranks,
)
from scorekeeper.games.combo_buster.referee.play_names import play_reading
from scorekeeper.games.combo_buster.rules.plays import BOMBS, HEIGHT
from scorekeeper.model.cards import write_cards
from scorekeeper.wording import explain
from tests.support.combo import (
    DECK,
    WILD,
    brute_force_beats,
    brute_force_readings,
    plays_from_one_deck,
)

TRIPLES = house_rules(changes={"triples": True})


def beats(play, table):
    return judge(write_cards(play), write_cards(table), rules=TRIPLES).legal


def samples(count, times=1200):
    rng = random.Random(count)
    return [plays_from_one_deck(rng, count) for _ in range(times)]


def test_verdicts_agree_with_brute_force_in_any_card_order():
    for play, table in samples(2):
        expected = brute_force_beats(play, table)
        assert beats(play, table) == beats(play[::-1], sorted(table)) == expected, (play, table)


def test_beating_is_never_mutual():
    assert not any(beats(one, other) and beats(other, one) for one, other in samples(2))


def test_beating_is_transitive():
    orders = (order for plays in samples(3, 500) for order in permutations(plays))
    chains = [
        (high, low) for high, middle, low in orders if beats(high, middle) and beats(middle, low)
    ]
    assert len(chains) > 100
    assert all(beats(high, low) for high, low in chains)


def test_nothing_beats_itself():
    for (cards,) in samples(1, 300):
        with pytest.raises(Impossible, match="card_repeated"):
            beats(cards, cards)
        play = judge(write_cards(cards), rules=TRIPLES).play
        assert not compare(play, play, lambda: {("H", "H")}).legal


def test_leaving_suits_out_gives_the_same_verdict_or_a_question():
    rng, questions = random.Random(5), 0
    for play, table in samples(2):
        bare = [
            [c if c == WILD or rng.random() < 0.3 else Card(c.rank) for c in s]
            for s in (play, table)
        ]
        try:
            assert beats(*bare) == beats(play, table)
        except Ambiguous:
            questions += 1
    assert 0 < questions < 150


def test_b1_rank_comes_before_suit():
    assert judge("9S", "8H").legal
    assert not judge("8H", "9S").legal


def test_b1_a_suit_is_not_asked_for_where_the_deck_settles_it():
    assert judge("8H", "8").legal
    assert judge("8", "8S").legal
    assert not judge("8 8", "8H 8").legal
    with pytest.raises(Ambiguous) as question:
        judge("8", "8D")
    assert "best eight played" in explain(question.value)


def test_a_bare_three_is_never_the_wild():
    assert not judge("3", "4").legal
    with pytest.raises(Impossible, match="too_many_threes"):
        judge("3 3 3 3")


def test_b6_a_longer_run_does_not_follow():
    assert not judge("9 10 J Q", "4 5 6").legal


def test_b7_a_bomb_goes_on_a_pair():
    assert judge("4 4 4 4", "2 2").legal


def test_b10_a_bare_three_is_asked_about_when_it_opens():
    with pytest.raises(Ambiguous, match="which_three"):
        judge("3 4 5", opening=True)
    assert judge("3 3 3 3S", opening=True).legal


@pytest.mark.parametrize(
    ("play", "table", "ruling"),
    [
        ("9 9 9 9", "6 6 7 7 8 8", False),
        ("J J J J 3S", "5 5 6 6 7 7 8 8", True),
        ("5S 6S 3S", "5H 6H 7H", True),
        ("9 10 3S", "5 6 7", False),
        ("4 4 4 4", None, True),
    ],
)
def test_a_verdict_says_when_it_rests_on_a_ruling(play, table, ruling):
    assert judge(play, table).ruling == ruling


def test_the_reading_says_what_the_wild_is_and_which_card_is_top():
    assert play_reading(judge("5H 3S 7S").play).endswith("a six. Top card: the seven of spades.")


def test_named_plays_get_the_verdict_of_their_cards():
    judged = 0
    for sides in samples(2):
        verdict = judge(*map(write_cards, sides), rules=TRIPLES)
        if verdict.play.tier and verdict.table.tier:
            named = [
                NamedPlay(side.kind, side.top_rank, "W" if side.wild_on_top else side.top_card.suit)
                for side in (verdict.play, verdict.table)
            ]
            assert judge_named(*named).legal == verdict.legal
            judged += 1
    assert judged > 50


def test_every_listed_answer_beats_the_table():
    for (table,) in samples(1, 150):
        for answer in lowest_answers(write_cards(table), rules=TRIPLES):
            text = write_cards(answer.cards)
            assert judge(text, write_cards(table), rules=TRIPLES, wild_as=answer.wild_as).legal


@pytest.mark.parametrize("size", [1, 2])
def test_the_first_answer_has_the_lowest_rank_that_beats_it(size):
    plays = [cards for cards in combinations(DECK, size) if brute_force_readings(cards)]
    for table in plays:
        better = [p for p in plays if not set(p) & set(table) and brute_force_beats(p, table)]
        heights = [judge(write_cards(play)).play.height for play in better]
        first = lowest_answers(write_cards(table))[0]
        assert first.height == min(heights) if better else first.tier == 1


def test_nothing_beats_a_dragon_topped_by_the_wild():
    assert lowest_answers("3 4 5 6 7 8 9 10 J Q K 3S") == []


def test_every_named_bomb_has_its_answers_listed():
    named = [NamedPlay(kind, rank) for kind in BOMBS for rank in top_ranks(kind)]
    for bomb in named:
        answers = answers_to(as_laid(bomb), TRIPLES)
        assert answers
        assert all((a.tier, a.height) >= (bomb.kind.tier, HEIGHT[bomb.rank]) for a in answers)
