"""The lobby's controls."""

import secrets

from bot.film import lobby
from bot.film.model import Film, Refusal
from bot.handlers.request import Answer, Request, handler
from bot.screens import lobby as screens
from bot.screens.kit import Screen
from bot.screens.words import who
from engine.content import Content
from engine.dealing import script_kinds


def new_seed() -> str:
    return secrets.token_hex(16)


def _content(request: Request) -> Content:
    return lobby.content_of(request.film, request.library)


def _up_to_the_host(film: Film) -> Refusal:
    return Refusal(f"That is up to the host, {who(film, film.own_seat(film.host or 0))}.")


def _require_host(request: Request) -> None:
    lobby.require_lobby(request.film)
    if not lobby.may_host(request.film, request.person.id, request.now):
        raise _up_to_the_host(request.film)


def _take_charge(request: Request) -> None:
    """Whoever changes the lobby in its host's absence becomes the host."""
    _require_host(request)
    request.film.host = request.person.id
    request.film.refresh()


def close(request: Request) -> Answer:
    if not lobby.may_close(request.film, request.person, request.now):
        raise _up_to_the_host(request.film)
    lobby.close(request.film)
    return request.done("The lobby has been closed.")


def _change(request: Request, **changes: object) -> Answer:
    _take_charge(request)
    lobby.change_options(request.film, request.library, **changes)
    return settings(request) if request.origin == "private" else None


@handler("start")
def start(request: Request) -> Answer:
    if request.film.status == "playing":
        raise Refusal("The game has already started. `/film board` shows it.")
    _take_charge(request)
    if lobby.drop_missing_cards(request.film, request.library):
        return Screen("Some of the lobby's choices are no longer there. Check it, and start again.")
    lobby.start(request.film, request.library, new_seed(), request.person.id, request.now)
    return request.done("🎬 Rolling!")


@handler("role")
def role(request: Request) -> Answer:
    lobby.choose_role(request.film, request.person, request.arg or None, request.library)
    return None


@handler("computers")
def computers(request: Request) -> Answer:
    _take_charge(request)
    lobby.set_computers(request.film, int(request.arg))
    return None


@handler("first")
def first_player(request: Request) -> Answer:
    _take_charge(request)
    lobby.name_first(request.film, int(request.arg) if request.arg else None)
    return None


@handler("free")
def free_seat(request: Request) -> Answer:
    _take_charge(request)
    if int(request.arg) not in request.film.users:
        raise Refusal("They have left the lobby.")
    lobby.leave(request.film, int(request.arg), request.now)
    return None


@handler("settings")
def settings(request: Request) -> Answer:
    _require_host(request)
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
    _require_host(request)
    return screens.numbers_form(request.film, _content(request))


@handler("timers_form")
def timers_form(request: Request) -> Answer:
    _require_host(request)
    return screens.timers_form(request.film, _content(request))


@handler("numbers")
def numbers(request: Request) -> Answer:
    """A box that will not do is left as it was, and the others are kept."""
    film, limits = request.film, lobby.number_limits(_content(request))
    values: dict[str, int | None] = {}
    refused = []
    for field, typed in request.fields.items():
        text, (least, most) = typed.strip().removeprefix("$"), limits[field]
        if text and not (text.isdecimal() and least <= int(text) <= most):
            refused.append(field)
        elif text or not isinstance(getattr(film.options, field), tuple):
            values[field] = int(text) if text else None
    _change(request, **values)
    return screens.settings_screen(film, _content(request), refused)
