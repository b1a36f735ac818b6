"""How templates are loaded."""

import re

from jinja2.ext import Extension

_INDENTATION = re.compile(r"^ +", re.MULTILINE)


class Unindented(Extension):
    """Strips a template's indentation before it is compiled, so that no phone downloads it.

    Values are inserted later, so users' text and the inline style and script stay as they are.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _INDENTATION.sub("", source)
