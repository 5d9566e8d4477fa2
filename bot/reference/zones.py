"""Finding a time zone from a place, an abbreviation, an offset or the zone's own name."""

import csv
import re
import sys
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from rapidfuzz import fuzz, process

from bot.reference.pages import FOLDER
from bot.reference.queries import folded

PLACES = FOLDER / "places.tsv"

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−–]) ?(\d{1,2})(?::?([0-5]\d)|[.,](5|75))?", re.IGNORECASE)
_FIXED = re.compile(r"Etc/GMT([-+]\d+)")
_NOISE = re.compile(r"^the |( standard| daylight| summer)? time( ?zone)?$")


class Place(NamedTuple):
    name: str
    where: str
    zone: str
    sure: bool  # if not, it is a nickname or a minor namesake: offered, but never assumed


class Found(NamedTuple):
    places: list[Place]  # the best first, and one for each zone
    zone: str | None = None  # if the text can mean only one
    namesakes: int = 0  # how many of the places have just that name, and do not only begin so


class _Index(NamedTuple):
    places: list[Place]  # the most peopled first
    names: list[str]  # theirs, folded
    zones: dict[str, str]  # by folded name


@cache
def _index() -> _Index:
    with PLACES.open(encoding="utf-8", newline="") as file:
        next(file)  # the credit
        places = [
            Place(name, sys.intern(where), sys.intern(zone), sure == "1")
            for name, where, zone, sure in csv.reader(file, delimiter="\t")
        ]
    zones = (zone for zone in sorted(available_timezones()) if "/" in zone and zone[:4] != "Etc/")
    return _Index(places, [folded(each.name) for each in places], {folded(z): z for z in zones})


def zone_name(zone: str) -> str:
    """The tz database writes UTC+2 as Etc/GMT-2."""
    fixed = _FIXED.fullmatch(zone)
    return f"UTC{-int(fixed[1]):+}" if fixed else zone


def local_time(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone))


def find_zone(text: str, now: float, limit: int) -> Found:
    if offset := _OFFSET.fullmatch(zone_name(text.strip()[:100])):
        return _at_offset(offset, now, limit)
    index, wanted = _index(), _NOISE.sub("", folded(text))
    if text.strip() and not wanted:
        return Found([])
    if zone := index.zones.get(wanted):
        return Found([Place(zone, "", zone, True)], zone)
    named = list(zip(index.names, index.places, strict=True))
    exact = [place for name, place in named if name == wanted]
    meant = [place for place in exact if place.sure]
    if not exact:  # such as "London, Canada"
        exact = [place for name, place in named if _is_qualified(wanted, name, place)]
        meant = exact
    begun = [place for name, place in named if name.startswith(wanted)]
    zones = (Place(z, "", z, True) for name, z in index.zones.items() if name.startswith(wanted))
    places = (
        _distinct(chain(meant, exact, (place for place in begun if place.sure)), limit)
        or _distinct(chain(zones, begun if len(wanted) > 4 else ()), limit)
        or (_misspelt(wanted, limit) if text.isascii() else [])
    )
    is_clear = len({place.zone for place in meant}) == 1
    return Found(places, meant[0].zone if is_clear else None, len(_distinct(exact, limit)))


def _is_qualified(wanted: str, name: str, place: Place) -> bool:
    rest = wanted.removeprefix(f"{name} ")
    return rest != wanted and set(rest.split()) <= set(folded(place.where).split())


def _distinct(places: Iterable[Place], limit: int) -> list[Place]:
    by_zone: dict[str, Place] = {}
    for place in places:
        if len(by_zone) == limit:
            break
        by_zone.setdefault(place.zone, place)
    return list(by_zone.values())


def _misspelt(wanted: str, limit: int) -> list[Place]:
    """A short word is near too many names for a guess to be worth making."""
    index = _index()
    if len(wanted) < 5:
        return []
    near = process.extract(wanted, index.names, scorer=fuzz.ratio, limit=50, score_cutoff=85)
    return _distinct((index.places[at] for _, _, at in near if index.places[at].sure), limit)


def _at_offset(match: re.Match[str], now: float, limit: int) -> Found:
    """The offset itself, if it is of whole hours, and the places that have it today."""
    sign, hours, minutes, fraction = match.groups()
    offset = timedelta(hours=float(f"{hours}.{fraction or 0}"), minutes=int(minutes or 0))
    offset = offset if sign == "+" else -offset
    whole, left_over = divmod(offset, timedelta(hours=1))
    fixed = []
    if not left_over and -12 <= whole <= 14:
        zone = f"Etc/GMT{-whole:+}" if whole else "UTC"
        fixed = [Place(zone_name(zone), "all year", zone, True)]

    zones = _index().zones.values()
    having = {zone for zone in zones if local_time(zone, now).utcoffset() == offset}
    towns = (each for each in _index().places if each.zone in having and not each.name.isupper())
    places = _distinct(chain(fixed, towns), limit)
    return Found(places, places[0].zone if fixed or len(places) == 1 else None)
