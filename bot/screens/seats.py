"""Who sits where, and the notices and reminders that keep a slow game moving."""

from bot.film import ending, seating, waiting
from bot.film.model import Film
from bot.film.posts import Notice, Reminder
from bot.screens.kit import BLUE, RED, Block, Buttons, Choice, PersonMenu, Screen
from bot.screens.words import lines, mention, plain, raw_name, small, timestamp, who
from engine.terms import listed

_SHOW = Choice("Show the board", "board", icon="🎬", style="primary")


def _role(film: Film, seat: int) -> str:
    state = film.game.state
    return state.title_of(state.roles[seat]).removeprefix("The ")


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
        return f" · {plain(_role(film, index))}" if film.seats[index].name else ""

    own = film.seat_of(user)
    table = (
        f"{index + 1}. {who(film, index)}{role(index)}{status(index)}"
        for index in range(len(film.seats))
    )
    if own is None:
        free = [
            Choice(f"Play the {_role(film, index)}", "join", str(index), style="primary")
            for index in seating.free_seats(film)
        ]
        return Screen("### Seats", lines(*table), Buttons(free), accent=BLUE)
    absent = [index for index in seating.absentees(film, departed, now) if index != own]
    return Screen(
        "### Seats",
        lines(*table),
        *(block for index in absent for block in _stepping_in(film, index)),
        "**Your seat**",
        Buttons(
            [
                Choice("I'm back", "join", style="success")
                if film.seats[own].away or film.user_for(own) != user
                else Choice("Let the computer stand in", "stand_in", str(own), "🤖"),
                Choice("Leave", "leave"),
                Choice("Resume", "resume") if film.paused else Choice("Pause the game", "pause"),
                Choice("End the game…", "ask_end", style="danger"),
            ]
        ),
        PersonMenu("Hand your seat to…", "offer", str(own)),
        small(None if absent else "You can step in for a player who has been silent for a day."),
        accent=BLUE,
    )


def end_screen() -> Screen:
    return Screen(
        lines(
            "🛑 End this game for good? Pausing keeps it for later.",
            small("In a game under way, more than half of the people playing must agree."),
        ),
        Buttons([Choice("End it", "end", style="danger"), Choice("Cancel", "close")]),
        accent=RED,
    )


def _stepping_in(film: Film, index: int) -> list[Block]:
    name, seat = raw_name(film, index), str(index)
    buttons = []
    if index in film.waits:
        buttons.append(Choice(f"Play this turn for {name}", "cover", seat, style="primary"))
    if not film.seats[index].away:
        buttons.append(Choice(f"Computer stands in for {name}", "stand_in", seat, "🤖"))
    return [Buttons(buttons), PersonMenu(f"Give {name}'s seat to…", "offer", seat)]


def notice_screen(film: Film, notice: Notice, now: float) -> Screen:
    index = notice.seat
    seat, person, role = film.seats[index], who(film, index), f"the {plain(_role(film, index))}"
    take = Choice("Take the seat", "join", str(index), style="primary")
    button: Choice | None
    match notice.topic:
        case "left" if film.paused == "empty":
            text, button = f"🪑 The seat of {role} is free.", None
        case "left":
            text, button = f"🪑 The seat of {role} is free. The computer plays it for now.", take
        case "joined":
            text, button = f"🪑 {person} takes over as {role}.", None
        case "offer":
            invitee = f"<@{seat.offered_to}>" if seat.offered_to else "Someone"
            text, button = f"🪑 {invitee}, will you take over from {person} as {role}?", take
        case "stand_in" if film.paused == "empty":
            text = f"🪑 {person} is away. The computer does not play on with nobody at the table."
            button = Choice("I'm back", "join", str(index))
        case "stand_in":
            text = f"🤖 The computer stands in for {person} until they return."
            button = Choice("I'm back", "join", str(index))
        case "back":
            text, button = f"🪑 {person} is back.", None
        case "cover":
            by = who(film, film.cover.by) if film.cover else "Another player"
            text, button = f"🪑 {by} plays this turn for {person}, without seeing their hand.", None
        case "end_vote":
            votes = ending.votes_needed(film, now)
            text = (
                f"🛑 {person} asks to end the game. That takes {votes} of you; a move cancels it."
            )
            button = Choice("Agree to end it", "agree", style="danger")
        case "departed":
            text = f"🪑 The game is waiting for {person}, who has left the server."
            button = Choice("Step in", "seats", icon="🪑", style="primary")
        case "idle":
            text = "💤 No move for a week, so this game has gone quiet. It is saved."
            button = Choice("Resume", "resume", style="success")
    called = "" if notice.topic == "offer" else " ".join(f"<@{user}>" for user in notice.ping)
    return Screen(lines(text, small(called)), Buttons([button] if button else []))


def reminder_screen(film: Film, reminder: Reminder, now: float) -> Screen:
    decision = film.game.state.decision
    task = "your turn"
    if decision:
        task = "your pitch" if decision.kind == "pitch" else "your decision"
    since = min((film.waits[s].since for s in reminder.seats if s in film.waits), default=now)
    people = listed(mention(film, seat) for seat in reminder.seats)
    buttons = [_SHOW, Choice("Snooze 4 hours", "snooze", "4", "💤")]
    if any(waiting.has_gone_silent(film, seat, now) for seat in reminder.seats):
        buttons.append(Choice("Step in", "seats", icon="🪑"))
    title = plain(film.game.state.film_title)
    return Screen(
        f"⏰ {people}, **{title}** has been waiting for {task} since {timestamp(since)}.",
        Buttons(buttons),
    )
