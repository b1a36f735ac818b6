"""Settings, limits, and where the files are."""

import ipaddress
import re
from dataclasses import dataclass, field
from pathlib import Path

from scorekeeper.model.verdict import SetupError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
RESOURCES = PACKAGE.parent if IN_CHECKOUT else PACKAGE

MAX_BODY_BYTES = 256 * 1024
MAX_IMPORT_BYTES = 32 * 1024 * 1024
BODY_SECONDS = 30
IMPORT_BODY_SECONDS = 300
IMPORT_PATHS = ("/api/v1/imports", "/import", "/sync")


def body_limit(path: str) -> int:
    return MAX_IMPORT_BYTES if path in IMPORT_PATHS else MAX_BODY_BYTES


@dataclass(frozen=True)
class Limits:
    """What one address may do in one process. A hostel shares an address, so these are generous."""

    new_groups: str = "120/minute;2000/day"
    wrong_links: str = "300/minute"
    streams_per_address: int = 2000
    streams: int = 15_000


@dataclass(frozen=True)
class Settings:
    database: str | None = None
    """SQLAlchemy's form. None is a SQLite file in the data folder."""
    host: str = "0.0.0.0"
    port: int = 8000
    workers: int = 1
    trust_proxy: str | None = None
    public_url: str | None = None
    rate_limit: bool = True
    limits: Limits = Limits()
    offline: bool = True
    """Whether phones are given the runtime."""
    backups: Path | None = None
    invite: str | None = field(default=None, repr=False)
    """The word that starting a group takes."""
    group_megabytes: float = 500

    def __post_init__(self) -> None:
        if self.public_url:
            if not re.fullmatch(r"https?://[^/\s?#]+/?", self.public_url):
                raise SetupError("bad_public_url", text=self.public_url)
            object.__setattr__(self, "public_url", self.public_url.rstrip("/"))
        if self.trust_proxy:
            object.__setattr__(self, "trust_proxy", _proxies(self.trust_proxy))


def _proxies(typed: str) -> str:
    """Checks the proxies' addresses and rewrites them for uvicorn, which ignores any other form."""
    parts, found = re.findall(r"[^,;\s]+", typed), []
    if "*" in parts:
        return "*"
    for part in parts:
        if part.lower() == "localhost":
            found += ["127.0.0.1", "::1"]
            continue
        try:
            found.append(str(ipaddress.ip_network(part.strip("[]"), strict=False)))
        except ValueError as error:
            raise SetupError("bad_proxy", text=part) from error
    return ",".join(found)
