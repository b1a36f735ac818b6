"""Which totals the cards left in the deck can make (C3)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

Stock = tuple[tuple[int, int], ...]
"""The cards left: pairs of a value and how many cards have it, lowest value first."""

# The search for hands that fit together is exponential under odd house values. Past this many
# steps the totals are accepted, so a possible round is never refused.
_SEARCH_STEPS = 2000


def span(stock: Stock) -> tuple[int, int]:
    """The sum of all negative cards, and the sum of all positive cards."""
    sums = [value * count for value, count in stock]
    return sum(part for part in sums if part < 0), sum(part for part in sums if part > 0)


@lru_cache(maxsize=512)
def _sums(stock: Stock) -> tuple[int, int]:
    """The sums that one card or more can make, as `(low, bits)`. Bit n stands for `low + n`."""
    low = span(stock)[0]
    no_cards, sums = 1 << -low, 0
    for value, count in stock:
        for _ in range(count):
            reached = sums | no_cards
            sums |= reached << value if value >= 0 else reached >> -value
    return low, sums


def can_make(stock: Stock, total: int) -> bool:
    low, sums = _sums(stock)
    return 0 <= total - low < sums.bit_length() and bool(sums >> (total - low) & 1)


def can_make_together(stock: Stock, negatives: Sequence[int]) -> bool:
    """Whether the stock can be shared out to make every one of these totals below zero."""
    steps = iter(range(_SEARCH_STEPS))

    def share(left: Stock, wanted: Sequence[int]) -> bool:
        if not wanted:
            return True
        if sum(wanted) < span(left)[0]:
            return False
        return any(
            next(steps, None) is None or share(rest, wanted[1:])
            for rest in _after_making(left, wanted[0])
        )

    return share(stock, negatives)


def _after_making(stock: Stock, total: int) -> Iterator[Stock]:
    """What is left of the stock after each way of making `total`."""
    if total == 0:
        yield stock
    elif can_make(stock, total):
        (value, count), others = stock[0], stock[1:]
        for used in range(count + 1 if value else 1):
            for rest in _after_making(others, total - used * value):
                yield ((value, count - used), *rest)
