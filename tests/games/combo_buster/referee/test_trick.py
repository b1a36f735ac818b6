import pytest

from scorekeeper.engine import Impossible
from scorekeeper.engine.combo_buster import Move, replay_trick


def replay(script, seats="ABCD", **options):
    """`A 8D!` is A going out on the eight of diamonds, and a lone `B` is a knock."""
    moves = [Move(s[0], s[2:].rstrip("!") or None, s.endswith("!")) for s in script.split(", ")]
    return replay_trick(list(seats), moves, **options)


@pytest.mark.parametrize(
    ("script", "turn", "winner", "leader"),
    [
        ("C 8D", "D", None, None),
        ("A 8D, B, C 9D, D, A 10D", "C", None, None),
        ("A 8D, B, C, D", None, "A", "A"),
        ("A 8D!, B, C", "D", None, None),
        ("A 8D!, B, C, D", None, "A", "B"),
        ("A 8D!, B 9D!, C, D", None, "B", "C"),
        ("A 8D, B, C, D 9D!, A", None, "D", "A"),
        ("A 8D, B, C, D, A 9D, A KD", None, "A", "A"),
        ("A 8D, B, C, D, A 9D!", None, "A", "B"),
        ("A 8D!, B 9D!, C 10D!", None, "C", None),
        ("A 5 5, B 9 9 9 9, C, D, A, B K K K K", None, "B", "B"),
    ],
)
def test_b11_b12_whose_turn_who_won_and_who_leads(script, turn, winner, leader):
    verdict = replay(script)
    assert (verdict.legal, verdict.at) == (True, None)
    assert (verdict.turn, verdict.winner, verdict.leader) == (turn, winner, leader)


@pytest.mark.parametrize(
    ("script", "at", "rule"),
    [
        ("A", 0, "B11"),
        ("A 8D, C 9D", 1, "B11"),
        ("A 8D, C 4 4 4 4", 1, "B11"),
        ("A 8D, B, C 9D, D, A 10D, B 4 4 4 4", 5, "B11"),
        ("A 8D, B 7D, C 6D", 1, "B6"),
        ("A 8D!, B 9D, C, D, A 10D", 4, "B11"),
        ("A 8D, B, C, D, A", 4, "B13"),
        ("A 8D, B, C, D, A 7D", 4, "B13"),
        ("A 8D, B, C, D, A 4 4 4 4", 4, "B13"),
        ("A 9 9 9 9, B, C, D, A 2H", 4, "B13"),
        ("A 8D!, B 9D!, C 10D!, D JD", 3, "B14"),
    ],
)
def test_the_first_illegal_move_is_found(script, at, rule):
    verdict = replay(script)
    assert (verdict.legal, verdict.at, verdict.rule) == (False, at, rule)


def test_b9_a_card_twice_is_a_mistake_and_not_a_verdict():
    with pytest.raises(Impossible, match="card_repeated"):
        replay("A 8D, B 9D, C 8D")


def test_b10_the_opening_lead_needs_the_three_of_clubs():
    assert replay("A 3C, B 4D", opening=True).legal
    assert replay("A 3D", opening=True).rule == "B10"


def test_a_trick_of_triples_depends_on_the_house_rule():
    assert replay("A 8 8 8, B 9 9 9").depends_on == ("triples",)
