"""Every class of play against every other, beside a brute-force reading of the rules."""

from multiprocessing import Pool

from tests.support.combo_referee import CLASSES, dealt, disagreements

DISTINCT = list({tuple(sorted(dealt(kind) or ())): kind for kind in CLASSES}.values())


def against_every_play(table):
    found = [each for play in CLASSES for each in disagreements(table, play)]
    return len(found), [each for each in found if each]


def exhaustive():
    with Pool() as pool:
        results = pool.map(against_every_play, DISTINCT, chunksize=8)
    count, wrong = sum(n for n, _ in results), [each for _, found in results for each in found]
    text = f"{len(wrong)} wrong in {count:,}" + (f", such as {wrong[0]}" if wrong else "")
    yield "verdicts and `depends_on`, for every class of play", text, "none wrong", not wrong
