"""Small pieces of wording that many screens use."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.film.model import Credit, Film
from engine import View
from engine.content.cards import Card, Company
from engine.crew import is_going_low
from engine.state import Table
from engine.terms import ICONS, RESOURCES, Resource, listed, signed
from engine.vocabulary.compound import sentences

NO_UNDO = "❗"

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^-|(?<=^\d)\.")
_LINKS_AND_PINGS = re.compile(r"(@|:(?=/)|\.(?=[^\W\d_]{2}))")


def one_line(text: str) -> str:
    """Text without control or direction characters. Joiners stay: emoji need them."""
    kept = (
        letter
        for letter in " ".join(text.split())
        if letter in "\u200c\u200d" or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip()


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Text that Discord will show as it is: no markdown, mention or link."""
    return _LINKS_AND_PINGS.sub("\\1\u200b", _MARKUP.sub(r"\\\g<0>", one_line(text)))


def clipped(text: str, limit: int) -> str:
    """Discord counts in UTF-16, where most emoji are two characters."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def small(text: str | None) -> str:
    return f"-# {text}" if text else ""


def timestamp(moment: float, style: str = "R") -> str:
    return f"<t:{int(moment)}:{style}>"


def raw_name(film: Film, seat: int) -> str:
    """A name for labels and pictures, where markdown means nothing."""
    return film.seats[seat].name or _computer_name(film, seat)


def _computer_name(film: Film, seat: int) -> str:
    return f"Computer {role_title(film, seat)}" if film.started else "Computer"


def role_title(film: Film, seat: int) -> str:
    state = film.game.state
    return state.title_of(state.roles[seat]).removeprefix("The ")


def who(film: Film, seat: int) -> str:
    """Whoever sits there now. What has already happened is told with `credited`."""
    return f"**{plain(raw_name(film, seat))}**"


def everyone(film: Film, seats: Iterable[int]) -> str:
    return listed(who(film, seat) for seat in seats)


def person(film: Film, user: int) -> str:
    return f"**{plain(raw_person(film, user))}**"


def raw_person(film: Film, user: int) -> str:
    """Someone who has, or once had, a seat."""
    if (seat := film.seat_of(user)) is not None:
        return raw_name(film, seat)
    return film.former.get(user, "A former player")


def credited(film: Film, credit: Credit) -> str:
    seat, owner, player = credit
    if owner is None:
        return f"**{plain(_computer_name(film, seat))}**"
    if player == owner:
        return person(film, owner)
    return f"{'🤖' if player is None else person(film, player)} for {person(film, owner)}"


def mention(film: Film, seat: int) -> str:
    """Whoever plays the seat now: a mention while they are awaited, and otherwise their name."""
    user, wait = film.user_for(seat), film.waits.get(seat)
    if film.seats[seat].away:
        return f"🤖 for {who(film, seat)}"
    if user and wait and not wait.departed:
        return f"<@{user}>"
    return person(film, user) if user else who(film, seat)


def card_line(card: Card, text: str = "") -> str:
    return f"{card.icon} **{plain(card.title)}** · {plain(text or card.text)}"


def company_line(company: Company, level: int) -> str:
    rules = sentences(company.at_level(level).ongoing())
    return card_line(company, f"Level {level}. {rules}" if company.levels else rules)


def going_low(view: View) -> str | None:
    """Without this, a crew that throws Quality away looks like a saboteur."""
    line = "📉 For now the crew is aiming for Quality 0: So Bad It's Great!"
    return line if is_going_low(view) else None


def shifts_text(shifts: Counter[Resource]) -> str:
    return ", ".join(signed(each, shifts[each]) for each in RESOURCES if shifts[each])


def dials(table: Table) -> str:
    values = {"budget": f"${table.budget}", "schedule": table.schedule, "quality": table.quality}
    return " · ".join(f"{ICONS[dial]} {value}" for dial, value in values.items())
