"""Requests that are small to send, and would be costly to read."""

import io
import json
import zipfile
from urllib.parse import urlencode

from scorekeeper.config import MAX_IMPORT_BYTES
from tests.support.sheets import as_ods, as_xlsx

ACCENTS = "a" + "\u0301" * 60_000 + "\u0316" * 60_000
_ROOM = MAX_IMPORT_BYTES - 1000
_IMPORTS = "/api/v1/imports"


def _export(part, item, count):
    start = '{"format":"scorekeeper","version":2,"name":null,"players":[],"sessions":[],'
    return f'{start}"{part}":[{",".join([item] * count)}]}}'.encode()


def _json(**body):
    return json.dumps(body, ensure_ascii=False).encode()


def _repacked(book, part, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as old, zipfile.ZipFile(packed, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return packed.getvalue()


def _xlsx(rows):
    book = as_xlsx(Scores=[["Ann", "Bo"], [1, 2]])
    ending = b"</sheetData>"
    return _repacked(
        book, "xl/worksheets/sheet1.xml", lambda old: old.replace(ending, rows + ending)
    )


def _ods_of_repeats():
    book = as_ods(Scores=[["Ann", "Bo"], [1, 2]])
    many = b'<table:table-row table:number-rows-repeated="99999999">'
    return _repacked(book, "content.xml", lambda old: old.replace(b"<table:table-row>", many))


# Each gives a path, a body and its type.
HEAVY = {
    "a million empty sessions": lambda: (_IMPORTS, _export("sessions", "{}", 10**6)),
    "32 MB of empty arrays": lambda: (_IMPORTS, _export("sessions", "[]", _ROOM // 3)),
    "32 MB of short texts": lambda: (_IMPORTS, _export("players", '"ab"', _ROOM // 5)),
    "32 MB of objects, as dense as is read": lambda: (
        _IMPORTS,
        _export("sessions", '{"aa":"bbbbb","cc":1234}', _ROOM // 25),
    ),
    "the same to sync": lambda: ("/sync", _export("commands", "{}", _ROOM // 3)),
    "a list of 30 MB to sync": lambda: ("/sync", _export("find", '"abcdefgh"', _ROOM // 12)),
    "accents as a name": lambda: (
        "/api/v1/matches",
        _json(game="cambio", players=["Ann", ACCENTS]),
    ),
    "accents to the referee": lambda: (
        "/api/v1/referee/cambio",
        _json(question="round", hands={ACCENTS: "nonsense", "Bo": 2}, caller="Bo"),
    ),
    "accents as a rank": lambda: (
        "/api/v1/referee/combo-buster",
        _json(play="3S", wild_as=ACCENTS),
    ),
    "accents as a heading": lambda: (_IMPORTS, f"Ann,{ACCENTS}\n1,2".encode(), "text/csv"),
    "accents as a score": lambda: (_IMPORTS, f"Ann,Bo\n1,2\n1,{ACCENTS}".encode(), "text/csv"),
    "accents as a date": lambda: (_IMPORTS, f"Date,Ann,Bo\n{ACCENTS},1,2".encode(), "text/csv"),
    "one row of commas": lambda: (_IMPORTS, b"," * _ROOM, "text/csv"),
    "one row of cells": lambda: (_IMPORTS, b"1," * (_ROOM // 2), "text/csv"),
    "sixteen million cells": lambda: (_IMPORTS, (b"1," * 199 + b"\n") * 80_000, "text/csv"),
    "empty lines": lambda: (_IMPORTS, b"\r" * _ROOM, "text/csv"),
    "no encoding": lambda: (_IMPORTS, bytes(range(128, 256)) * (_ROOM // 128), "text/csv"),
    "a form of millions of fields": lambda: (
        "/import",
        b"a=1&" * (_ROOM // 4),
        "application/x-www-form-urlencoded",
    ),
    "a form of escapes": lambda: (
        "/import",
        urlencode({"pasted": "," * (_ROOM // 3)}).encode(),
        "application/x-www-form-urlencoded",
    ),
    "a workbook that unpacks to 200 MB": lambda: (_IMPORTS, _xlsx(b" " * 200_000_000), "a/b"),
    "a workbook of a million cells": lambda: (_IMPORTS, _xlsx(b"<row><c/></row>" * 10**6), "a/b"),
    "a workbook's last row but one": lambda: (
        _IMPORTS,
        _xlsx(b'<row r="1048575"><c r="A1048575"><v>1</v></c></row>'),
        "a/b",
    ),
    "a row repeated a hundred million times": lambda: (_IMPORTS, _ods_of_repeats(), "a/b"),
}


def heavy(name):
    path, body, *kind = HEAVY[name]()
    return path, body, {"Content-Type": kind[0] if kind else "application/json"}
