"""The lobby, and the host's settings for it."""

from collections.abc import Mapping, Sequence

from bot.film import credits, lobby
from bot.film.model import Film, Options
from bot.film.player import HOUR, MINUTE
from bot.screens.kit import GOLD, GREY, Buttons, Choice, Form, Menu, Question, Screen, paged
from bot.screens.words import company_line, credited, lines, plain, small, who
from engine.content import Content
from engine.content.cards import Card
from engine.terms import MAX_PLAYERS, counted, listed
from engine.vocabulary.compound import sentences

_HARDNESS = ("", "a bit harder", "harder", "much harder")
CUSTOM_NUMBERS = {
    "budget": "Starting Budget",
    "schedule": "Starting Schedule",
    "quality_to_win": "Quality needed to win",
    "equipment": "Equipment cards",
}
_NUMBERS = CUSTOM_NUMBERS | {
    "remind_minutes": "Minutes before a reminder",
    "pitch_minutes": "Minutes to pitch an Idea",
}


def _duration(seconds: float) -> str:
    hours, rest = divmod(int(seconds), HOUR)
    return counted(int(seconds // MINUTE), "minute") if rest else counted(hours, "hour")


def _terms(options: Options, content: Content) -> str:
    equipment = options.equipment
    chosen = (*options.scripts, *(equipment if isinstance(equipment, tuple) else ()))
    custom = [
        f"{label} {value}"
        for field, label in CUSTOM_NUMBERS.items()
        if isinstance(value := getattr(options, field), int)
    ] + [plain(content.cards[card].title) for card in chosen if card in content.cards]
    told = (
        options.difficulty.capitalize(),
        "B-Movie expansion" if options.expansion else "Base game",
        f"{options.pace.capitalize()}, reminders after {_duration(options.remind_after)}",
        "" if options.planner else "No planner",
        f"Pitches within {_duration(options.pitch_limit)}" if options.pitch_minutes else "",
        "Privileges" if options.privileges else "",
        *custom,
    )
    return lines(small(" · ".join(filter(None, told))), _company(options, content))


def _company(options: Options, content: Content) -> str | None:
    if (company := content.companies.get(options.company or "")) is None:
        return None
    level = min(options.level, len(company.levels) or 1)
    return f"{company_line(company, level)} ({_HARDNESS[company.at_level(level).hardness]})"


def _warnings(film: Film, content: Content) -> str:
    dropped = (
        listed(
            counted(each, "Equipment card") if isinstance(each, int) else plain(each)
            for each in film.dropped
        )
        if film.dropped
        else ""
    )
    reason = lobby.obstacle(film, content)
    return lines(
        f"⚠️ No longer in this game, and so no longer chosen: {dropped}." if dropped else None,
        f"⚠️ The game cannot start like this. {plain(str(reason))}" if reason else None,
    )


def lobby_screen(film: Film, content: Content) -> Screen:
    def seat_line(index: int) -> str:
        seat, role = film.seats[index], content.roles.get(film.seats[index].role or "")
        person = who(film, index) if seat.user else "🤖 Computer"
        part = f"{role.icon} {plain(role.title)}" if role else "any role"
        return f"{index + 1}. {person} · {part}{' · host' if seat.user == film.host else ''}"

    options, computers = film.options, len(film.seats) - len(film.users)
    full = len(film.seats) == MAX_PLAYERS
    seated = [Choice(f"Free {s.name}'s seat", "free", str(s.user)) for s in film.seats if s.user]
    return Screen(
        lines(
            "## 🎬 Roll Camera!",
            "Make a film together: five Scenes, too little money, too little time. For one to six.",
        ),
        lines(*map(seat_line, range(len(film.seats)))),
        lines(_terms(options, content), _warnings(film, content)),
        Buttons(
            [
                Choice("Join", "join", style="primary"),
                Choice("Leave", "leave"),
                Choice("Start", "start", icon="🎬", style="success"),
            ]
        ),
        card_menu("role", film, content, 0),
        Menu(
            "Difficulty",
            [
                Choice(
                    level.capitalize(),
                    "set",
                    f"difficulty.{level}",
                    selected=level == options.difficulty,
                )
                for level in ("easy", "normal", "hard")
            ],
        ),
        _first_player_menu(film),
        Menu("Free a seat…", seated if len(seated) > 1 else []),
        Buttons(
            [
                _switch("B-Movie expansion", "expansion", options.expansion),
                Choice("Add a computer", "computers", str(computers + 1), "🤖", disabled=full),
                *([Choice("Remove one", "computers", str(computers - 1))] if computers else []),
                Choice("Settings", "settings", icon="⚙️"),
                Choice("Close lobby", "end"),
            ]
        ),
        small("New to it? `/tutorial` teaches the game in five minutes."),
        accent=GOLD,
    )


def _first_player_menu(film: Film) -> Menu:
    people = [
        Choice(f"First player: {seat.name}", "first", str(seat.user), selected=seat.first)
        for seat in film.seats
        if seat.user
    ]
    nobody = not any(seat.first for seat in film.seats)
    drawn = Choice("First player: random", "first", selected=nobody)
    return Menu("First player", [drawn, *people] if len(film.seats) > 1 else [])


def _switch(label: str, field: str, on: bool) -> Choice:
    return Choice(f"{label}: {'on' if on else 'off'}", "set", f"{field}.{not on}")


def card_menu(kind: str, film: Film, content: Content, page: int) -> Menu:
    options = film.options
    if kind == "role":
        title, choices = "Choose your role…", _roles(film, content)
    elif kind == "company":
        title, choices = "Production Company…", _companies(content)
    elif kind == "equipment":
        kit = options.equipment if isinstance(options.equipment, tuple) else ()
        title, choices = "Choose Equipment…", _ticked(content.equipment, "equipment", kit)
    else:
        parts: dict[str, Mapping[str, Card]] = {
            "top": content.tops,
            "middle": content.middles,
            "bottom": content.bottoms,
        }
        title = f"Choose the Script's {kind}…"
        choices = _ticked(parts[kind], "script", options.scripts)
    return paged(title, choices, page, "cards", f"{kind}.")


def _roles(film: Film, content: Content) -> list[Choice]:
    taken = {seat.role for seat in film.seats}
    free = [
        Choice(role.title, "role", role.id, role.icon, listed(a.title for a in role.actions))
        for role in content.roles.values()
        if role.id not in taken
    ]
    return [Choice("Any role", "role", "", "🎲"), *free]


def _companies(content: Content) -> list[Choice]:
    choices = [Choice("No Company", "company", ".1", "❌")]
    for company in content.companies.values():
        for number in range(1, (len(company.levels) or 1) + 1):
            level = company.at_level(number)
            title = f"{company.title} {number}" if company.levels else company.title
            label, rules = f"{title} · {_HARDNESS[level.hardness]}", sentences(level.ongoing())
            if number > 1 and (added := company.levels[number - 1].ongoing()):
                rules = f"Adds: {sentences(added)}"  # a menu would cut off what sets it apart
            choices.append(Choice(label, "company", f"{company.id}.{number}", company.icon, rules))
    return choices


def _ticked(cards: Mapping[str, Card], verb: str, chosen: tuple[str, ...]) -> list[Choice]:
    return [
        Choice(card.title, verb, key, "✅" if key in chosen else card.icon, card.text)
        for key, card in cards.items()
    ]


def settings_screen(film: Film, content: Content, refused: Sequence[str] = ()) -> Screen:
    """`refused` names the boxes of a form that could not be taken."""
    options, limits = film.options, lobby.number_limits(content)
    mistakes = (
        f"⚠️ **{_NUMBERS[field]}** was left as it was. It must be a whole number "
        f"from {limits[field][0]} to {limits[field][1]}, or empty for the usual value."
        for field in refused
    )
    other_pace = "live" if options.pace == "all-day" else "all-day"
    return Screen(
        "### Settings",
        lines(_terms(options, content), _warnings(film, content), *mistakes),
        Buttons(
            [
                Choice(f"Pace: {options.pace}", "set", f"pace.{other_pace}"),
                _switch("Planner", "planner", options.planner),
                _switch("Privileges", "privileges", options.privileges),
            ]
        ),
        small(
            "The planner works out how to shoot a Scene for you. "
            "Privileges prompt jokes, such as the Director's “ACTION!”. "
            "A Production Company changes the rules and makes the game harder."
        ),
        card_menu("company", film, content, 0),
        "**Custom difficulty**",
        *(card_menu(kind, film, content, 0) for kind in ("top", "middle", "bottom", "equipment")),
        Buttons(
            [
                Choice("Numbers…", "numbers_form", icon="🔢"),
                Choice("Timers…", "timers_form", icon="⏰"),
                Choice("Done", "close", style="primary"),
            ]
        ),
        accent=GOLD,
    )


def numbers_form(film: Film, content: Content) -> Form:
    board, players = content.board, len(film.seats)
    dials = getattr(board, film.options.difficulty)
    usual = {
        "budget": dials.budget[players - 1],
        "schedule": dials.schedule[players - 1],
        "quality_to_win": board.quality_to_win,
        **({"equipment": board.equipment} if content.equipment else {}),
    }
    questions = [_number(film, content, field, usual[field]) for field in usual]
    return Form("Custom difficulty", "numbers", "", questions)


def timers_form(film: Film, content: Content) -> Form:
    usual = Options(pace=film.options.pace)
    questions = [
        _number(film, content, "remind_minutes", usual.remind_after / MINUTE),
        _number(film, content, "pitch_minutes", usual.pitch_limit / MINUTE),
    ]
    return Form("Timers", "numbers", "", questions)


def _number(film: Film, content: Content, field: str, usual: float) -> Question:
    value, (least, most) = getattr(film.options, field), lobby.number_limits(content)[field]
    label = f"{_NUMBERS[field]} ({least} to {most})"
    return Question(
        field, label, 4, str(value) if isinstance(value, int) else "", f"Usually {usual:g}"
    )


def lobby_record(film: Film) -> Screen:
    if film.started is None:
        return Screen("🎬 This lobby was closed. `/film new` opens another.", accent=GREY)
    state = film.game.state
    cast = []
    for seat, role in enumerate(state.content.roles[each] for each in state.roles):
        credit = credits.at_move(film, seat, 0)
        part = "" if credit.owner is None else f" · {plain(role.title)}"  # a computer's name has it
        first = " · goes first" if state.players > 1 and seat == state.setup.first else ""
        cast.append(f"{role.icon} {credited(film, credit)}{part}{first}")
    return Screen(
        lines(f"## 🎬 {plain(state.film_title)}", *cast, _terms(film.options, state.content)),
        accent=GREY,
    )
