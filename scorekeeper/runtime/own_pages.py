"""Which addresses are Scorekeeper's. A static site may share its path with other people's pages."""

import re

from scorekeeper.web.site import create_site

_ONLY_ON_A_PHONE = r"waiting(/[^.]+)?"


def pattern() -> str:
    """A regular expression for a page's path as seen from Home, for Python or JavaScript."""
    rules = [rule for rule in create_site().url_map.iter_rules() if "files." not in rule.endpoint]
    paths = {re.sub("<[^>]+>", "[^/]+", rule.rule[1:].replace(".", r"\.")) for rule in rules}
    return f"^({'|'.join([*sorted(paths), _ONLY_ON_A_PHONE])})$"
