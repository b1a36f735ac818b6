"""The choice of a preset, and the summary under it, in a form of house rules."""

from dataclasses import dataclass

from flask import request, url_for

from scorekeeper.engine.house_rules import HouseRules, nearest_preset
from scorekeeper.web.forms.rule_fields import field_values
from scorekeeper.web.game_pages import SomePages
from scorekeeper.web.views.view import View
from scorekeeper.wording.phrases import capital


@dataclass(frozen=True)
class Presets(View):
    template = "presets.html"
    values: dict[str, dict[str, str | bool]]
    """What each preset puts in the fields."""
    chosen: str
    shown: str
    """The preset that the fields were filled from. Only a script refills them for a new one."""
    summary: str
    summary_url: str
    has_summary: bool
    """False where the page itself places the summary."""


def presets(
    pages: SomePages, rules: HouseRules, is_as_typed: bool, is_new_match: bool = False
) -> Presets:
    """For fields that hold `rules`, or else what was just sent and refused."""
    game, describe = pages.game, pages.stakes if is_new_match else pages.summary
    nearest, _ = nearest_preset(game.presets, rules)
    sent = request.form.to_dict() if is_as_typed else {}
    return Presets(
        values={name: field_values(each) for name, each in game.presets.items()},
        chosen=sent.get("preset", nearest),
        shown=sent.get("shown_preset", nearest),
        summary="" if is_as_typed else capital(describe(rules)),
        summary_url=url_for("new_match.summary", game=game.key, stakes=is_new_match or None),
        has_summary=not is_new_match,
    )
