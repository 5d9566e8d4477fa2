"""Gathering players and choosing how to play."""

from bot.film import credits, playing
from bot.film.model import Film, Options, Refusal, Seat
from bot.film.player import DAY, HOUR, Person, Player
from bot.film.posts import LobbyRecord
from engine import BadSetup, Game, chance, dealing
from engine.content import Content
from engine.packs import Library
from engine.terms import MAX_PLAYERS

_LONGEST_TIMER = 3 * 24 * 60


def open_lobby(
    guild: int, channel: int, host: Person, options: Options, library: Library, now: float
) -> Film:
    seats = [Seat(user=host.id, name=host.name)]
    film = Film(guild=guild, channel=channel, host=host.id, seats=seats, touched=now)
    film.options = options
    film.outdate_controls()
    _check(film, content_of(film, library))
    return film


def content_of(film: Film, library: Library) -> Content:
    """The cards that a game was started with, or that a lobby would be dealt."""
    return film.started.state.content if film.started else library.content(film.options.expansion)


def _check(film: Film, content: Content) -> None:
    dealing.check_setup(content, film.options.setup(tuple(seat.role for seat in film.seats)))


def obstacle(film: Film, content: Content) -> BadSetup | None:
    """Why the game cannot start as it stands, as may happen when people come and go."""
    try:
        _check(film, content)
    except BadSetup as reason:
        return reason
    return None


def require_lobby(film: Film) -> None:
    if film.status != "lobby":
        raise Refusal("That lobby has closed. `/film board` shows what is being played here.")


def may_host(film: Film, user: int, now: float) -> bool:
    """A host who has wandered off does not hold up those who are still seated."""
    return user == film.host or (user in film.users and now - film.host_seen > HOUR)


def may_close(film: Film, person: Person, now: float) -> bool:
    return person.moderator or may_host(film, person.id, now) or now - film.touched > DAY


def close(film: Film) -> None:
    film.status = "over"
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


def leave(film: Film, user: int, now: float) -> None:
    del film.seats[film.own_seat(user)]
    if film.host == user:
        film.host, film.host_seen = next(iter(film.users), None), now
    if not film.users:
        close(film)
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
    content = content_of(film, library)
    if role and role not in content.roles:
        raise Refusal("That role is not in this game any more.")
    seat.role = role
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
    """Raises `BadSetup` if that spoils the set-up. One that is spoilt can be mended in steps."""
    worked = obstacle(film, content_of(film, library)) is None
    film.options, film.dropped = Options.model_validate(film.options.model_dump() | changes), ()
    drop_missing_cards(film, library)
    if worked:
        _check(film, content_of(film, library))


def number_limits(content: Content) -> dict[str, tuple[int, int]]:
    """The least and the most for each option that is typed as a number."""
    timer = (1, _LONGEST_TIMER)
    return {**dealing.number_limits(content), "remind_minutes": timer, "pitch_minutes": timer}


def drop_missing_cards(film: Film, library: Library) -> bool:
    """Clear the choices that went with the expansion, or with a pack. Returns if there were any."""
    content, options, lost = content_of(film, library), film.options, list[str | int]()
    every_card = library.content(expansion=True).cards

    def is_kept(card: str) -> bool:
        if card not in content.cards:
            lost.append(every_card[card].title if card in every_card else card)
        return card in content.cards

    for seat in film.seats:
        seat.role = seat.role if seat.role and is_kept(seat.role) else None
    if options.company and not is_kept(options.company):
        options.company, options.level = None, 1
    options.scripts = tuple(filter(is_kept, options.scripts))
    if isinstance(options.equipment, tuple):
        options.equipment = tuple(filter(is_kept, options.equipment)) or None
    elif options.equipment and options.equipment > len(content.equipment):
        lost.append(options.equipment)
        options.equipment = None
    if lost:
        film.dropped = tuple(lost)
    return bool(lost)


def start(film: Film, library: Library, seed: str, by: int, now: float) -> None:
    _check(film, content_of(film, library))
    setup = film.options.setup(tuple(seat.role for seat in film.seats), _first_seat(film, seed))
    opening = Game.start(content_of(film, library), setup, seed)
    for seat in film.seats:
        if seat.user and not film.players.get(seat.user, Player()).has_played:
            seat.tips_seen = []
    film.repost(LobbyRecord())
    playing.begin(film, opening, by, now)


def rematch(old: Film, host: Person, library: Library, now: float) -> Film:
    """A lobby with the same options and computers. Nobody is seated without asking to be."""
    role = old.seats[old.own_seat(host.id)].role
    computers = [i for i in range(len(old.seats)) if credits.at_move(old, i, 0).owner is None]
    seats = [Seat(user=host.id, name=host.name, role=role), *(Seat() for _ in computers)]
    film = Film(guild=old.guild, channel=old.channel, host=host.id, seats=seats, touched=now)
    film.options = old.options.model_copy()
    film.outdate_controls()
    drop_missing_cards(film, library)
    return film
