"""The lobby's controls."""

import secrets

from bot.film import lobby
from bot.film.model import Refusal
from bot.handlers.request import Answer, Request, handler
from bot.screens import lobby as screens
from bot.screens.kit import Screen
from engine.content import Content
from engine.dealing import script_kinds

_LONGEST_TIMER = 3 * 24 * 60


def new_seed() -> str:
    return secrets.token_hex(16)


def _content(request: Request) -> Content:
    return lobby.content_of(request.film, request.library)


def _change(request: Request, **changes: object) -> Answer:
    lobby.require_host(request.film, request.person, request.now)
    lobby.change_options(request.film, request.library, **changes)
    return settings(request) if request.origin == "private" else None


@handler("start")
def start(request: Request) -> Answer:
    if request.film.status == "playing":
        raise Refusal("The game has already started. `/film board` shows it.")
    lobby.require_host(request.film, request.person, request.now)
    lobby.start(request.film, request.library, new_seed(), request.person.id, request.now)
    return request.done("🎬 Rolling!")


@handler("role")
def role(request: Request) -> Answer:
    lobby.choose_role(request.film, request.person, request.arg or None, request.library)
    return None


@handler("computers")
def computers(request: Request) -> Answer:
    lobby.require_host(request.film, request.person, request.now)
    lobby.set_computers(request.film, int(request.arg))
    return None


@handler("first")
def first_player(request: Request) -> Answer:
    lobby.require_host(request.film, request.person, request.now)
    lobby.name_first(request.film, int(request.arg) if request.arg else None)
    return None


@handler("settings")
def settings(request: Request) -> Answer:
    lobby.require_host(request.film, request.person, request.now)
    return screens.settings_screen(request.film, _content(request))


@handler("cards")
def more_cards(request: Request) -> Answer:
    lobby.require_lobby(request.film)
    kind, page = request.arg.split(".")
    return Screen(screens.card_menu(kind, request.film, _content(request), int(page)))


@handler("set")
def set_option(request: Request) -> Answer:
    field, value = request.arg.split(".")
    return _change(request, **{field: value})


@handler("company")
def company(request: Request) -> Answer:
    card, level = request.arg.split(".")
    return _change(request, company=card or None, level=level)


@handler("script")
def script(request: Request) -> Answer:
    """Choosing a card replaces any other of its part. Choosing it again leaves it to chance."""
    chosen = request.film.options.scripts
    part = next((kind for kind in script_kinds(_content(request)) if request.arg in kind), [])
    others = tuple(card for card in chosen if card not in part)
    return _change(request, scripts=others if request.arg in chosen else (*others, request.arg))


@handler("equipment")
def equipment(request: Request) -> Answer:
    chosen = request.film.options.equipment
    cards = set(chosen if isinstance(chosen, tuple) else ()) ^ {request.arg}
    return _change(request, equipment=tuple(sorted(cards)) or None)


@handler("numbers_form")
def numbers_form(request: Request) -> Answer:
    lobby.require_host(request.film, request.person, request.now)
    return screens.numbers_form(request.film, _content(request))


@handler("timers_form")
def timers_form(request: Request) -> Answer:
    lobby.require_host(request.film, request.person, request.now)
    return screens.timers_form(request.film)


@handler("numbers")
def numbers(request: Request) -> Answer:
    values: dict[str, int | None] = {}
    for field, typed in request.fields.items():
        text = typed.strip().removeprefix("$")
        if text and not text.isdecimal():
            raise Refusal("Type whole numbers, or leave a box empty for the usual value.")
        if field.endswith("_minutes") and text and not 1 <= int(text) <= _LONGEST_TIMER:
            raise Refusal(f"A timer runs for 1 to {_LONGEST_TIMER} minutes.")
        if text or not isinstance(getattr(request.film.options, field), tuple):
            values[field] = int(text) if text else None
    return _change(request, **values)
