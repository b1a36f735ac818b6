"""Numbers and dates, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from decimal import Decimal

from scorekeeper.engine.verdict import Ambiguous, Unreadable

DATE_ORDERS = ("day_first", "month_first")

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣", "-"))
_PLAIN = re.compile(r"[+-]?[0-9]{1,9}")
_NUMBER = re.compile(r"[+-]?[0-9]{1,12}(?:[.,][0-9]{0,20})?(?:[eE][+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_SPACED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[ '’][0-9]{3}){1,2}")
_NUMERIC_DATE = re.compile(r"([0-9]{1,4}) ?([-./]) ?([0-9]{1,2}) ?\2 ?([0-9]{1,4})(?![0-9])")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_EXCEL_DAY_ZERO = date(1899, 12, 30)
_YEARS = range(1971, 2200)


def _normal(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(_DASHES).strip()
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1]
    elif plain.endswith("-"):
        plain = "-" + plain[:-1]
    plain = re.sub(r"^([+-]) +", r"\1", plain)
    return re.sub("[ '’]", "", plain) if _SPACED.fullmatch(plain) else plain


def looks_like_number(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) or _NUMBER.fullmatch(_normal(text)))


def is_dash(text: str) -> bool:
    """A mark for “nothing here”, or a rule drawn under the names."""
    return bool(text) and not text.translate(_DASHES).strip("-:=_ ")


def read_number(text: str) -> int:
    if _PLAIN.fullmatch(text):
        return int(text)
    plain = _normal(text)
    if _GROUPED.fullmatch(plain):
        raise Ambiguous("sheet_separator_unclear", text=text)
    if _NUMBER.fullmatch(plain):
        value = Decimal(plain.replace(",", "."))
        if value == value.to_integral_value() and abs(value) < 10**12:
            return int(value)
    raise Unreadable("sheet_not_a_score", text=text)


def date_order(texts: Iterable[str]) -> str | None:
    """Which comes first, if any of a column's dates gives it away."""
    for found in filter(None, map(_NUMERIC_DATE.search, texts)):
        if len(found[1]) <= 2 and max(int(found[1]), int(found[3])) > 12:
            return "day_first" if int(found[1]) > 12 else "month_first"
    return None


def read_date(text: str, order: str | None) -> date:
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    try:
        day = _date(plain, order)
    except ValueError as error:
        raise Unreadable("sheet_not_a_date", text=text) from error
    if day.year not in _YEARS:
        raise Unreadable("sheet_not_a_date", text=text)
    return day


def _date(text: str, order: str | None) -> date:
    if found := _NUMERIC_DATE.search(text):
        first, middle, last = int(found[1]), int(found[3]), int(found[4])
        if len(found[1]) == 4:
            return date(first, middle, last)
        # Dates with points have the day first wherever they are written.
        order = order or ("day_first" if found[2] == "." or first == middle else None)
        if order is None:
            raise Ambiguous("sheet_date_unclear", text=text)
        day, month = (first, middle) if order == "day_first" else (middle, first)
        return date(_full_year(last), month, day)
    if re.fullmatch(r"[0-9]{5}(?:[.,][0-9]+)?", text):
        return _EXCEL_DAY_ZERO + timedelta(days=int(text[:5]))
    if re.fullmatch(r"[0-9]{8}", text):
        return date.fromisoformat(text)
    (month,) = (number for number, name in enumerate(_MONTHS, start=1) if name in text)
    day, year = map(int, re.findall(r"(?<![0-9:])[0-9]{1,4}(?![0-9:])", text)[:2])
    return date(_full_year(year), month, day)


def _full_year(year: int) -> int:
    return year + 2000 if year < 100 else year
