"""From a file's bytes to rows of cells, whatever its encoding and separator."""

import csv
import math
import re
from itertools import islice

from charset_normalizer import from_bytes

from scorekeeper.engine.verdict import Impossible, Note, note
from scorekeeper.formats.sheets.cells import looks_like_score
from scorekeeper.imports.grids.grid import MAX_CELLS, MAX_ROWS, Grid, tidy_row, too_large

_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF")  # old Excel, and PDF
ENCODINGS = {
    "cp1252": "Windows, Western",
    "mac_roman": "Mac, Western",
    "cp1250": "Windows, Central European",
    "cp850": "DOS, Western",
    "cp1251": "Windows, Cyrillic",
    "cp1253": "Windows, Greek",
    "cp1254": "Windows, Turkish",
    "cp1257": "Windows, Baltic",
    "cp932": "Windows, Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Windows, Korean",
    "cp1255": "Windows, Hebrew",
    "cp1256": "Windows, Arabic",
    "cp874": "Windows, Thai",
}
_MARKED = ("utf_16", "utf_32")  # known by their first bytes
_UNMARKED = ("utf_16_le", "utf_16_be")
_USUAL = ("cp1252", "mac_roman")
_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 100
_MOST_SEPARATORS = 20_000


def decode(data: bytes, chosen: str | None = None) -> tuple[str, list[Note]]:
    """A file's text, with a note if its encoding was assumed.

    `chosen`, one of `ENCODINGS`, is for a file that is not Unicode. The library lists every
    reading that is possible, and the order here decides: a sheet has too few letters for
    statistics, which misread even UTF-8.
    """
    if chosen not in (None, *ENCODINGS):
        raise Impossible("bad_choice", field="encoding", name="encoding", choices=tuple(ENCODINGS))
    preferred = ["utf_8", *([chosen] if chosen else _USUAL)]
    possible = [*preferred, *_MARKED, *(() if chosen else _UNMARKED)]
    found = from_bytes(data, cp_isolation=possible, threshold=math.inf, preemptive_behaviour=False)
    readings = [reading for reading in found if "\0" not in str(reading)]
    if not readings or data.startswith(_OTHER_FILES):
        raise Impossible("sheet_binary")
    best = min(readings, key=lambda one: [e not in one.could_be_from_charset for e in preferred])
    if chosen or best.encoding not in ENCODINGS:
        return str(best), []
    return str(best), [note("sheet_encoding", encoding=ENCODINGS[best.encoding])]


def split_rows(text: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if text.count("\n") > MAX_ROWS:
        raise too_large()
    lines = text.split("\n")
    if declared := re.match(r'"?sep=([^\n"])"?', lines[0], re.IGNORECASE):
        return _split(lines[1:], declared[1])
    sample = list(islice((line[:2000] for line in lines if line.strip()), _SAMPLE_LINES))
    best = max(_SEPARATORS, key=lambda separator: _numbers_found(sample, separator))
    return _split(lines, best if _numbers_found(sample, best) else _fallback(sample))


def _fallback(sample: list[str]) -> str:
    """The separator to use when no mark splits the lines into numbers.

    That is a space if spaces do, and otherwise the commonest mark.
    """
    commonest = max(_SEPARATORS, key="".join(sample).count)
    is_in_every_line = all(commonest in line for line in sample)
    return " " if _numbers_found(sample, " ") and not is_in_every_line else commonest


def _numbers_found(lines: list[str], separator: str) -> int:
    counts = (
        sum(looks_like_score(cell.strip(' "')) for cell in line.split(separator)) for line in lines
    )
    return sum(count for count in counts if count > 1)


def _split(lines: list[str], separator: str) -> Grid:
    pads_dashes = separator not in " |" and any("-  " in line for line in lines)
    # Excel may end every line with thousands of empty cells.
    lines = [line.rstrip(separator) for line in lines]
    counts = [line.count(separator) for line in lines]
    if max(counts, default=0) > _MOST_SEPARATORS or sum(counts) > MAX_CELLS:
        raise too_large()
    rows, number = [], 0
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, start=1):
            row = tidy_row(number, cells)
            if row.cells and not row.cells[0].startswith("```"):
                rows.append(row)
    except csv.Error as error:
        raise Impossible("sheet_broken", row=number + 1) from error
    is_unclosed = sum(line.count('"') for line in lines) % 2
    if is_unclosed and rows and "\n" in rows[-1].cells[-1]:
        raise Impossible("sheet_broken", row=rows[-1].number)  # an open quote ate the rest
    return Grid(rows, pads_dashes=pads_dashes)
