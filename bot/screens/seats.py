"""Who sits where, and the questions asked before a seat or a game is given up."""

from bot.film import ending, offers, seating, waiting
from bot.film.model import Film
from bot.screens.kit import BLUE, RED, Block, Buttons, Choice, PersonMenu, Screen
from bot.screens.words import lines, plain, raw_name, role_title, small, timestamp, who
from engine.terms import counted

_END_ALONE = Choice("End it alone…", "end_alone")


def seats_screen(film: Film, user: int, departed: frozenset[int], now: float) -> Screen:
    def status(index: int) -> str:
        seat = film.seats[index]
        if seat.user in departed:
            return " · has left the server"
        if seat.away:
            return " · away, with the computer standing in"
        wait = film.waits.get(index)
        return f" · awaited since {timestamp(wait.since)}" if wait else ""

    def role(index: int) -> str:
        """A computer is named after its role already."""
        return f" · {plain(role_title(film, index))}" if film.seats[index].name else ""

    def offer(index: int) -> str:
        seat = film.seats[index]
        return f" · on offer until {timestamp(seat.offer_lapses, 'f')}" if seat.offered_to else ""

    own = film.seat_of(user)
    table = (
        f"{index + 1}. {who(film, index)}{role(index)}{status(index)}{offer(index)}"
        for index in range(len(film.seats))
    )
    if own is None:
        free = [
            Choice(f"Play the {role_title(film, index)}", "join", str(index), style="primary")
            for index in (*offers.open_to(film, user, now), *seating.free_seats(film))
        ]
        return Screen("### Seats", lines(*table), Buttons(free), accent=BLUE)
    absent = [index for index in seating.absentees(film, departed, now) if index != own]
    return Screen(
        "### Seats",
        lines(*table),
        *(block for index in absent for block in _stepping_in(film, index, user)),
        "**Your seat**",
        Buttons(
            [
                Choice("I'm back", "join", style="success")
                if film.seats[own].away or film.user_for(own) != user
                else Choice("Let the computer stand in", "stand_in", str(own), "🤖"),
                Choice("Leave…", "leave"),
                Choice("Resume", "resume") if film.paused else Choice("Pause the game", "pause"),
                Choice("End the game…", "ask_end", style="danger"),
            ]
        ),
        PersonMenu("Hand your seat to…", "offer", str(own)),
        _withdrawal(film, own, user),
        small(None if absent else "You can step in for a player who has been silent for a day."),
        accent=BLUE,
    )


def _stepping_in(film: Film, index: int, user: int) -> list[Block | None]:
    name, seat = raw_name(film, index), str(index)
    buttons = []
    if index in film.waits:
        buttons.append(Choice(f"Play this turn for {name}", "cover", seat, style="primary"))
    if not film.seats[index].away:
        buttons.append(Choice(f"Computer stands in for {name}", "stand_in", seat, "🤖"))
    give = PersonMenu(f"Give {name}'s seat to…", "offer", seat)
    return [Buttons(buttons), give, _withdrawal(film, index, user)]


def _withdrawal(film: Film, index: int, user: int) -> Buttons | None:
    withdraw = Choice("Withdraw the offer", "withdraw", str(index))
    return Buttons([withdraw]) if offers.can_withdraw(film, index, user) else None


def _question(text: str, consequence: str, *answers: Choice) -> Screen:
    buttons = Buttons([*answers, Choice("Cancel", "close")])
    return Screen(lines(text, small(consequence)), buttons, accent=RED)


def _taking_over(film: Film, index: int, loses_vote: bool, now: float) -> str:
    """What happens as soon as the computer has this seat."""
    gone = frozenset([film.seats[index].user or 0] if loses_vote else [])
    if ending.is_carried(film, gone, now):
        return "That ends the game, since most of those who remain have asked to stop."
    if seating.would_move_at_once(film, index):
        return "The computer moves at once, and that cannot be undone."
    if all(seat.computer for other, seat in enumerate(film.seats) if other != index):
        return "With nobody at the table, the game pauses."
    return "The computer plays the seat from now on."


def leave_screen(film: Film, index: int, now: float) -> Screen:
    return _question(
        "🪑 Leave this game? Anyone can then take your seat, and your hand with it.",
        _taking_over(film, index, True, now),
        Choice("Leave the game", "leave", "sure", style="danger"),
    )


def stand_in_screen(film: Film, index: int, user: int, now: float) -> Screen:
    own = film.seats[index].user == user
    has_voted = film.seats[index].user in film.end_votes
    loses_vote = not (own or has_voted) and waiting.has_gone_silent(film, index, now)
    return _question(
        "🤖 Let the computer stand in until you are back?"
        if own
        else f"🤖 Let the computer stand in until {who(film, index)} is back?",
        _taking_over(film, index, loses_vote, now),
        Choice("Let it stand in", "stand_in", f"{index}.sure", style="danger"),
    )


def end_screen(missing: int, moderator: bool) -> Screen:
    question = "🛑 End this game for good? Pausing keeps it for later."
    if not missing:
        return _question(question, "It ends at once.", Choice("End it", "end", style="danger"))
    return _question(
        question,
        f"More than half of the people playing must agree: you, and {missing} more.",
        Choice("Vote to end it", "end", style="danger"),
        *([_END_ALONE] if moderator else []),
    )


def vote_screen(missing: int, again: bool, moderator: bool) -> Screen:
    return Screen(
        lines(
            "🛑 You have asked already." if again else "🛑 Your vote is counted.",
            f"It takes {counted(missing, 'more vote')}, with `/film end` or the button.",
        ),
        Buttons([_END_ALONE] if moderator else []),
    )


def end_alone_screen() -> Screen:
    return _question(
        "🛑 End this game for everyone, without their agreement?",
        "Manage Messages lets you. It cannot be undone.",
        Choice("End it for everyone", "end_alone", "sure", style="danger"),
    )
