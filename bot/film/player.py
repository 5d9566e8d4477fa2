"""A person's own settings, which hold for all of their games."""

from datetime import datetime, time, timedelta
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel

MINUTE, HOUR, DAY = 60, 3600, 86400

Pings = Literal["all", "turns", "reminders", "none"]


class Person(NamedTuple):
    id: int
    name: str
    moderator: bool = False  # has Manage Messages here


class Player(BaseModel):
    timezone: str = "UTC"
    quiet: tuple[int, int] | None = None  # from one local hour until another
    pings: Pings = "all"
    text_board: bool = False
    has_played: bool = False

    def next_quiet(self, moment: float) -> tuple[float, float]:
        """The spell of quiet hours that holds this moment, or else the next one."""
        if self.quiet is None:
            return float("inf"), float("inf")
        zone, (start, end) = ZoneInfo(self.timezone), self.quiet
        day = datetime.fromtimestamp(moment, zone).date() - timedelta(days=1)
        while True:
            last_day = day + timedelta(days=end <= start)
            ends = datetime.combine(last_day, time(end), zone).timestamp()
            if ends > moment:
                return datetime.combine(day, time(start), zone).timestamp(), ends
            day += timedelta(days=1)

    def awake_from(self, moment: float) -> float:
        starts, ends = self.next_quiet(moment)
        return ends if starts <= moment else moment

    def is_quiet(self, moment: float) -> bool:
        return self.awake_from(moment) > moment

    def after_waking(self, moment: float, seconds: float) -> float:
        """When so many seconds will have passed, not counting quiet hours."""
        while True:
            starts, ends = self.next_quiet(moment)
            if moment + seconds <= starts:
                return moment + seconds
            seconds -= max(0, starts - moment)
            moment = ends
