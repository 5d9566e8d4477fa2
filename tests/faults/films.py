"""Films made without Discord, for filling a database."""

from bot.film import lobby, playing
from bot.film.model import Options
from bot.film.player import Person
from engine.packs import load_library


def lobby_of(guild, channel, users, now, **options):
    host, *guests = (Person(user, f"Player {seat}") for seat, user in enumerate(users, 1))
    film = lobby.open_lobby(guild, channel, host, Options(**options), load_library(), now)
    for guest in guests:
        lobby.join(film, guest)
    return film


def play_until(film, done, chance, now):
    """Start the game, and make random moves until `done(film)` or its end."""
    lobby.start(film, load_library(), str(chance.random()), film.host, now)
    while film.status == "playing" and not done(film):
        seat = film.game.deciders[0]
        move = chance.choice(film.game.legal_moves(seat))
        playing.play(film, seat, [move], film.user_for(seat), now)
    return film


def delivered(film):
    """As if all that it owes had been sent."""
    film.outbox, film.live.message, film.live.outdated = [], 1, False
    return film
