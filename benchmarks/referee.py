"""Every dispute in both games, beside a plain reading of the rules."""

from multiprocessing import Pool

from tests.support import cambio_referee
from tests.support.combo_referee import CLASSES, dealt, disagreements

DISTINCT = list({tuple(sorted(dealt(kind) or ())): kind for kind in CLASSES}.values())


def against_every_play(table):
    found = [each for play in CLASSES for each in disagreements(table, play)]
    return len(found), [each for each in found if each]


def every_dispute(table):
    found = [cambio_referee.disagreement(*each) for each in cambio_referee.disputes(table)]
    return len(found), [each for each in found if each]


def _checked(what, check, cases):
    with Pool() as pool:
        results = pool.map(check, cases, chunksize=8)
    count, wrong = sum(n for n, _ in results), [each for _, found in results for each in found]
    text = f"{len(wrong)} wrong in {count:,}" + (f", such as {wrong[0]}" if wrong else "")
    yield f"verdicts and `depends_on`, for {what}", text, "none wrong", not wrong


def exhaustive():
    return _checked("every class of play", against_every_play, DISTINCT)


def cambio():
    return _checked("every Cambio dispute and mix of rules", every_dispute, cambio_referee.TABLES)
