"""From a file's bytes to rows of cells, whatever its encoding and separator."""

import codecs
import csv
import re
from itertools import islice

from charset_normalizer import from_bytes

from scorekeeper.engine.verdict import Impossible, Note, note
from scorekeeper.formats.sheets.cells import looks_like_score
from scorekeeper.imports.grids.grid import MAX_CELLS, MAX_ROWS, Grid, tidy_row, too_large

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SPREADSHEET_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF")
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
}
_TRIED_FIRST = ("cp1252", "mac_roman", "cp1250")
_FOREIGN_WORD = re.compile(r"[A-Za-z]*(?:[^\x00-\x7f][A-Za-z]*)+")
_PUNCTUATION = re.compile(r"[–—…€°º\xa0]|(?<=[A-Za-z])’(?=[A-Za-z])")
_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 100
_SAMPLE_BYTES = 64 * 1024
_MOST_SEPARATORS = 20_000


def decode(data: bytes, legacy: str | None = None) -> tuple[str, list[Note]]:
    """The text, and a note where its encoding was guessed. `legacy` is for what is not Unicode."""
    if legacy not in (None, *ENCODINGS):
        raise Impossible("bad_choice", field="encoding", name="encoding", choices=tuple(ENCODINGS))
    if data.startswith(_SPREADSHEET_FILES):
        raise Impossible("sheet_binary")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:200]:
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        text, notes = data.decode(encoding), []
    except UnicodeDecodeError:
        text, name = (data.decode(legacy, "replace"), "") if legacy else _decode_legacy(data)
        notes = [] if legacy else [note("sheet_encoding", encoding=name)]
    if "\0" in text:
        raise Impossible("sheet_binary")
    return text, notes


def _decode_legacy(data: bytes) -> tuple[str, str]:
    # A sheet has too few letters for statistics, so first try what spreadsheets usually write.
    for encoding in _TRIED_FIRST:
        start = data[:4000].decode(encoding, "replace")
        words = _FOREIGN_WORD.findall(_PUNCTUATION.sub(" ", start))
        if all(map(_is_latin_word, words)) and "�" not in (
            text := data.decode(encoding, "replace")
        ):
            return text, ENCODINGS[encoding]
    guess = from_bytes(data[:_SAMPLE_BYTES].rpartition(b"\n")[0] or data[:_SAMPLE_BYTES]).best()
    if guess is None:
        raise Impossible("sheet_binary")
    return data.decode(guess.encoding, "replace"), ENCODINGS.get(guess.encoding, guess.encoding)


def _is_latin_word(word: str) -> bool:
    plain = sum(letter.isascii() for letter in word)
    well_cased = word.istitle() or word.islower() or word.isupper()
    return word.isalpha() and well_cased and (len(word) == 1 or 3 * plain >= len(word))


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
    """With no rows of numbers to go by: spaces if those give some, or else the commonest mark."""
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
        raise Impossible("sheet_broken", row=rows[-1].number)  # it swallowed the rows below
    return Grid(rows, pads_dashes=pads_dashes)
