"""From a file's bytes to rows of cells, whatever its encoding and separator."""

import csv
import re
from itertools import islice

from scorekeeper.formats.sheets.cells import looks_like_score
from scorekeeper.imports.grids.grid import MAX_CELLS, MAX_ROWS, Grid, tidy_row, too_large
from scorekeeper.model.verdict import Ambiguous, Impossible
from scorekeeper.wording import Label

PASTED = "utf-8"
"""The encoding of text that was typed or pasted, and so needs no detecting."""
ENCODINGS = {
    "cp1252": Label("Windows, Western"),
    "mac_roman": Label("Mac, Western"),
    "cp1250": Label("Windows, Central European"),
    "cp850": Label("DOS, Western"),
    "cp1251": Label("Windows, Cyrillic"),
    "cp1253": Label("Windows, Greek"),
    "cp1254": Label("Windows, Turkish"),
    "cp1257": Label("Windows, Baltic"),
    "cp932": Label("Windows, Japanese"),
    "gb18030": Label("Simplified Chinese"),
    "cp950": Label("Traditional Chinese"),
    "cp949": Label("Windows, Korean"),
    "cp1255": Label("Windows, Hebrew"),
    "cp1256": Label("Windows, Arabic"),
    "cp874": Label("Windows, Thai"),
}
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh-hk zh-tw",
    "gb18030": "zh",
}
"""Who writes in which code page. Everybody else's is the Western one."""
_FOREIGN_WORD = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_FIRST_LETTERS = re.compile(rb"\A[A-Za-z]{2}")
"""Hidden from chardet, which would take a sheet that begins with BM or MZ for another format."""
_SEPARATORS = "\t;,|"
_COMMENT = re.compile(r"\s*(?:#+(?: *$| +[^\s\d,;|]|[^\W\d])|//)")
_SAMPLE_LINES = 100
_MOST_SEPARATORS = 20_000


def code_page_of(language: str | None) -> str:
    tag = (language or "").lower().replace("_", "-")
    spoken = (page for page, tags in _LANGUAGES.items() if {tag, tag[:2]} & set(tags.split()))
    return next(spoken, "cp1252")


def decode(data: bytes, chosen: str | None = None, language: str | None = None) -> str:
    """A file's text. A sheet has too few letters to go by, so a foreign code page is a question.

    `chosen` is `PASTED`, or one of `ENCODINGS` for a file that is not Unicode.
    """
    if chosen == PASTED:
        return data.decode(errors="replace")
    if chosen not in (None, *ENCODINGS):
        raise Impossible("bad_choice", field="encoding", name="encoding", choices=tuple(ENCODINGS))
    import chardet  # a phone fetches it last

    encoding = chardet.detect(
        _FIRST_LETTERS.sub(b"  ", data),
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=[*_UNICODE, *([chosen] if chosen else ENCODINGS)],
        no_match_encoding=chosen or "cp1252",
    )["encoding"]
    if encoding is None:
        raise Impossible("sheet_binary")
    text, own = data.decode(encoding, "replace"), code_page_of(language)
    if chosen or encoding in _UNICODE or text == (expected := data.decode(own, "replace")):
        return text
    first, second = map(_first_foreign_word, (expected, text))
    found = encoding.replace("-", "_")
    raise Ambiguous(
        "sheet_which_encoding", field="encoding", own=own, first=first, found=found, second=second
    )


def _first_foreign_word(text: str) -> str:
    word = _FOREIGN_WORD.search(text)
    return word[0] if word else ""


def split_rows(text: str) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    if text.count("\n") > MAX_ROWS:
        raise too_large()
    lines = text.split("\n")
    if declared := re.match(r'"?sep=([^\n"])"?', lines[0], re.IGNORECASE):
        return _split(lines[1:], declared[1])
    plain = (line[:2000] for line in lines if line.strip() and not _COMMENT.match(line))
    sample = list(islice(plain, _SAMPLE_LINES))
    best = max(_SEPARATORS, key=lambda separator: _numbers_found(sample, separator))
    separator = best if _numbers_found(sample, best) else _fallback(sample)
    pairs = zip(lines, [*lines[1:], ""], strict=True)
    return _split(["" if _is_comment(*pair, separator) else pair[0] for pair in pairs], separator)


def _is_comment(line: str, below: str, separator: str) -> bool:
    """`# Ann Bo`, just above `1 20 7`, is the row of names."""
    if not _COMMENT.match(line):
        return False
    own, others = (list(filter(None, each.split(separator))) for each in (line, below))
    is_header = len(own) == len(others) and not any(map(looks_like_score, own))
    return not (is_header and _numbers_found([below], separator))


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
