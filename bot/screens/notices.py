"""The notices and reminders that keep a slow game moving. Once closed, each has no buttons."""

from bot.film import waiting
from bot.film.model import Film
from bot.film.posts import Notice, Reminder
from bot.screens.kit import Buttons, Choice, Screen
from bot.screens.words import lines, mention, person, plain, role_title, small, timestamp, who
from engine.terms import listed

_RESUME = Choice("Resume", "resume", style="success")
_STEP_IN = Choice("Step in", "seats", icon="🪑")


def notice_screen(film: Film, notice: Notice, now: float) -> Screen:
    name = who(film, notice.seat) if notice.user is None else person(film, notice.user)
    role = plain(role_title(film, notice.seat))
    if not notice.has_buttons:
        return Screen(_record(film, notice, name, role))
    seat, empty = str(notice.seat), film.paused == "empty"
    take = Choice("Take the seat", "join", seat, style="primary")
    called = " ".join(f"<@{user}>" for user in notice.ping)
    footnote = called
    match notice.topic:
        case "left":
            text, buttons = f"🪑 The seat of the {role} is free.", [take]
            footnote = "" if empty else "The computer plays it for now."
        case "offer":
            text = f"🪑 {called}, will you take over from {name} as the {role}?"
            lapses = timestamp(film.seats[notice.seat].offer_lapses)
            footnote = f"The offer lapses {lapses}, or when {name} next moves."
            buttons = [
                take,
                Choice("Decline", "decline", seat),
                Choice("Withdraw", "withdraw", seat),
            ]
        case "stand_in":
            text = (
                f"🪑 {name} is away. The computer does not play on with nobody at the table."
                if empty
                else f"🤖 The computer stands in for {name} until they return."
            )
            buttons = [Choice("I'm back", "join", seat)]
        case "end_vote":
            text = (
                f"🛑 {name} asks to end the game. That takes more than half of you; "
                "a player's move cancels it."
            )
            buttons = [Choice("Agree to end it", "agree", style="danger")]
        case "departed":
            text = f"🪑 The game is waiting for {name}, who has left the server."
            buttons = [_STEP_IN._replace(style="primary")]
        case "idle":
            text, buttons = f"{_record(film, notice, name, role)} It is saved.", [_RESUME]
        case _:
            text, buttons = _record(film, notice, name, role), [_RESUME]
    return Screen(lines(text, small(footnote)), Buttons(buttons))


def _record(film: Film, notice: Notice, name: str, role: str) -> str:
    """What happened, in words that stay true."""
    by = "A moderator" if notice.by is None else person(film, notice.by)
    helper = "Another player" if notice.by is None else by
    return {
        "left": f"🪑 {name} left the seat of the {role}.",
        "joined": f"🪑 {name} takes over as the {role}.",
        "offer": f"🪑 The offer of the {role}'s seat has closed.",
        "declined": f"🪑 The offer was declined, so {name} is still the {role}.",
        "stand_in": f"🪑 {name} stepped away.",
        "back": f"🪑 {name} is back.",
        "cover": f"🪑 {helper} plays this turn for {name}, without seeing their hand.",
        "end_vote": "🛑 The vote on ending the game has closed.",
        "departed": f"🪑 {name} has left the server.",
        "idle": "💤 After a week without a move, this game went quiet.",
        "paused": f"⏸️ {by} paused the game.",
        "resumed": f"▶️ {by} resumed the game.",
    }[notice.topic]


def reminder_screen(film: Film, reminder: Reminder, now: float) -> Screen:
    decision, title = film.game.state.decision, plain(film.game.state.film_title)
    if reminder.closed:
        return Screen(small(f"⏰ An earlier reminder from **{title}**."))
    task = "your turn"
    if decision:
        task = "your pitch" if decision.kind == "pitch" else "your decision"
    seats = [seat for seat in reminder.seats if seat in film.waits] or reminder.seats
    since = min((film.waits[seat].since for seat in seats if seat in film.waits), default=now)
    people = listed(mention(film, seat) for seat in seats)
    buttons = [
        Choice("Show the board", "board", icon="🎬", style="primary"),
        Choice("Snooze 4 hours", "snooze", "4", "💤"),
    ]
    if any(waiting.has_gone_silent(film, seat, now) for seat in seats):
        buttons.append(_STEP_IN)
    return Screen(
        f"⏰ {people}, **{title}** has been waiting for {task} since {timestamp(since)}.",
        Buttons(buttons),
    )
