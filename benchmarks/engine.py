"""How long the engine takes over its largest plays."""

import timeit

from scorekeeper.engine.combo_buster import judge

LARGEST = [
    ("3D 4D 5D 6D 7D 8D 9D 10D JD QD KD 3S", "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"),
    ("3S 4D 5D 6D 7D 8D 9D 10D JD QD KD AD", "3H 4H 5H 6H 7H 8H 9H 10H JH QH KH AH"),
    ("9S 9C 10S 10C JS JC QS QC KS KC AS 3S", "9D 9H 10D 10H JD JH QD QH KD KH AD AH"),
    ("JS JC JD QS QC 3S KS KC KD AS AC AD", "4S 4C 4D 5S 5C 5D 6S 6C 6D 7S 7C 7D"),
]


def verdicts():
    def median_microseconds(sides):
        return sorted(timeit.repeat(lambda: judge(*sides), number=1000, repeat=7))[3] * 1000

    slowest = max(map(median_microseconds, LARGEST))
    yield (
        "a verdict on twelve cards a side, with the wild",
        f"{slowest:.0f} µs",
        "under 100 µs",
        slowest < 100,
    )
