"""Chooses each request's language, and gives templates and scripts their words."""

from datetime import timedelta
from functools import lru_cache

from flask import Flask, Response, g, request
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from scorekeeper.web.kit.assets import assets
from scorekeeper.web.kit.context import accepted
from scorekeeper.wording import Plural, filled
from scorekeeper.wording.catalogues import code_for, language_for, offered
from scorekeeper.wording.language import ENGLISH, Language, speak, spoken

_COOKIE = "language"
_COOKIE_LIFE = timedelta(days=400)


def install(app: Flask) -> None:
    app.before_request(_choose)
    app.after_request(_remember)
    app.teardown_request(_stop_speaking)
    environment = app.jinja_env
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    environment.newstyle_gettext = True  # type: ignore[attr-defined]
    environment.globals.update(
        _=_gettext,
        gettext=_gettext,
        ngettext=_ngettext,
        spoken=spoken,
        languages=offered,
        lacks_language=lacks_language,
        script_words=lambda *scripts: _script_words(spoken(), scripts),
    )


def _choose() -> None:
    """The API takes no cookies."""
    is_page = not request.path.startswith("/api/")
    chosen = (request.args.get("lang", ""), request.cookies.get(_COOKIE, "")) if is_page else ()
    tags = (*filter(None, chosen), *accepted(request.headers.get("Accept-Language")))
    g.language_before = spoken()
    speak(next(filter(None, map(language_for, tags)), ENGLISH))


def _stop_speaking(_error: object) -> None:
    speak(g.get("language_before", spoken()))


def _remember(response: Response) -> Response:
    if response.mimetype in ("text/html", "application/json", "application/manifest+json"):
        response.headers["Content-Language"] = spoken().code
        response.headers.add("Vary", "Accept-Language")
    if "lang" in request.args and code_for(request.args["lang"]) == spoken().code:
        response.set_cookie(_COOKIE, spoken().code, _COOKIE_LIFE, samesite="Lax")
    return response


def lacks_language() -> bool:
    """Whether the address asks for a language that this phone could not fetch."""
    return "lang" in request.args and code_for(request.args["lang"]) not in (None, spoken().code)


def _gettext(english: str, /, **values: object) -> Markup:
    """A message in a template is HTML. Its values are escaped."""
    return Markup(filled(english, values, escape)) if values else _fixed(spoken(), english)


def _ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
    return Markup(filled(Plural(one, many, "num"), {**values, "num": count}, escape))


@lru_cache(maxsize=4096)
def _fixed(language: Language, english: str) -> Markup:
    return Markup(language.text(english))


def script_key(english: str) -> str:
    """`keyOf` in `static/js/kit.js`. The English itself would double what a page carries."""
    number = 0
    for character in english:
        number = (number * 31 + ord(character)) % 0xFFFFD
    return f"{number:x}"


@lru_cache(maxsize=256)
def _script_words(language: Language, scripts: tuple[str, ...]) -> Markup:
    """The translations for these scripts, for `kit.js`. Their English is in the scripts
    themselves.
    """
    if language is ENGLISH:
        return Markup()
    said = (each for name in scripts for each in assets().script_messages[f"js/{name}.js"])
    words = {script_key(each): language.text(each) for each in said}
    text = htmlsafe_json_dumps(words, ensure_ascii=False, separators=(",", ":"))
    return Markup("<meta id=words name=words content='{}'>").format(text)
