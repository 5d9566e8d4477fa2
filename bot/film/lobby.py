"""Gathering players and choosing how to play."""

from bot.film import playing
from bot.film.model import Film, Options, Refusal, Seat
from bot.film.player import HOUR, Person, Player
from bot.film.posts import LobbyRecord
from engine import BadSetup, Game, chance
from engine.content import Content
from engine.dealing import check_setup
from engine.packs import Library
from engine.terms import MAX_PLAYERS


def open_lobby(
    guild: int, channel: int, host: Person, options: Options, library: Library, now: float
) -> Film:
    seats = [Seat(user=host.id, name=host.name)]
    film = Film(guild=guild, channel=channel, host=host.id, seats=seats, touched=now)
    film.options = options
    _check(film, library)
    return film


def content_of(film: Film, library: Library) -> Content:
    """The cards that a game was started with, or that a lobby would be dealt."""
    return film.started.state.content if film.started else library.content(film.options.expansion)


def _check(film: Film, library: Library) -> None:
    roles = tuple(seat.role for seat in film.seats)
    check_setup(content_of(film, library), film.options.setup(roles))


def require_lobby(film: Film) -> None:
    if film.status != "lobby":
        raise Refusal("That lobby has closed. `/film board` shows what is being played here.")


def require_host(film: Film, person: Person, now: float) -> None:
    """A host who has wandered off does not hold up those who are still seated."""
    require_lobby(film)
    wandered_off = now - film.touched > HOUR and film.seat_of(person.id) is not None
    if person.id != film.host and not wandered_off:
        raise Refusal(f"That is up to the host, <@{film.host}>.")
    film.host, film.touched = person.id, now
    film.refresh()


def _add(film: Film, seat: Seat) -> None:
    if len(film.seats) == MAX_PLAYERS:
        raise Refusal(f"All {MAX_PLAYERS} seats are taken. You are welcome to watch.")
    film.seats.append(seat)
    film.refresh()


def join(film: Film, person: Person) -> None:
    if film.seat_of(person.id) is not None:
        raise Refusal("You already have a seat.")
    if len(film.seats) == MAX_PLAYERS and len(film.users) < MAX_PLAYERS:
        set_computers(film, MAX_PLAYERS - len(film.users) - 1)
    _add(film, Seat(user=person.id, name=person.name))


def leave(film: Film, user: int) -> None:
    del film.seats[film.own_seat(user)]
    if film.host == user:
        film.host = next(iter(film.users), None)
    if not film.users:
        film.status = "over"
    film.refresh()


def set_computers(film: Film, count: int) -> None:
    film.seats = [seat for seat in film.seats if seat.user]
    for _ in range(count):
        _add(film, Seat())


def choose_role(film: Film, person: Person, role: str | None, library: Library) -> None:
    require_lobby(film)
    if film.seat_of(person.id) is None:
        join(film, person)
    seat = film.seats[film.own_seat(person.id)]
    if role and any(other.role == role for other in film.seats if other is not seat):
        raise Refusal("Someone else has that role.")
    seat.role = role
    _check(film, library)
    film.refresh()


def name_first(film: Film, user: int | None) -> None:
    """With nobody named, the first player is drawn at the start."""
    if user and user not in film.users:
        raise Refusal("They have left the lobby.")
    for seat in film.seats:
        seat.first = user is not None and seat.user == user


def _first_seat(film: Film, seed: str) -> int:
    named = [index for index, seat in enumerate(film.seats) if seat.first]
    return (named or chance.shuffled(range(len(film.seats)), f"{seed}/first"))[0]


def change_options(film: Film, library: Library, **changes: object) -> None:
    film.options = Options.model_validate(film.options.model_dump() | changes)
    if "expansion" in changes:
        _drop_missing_cards(film, library)
    _check(film, library)


def _drop_missing_cards(film: Film, library: Library) -> None:
    """Forget choices of cards that went with the expansion, or with a pack."""
    content, options = content_of(film, library), film.options
    for seat in film.seats:
        seat.role = seat.role if seat.role in content.roles else None
    if options.company not in content.companies:
        options.company, options.level = None, 1
    options.scripts = tuple(card for card in options.scripts if card in content.cards)
    try:
        check_setup(content, Options(equipment=options.equipment).setup((None,)))
    except BadSetup:
        options.equipment = None


def start(film: Film, library: Library, seed: str, by: int, now: float) -> None:
    _drop_missing_cards(film, library)
    setup = film.options.setup(tuple(seat.role for seat in film.seats), _first_seat(film, seed))
    opening = Game.start(content_of(film, library), setup, seed)
    for seat in film.seats:
        if seat.user and not film.players.get(seat.user, Player()).has_played:
            seat.tips_seen = []
    film.repost(LobbyRecord())
    playing.begin(film, opening, by, now)


def rematch(
    old: Film, by: Person, departed: frozenset[int], library: Library, seed: str, now: float
) -> Film:
    """The same table and options. Computers replace the absent."""
    old.own_seat(by.id)
    seats = [
        Seat(user=seat.user, name=seat.name, role=seat.role)
        if seat.user == by.id or not (seat.computer or seat.user in departed)
        else Seat(role=seat.role)
        for seat in old.seats
    ]
    film = Film(guild=old.guild, channel=old.channel, host=by.id, seats=seats, touched=now)
    film.options, film.players = old.options.model_copy(), old.players
    start(film, library, seed, by.id, now)
    return film
