"""The period that a group's figures cover, in the viewer's time zone."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from scorekeeper.engine.verdict import Impossible
from scorekeeper.web.forms import PlainForm, TextField

CHOICES = {"all": "All time", "month": "30 days", "year": "This year"}


class PeriodForm(PlainForm):
    period = TextField(default="all")
    first = TextField()
    last = TextField()
    zone = TextField()

    @property
    def query(self) -> str:
        """This period, for the links that keep it."""
        return urlencode({field.name: field.data for field in self if field.data != field.default})

    def bounds(self, now: float) -> tuple[int | None, int | None]:
        """From its first millisecond up to, but not including, the second."""
        zone = self._zone()
        today = datetime.fromtimestamp(now, zone).date()
        first = {"month": today - timedelta(days=29), "year": date(today.year, 1, 1)}.get(
            self.period.data
        )
        last = None
        if self.period.data == "dates":
            first, last = _day(self.first.data), _day(self.last.data)
        if first and last and last < first:
            raise Impossible("period_backwards", field="last")

        def midnight(day: date) -> int:
            return int(datetime.combine(day, time(), zone).timestamp() * 1000)

        start = midnight(first) if first else None
        end = midnight(last + timedelta(days=1)) if last else None
        return start, end

    def _zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.zone.data)
        except (KeyError, ValueError, OSError):
            return UTC


def _day(typed: str) -> date | None:
    if not typed.strip():
        return None
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError as error:
        raise Impossible("bad_date", text=typed) from error
    if not 1970 < day.year < 9999:
        raise Impossible("bad_date", text=typed)
    return day
