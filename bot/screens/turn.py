"""The turn message, and the record that it leaves behind. Both are public, so they see no hand."""

from zlib import crc32

from bot.film import credits
from bot.film.model import Film
from bot.film.posts import TurnRecord
from bot.film.tips import TIPS
from bot.screens import forecasts, meeting, pictures, story
from bot.screens.controls import controls
from bot.screens.kit import Block, Buttons, Choice, Screen
from bot.screens.moves import ends_undo, summary
from bot.screens.words import (
    card_line,
    company_line,
    credited,
    dials,
    everyone,
    going_low,
    lines,
    mention,
    plain,
    raw_name,
    small,
    who,
)
from engine import Event, Game, View, parse_move
from engine.foresight import Foresight
from engine.rules.scoring import endings, yet_to_act
from engine.terms import icons, listed, name
from engine.vocabulary.compound import sentences

_PAUSED = {
    "asked": "Paused. Nobody is reminded until someone resumes it.",
    "idle": "Paused after a quiet week. Nothing has been lost.",
    "empty": "Paused, as only computers are left at the table. Take a seat to carry on.",
}


def turn_screen(film: Film, menu: str = "") -> Screen:
    """It has no accent, whose frame would take an eighth of a phone's width from the board."""
    view, turns = film.game.view(), story.beats(film)
    latest = [event for event, _ in turns[film.turn][-1] if event.kind != "roll"]
    in_words = any(film.player_for(seat).text_board for seat in view.deciders) and film.can_attach
    return Screen(
        _heading(film, view),
        lines(None if view.used else story.catch_up(film, turns), _note(film)),
        pictures.board(view, latest),
        pictures.board_in_words(view) if in_words else None,
        _in_play(view, turns[film.turn]),
        _so_far(film, view, turns[film.turn]),
        _asides(film, view, latest),
        *(_paused(film) if film.paused else _next_step(film, view, menu)),
    )


def _so_far(film: Film, view: View, turn: list[story.Beat]) -> str:
    """The roll and the new Problem are shown in full elsewhere. Only what they set off is told."""
    opening = [each for each in turn[0] if each.event.kind not in ("roll", "problem")]
    speaker = credits.at_present(film, view.active)
    told = story.turn_lines(film, [opening, *turn[1:]], speaker, 1 if view.meeting else 5)
    return lines(*(f"- {line}" for line in told))


def _heading(film: Film, view: View) -> str:
    seat, role = view.active, view.content.roles[view.roles[view.active]]
    covered = f" for {who(film, seat)}" if film.user_for(seat) != film.seats[seat].user else ""
    scored = endings(view)[0].quality
    forecast = f" → {scored} with the Script" if scored != view.quality else ""
    return lines(
        f"### {role.icon} Turn {view.turn} · {mention(film, seat)}{covered}",
        small(f"{plain(role.title)} · {dials(view)}{forecast}"),
    )


def _note(film: Film) -> str | None:
    return film.note and f"📝 {who(film, film.note.seat)}: “{plain(film.note.text)}”"


def _in_play(view: View, turn: list[story.Beat]) -> str:
    drawn = (event for event in story.events_of(turn) if event.kind == "problem" and event.reveals)
    new = {card for event in drawn for card in event.cards}
    problems = (
        f"🆕 {card_line(problem)}"
        if problem.id in new
        else card_line(problem, sentences(problem.ongoing()))
        for problem in (view.content.problems[card] for card in view.problems if card)
    )
    lasting = (
        small(f"🔁 {plain(view.title_of(each.source))}: {plain(each.effect.text())}")
        for each in view.lasting
    )
    company = view.content.companies.get(view.setup.company or "")
    return lines(
        *problems, *lasting, small(company_line(company, view.setup.level)) if company else ""
    )


def _asides(film: Film, view: View, latest: list[Event]) -> str:
    hands_up = [index for index, seat in enumerate(film.seats) if seat.hand_up]
    may_help = f"🙋 {everyone(film, hands_up)}: “I have an Idea that might help.”"
    return lines(
        _privilege(film, view, latest),
        small(may_help) if hands_up and not view.meeting else None,
        small(f"👉 {TIPS[film.tip][1]}") if film.tip in TIPS and not film.paused else None,
    )


def _privilege(film: Film, view: View, latest: list[Event]) -> str | None:
    if not film.options.privileges:
        return None
    happened = {event.kind for event in latest} | ({"turn"} if not view.used else set())
    return lines(
        *(
            f"📣 {who(film, seat)}: {plain(privilege.text)}"
            for seat, role in enumerate(view.roles)
            if (privilege := view.content.roles[role].privilege)
            and privilege.when in happened
            and not film.seats[seat].computer
            and (seat == view.active or privilege.when in ("meeting", "problem", "idea"))
        )
    )


def _paused(film: Film) -> list[Block | None]:
    label = "Take a seat" if film.paused == "empty" else "Resume"
    resume = Choice(label, "resume", icon="▶️", style="success")
    return [f"⏸️ {_PAUSED[film.paused or 'asked']}", Buttons([resume])]


def _next_step(film: Film, view: View, menu: str) -> list[Block | None]:
    decision = view.decision
    unrolled = any(step.task in ("roll", "begin_turn") for step in view.agenda)
    faces = small(", ".join(map(name, view.pool)) or ("" if unrolled else "No dice left."))
    dice = lines(f"## {icons(view.pool)}" if view.pool else "", faces)
    blocks: list[Block | None] = []
    if decision and decision.kind == "pitch":
        blocks = [dice, meeting.roll_call(film, view)]
    elif decision:
        about_pitches = view.meeting and view.agenda[0].task in ("play_pitch", "save_pitch")
        is_shown_above = about_pitches or decision.source in (*view.problems, view.setup.company)
        source = None if is_shown_above else view.content.cards.get(decision.source)
        blocks = [
            *(meeting.reveal(film, view) if about_pitches else ()),
            lines(
                dice,
                small(card_line(source)) if source else None,
                f"{mention(film, decision.seats[0])} **{plain(decision.prompt)}**",
            ),
        ]
    else:
        blocks = [dice, _last_turn(view)]
    return [*blocks, *_suggestions(film, view), *controls(film, view, menu)]


def _last_turn(view: View) -> str | None:
    if None in view.editing:
        return None
    _, quality, outcome = endings(view)[0]
    result = "a win" if outcome.won else "a loss"
    cards = yet_to_act(view)
    caveat = f" But first, {plain(listed(cards))} will take effect." if cards else ""
    return (
        f"🎞️ **Five Scenes are shot, so this is the last turn.** With the Script, "
        f"Quality comes to {quality}: {plain(outcome.verdict)}, {result}.{caveat}"
    )


def _suggestions(film: Film, view: View) -> list[Block | None]:
    told, accept = [], []
    for seat, written in film.suggestions.items():
        moves = tuple(map(parse_move, written))
        told.append(f"💬 {who(film, seat)} suggests: {plain(summary(film, view, moves))}")
        told.append(forecasts.footnote(view, moves))
        final = ends_undo(film, Foresight(view).preview(moves, check=False))
        label = f"As {raw_name(film, seat)} says"
        accept.append(Choice(label, "accept", f"{seat}.{code(written)}", "👍", final=final))
    return [lines(*told), Buttons(accept)]


def code(suggestion: tuple[str, ...]) -> str:
    """Ties a button to one suggestion, which its author may have replaced since."""
    return f"{crc32(' '.join(suggestion).encode()):x}"


def turn_record(film: Film, record: TurnRecord) -> Screen:
    view = Game.load(film.game.state.content, record.snapshot).view()
    speaker, turn = story.player_of(film, record.turn), story.beats(film)[record.turn]
    return Screen(
        lines(
            f"**Turn {record.turn}** · {credited(film, speaker)}",
            *map(small, story.turn_lines(film, turn, speaker, 12)),
            going_low(view) if record.by_computer else None,
        ),
        pictures.board(view)._replace(in_words=None),
    )


def out_of_date(film: Film) -> Screen:
    """The answer to a control that was made for an earlier position."""
    view = film.game.view()
    return Screen(
        lines(
            "That control is out of date, so nothing was changed. This is the game now.",
            small(f"Turn {view.turn}, waiting for {everyone(film, view.deciders)}."),
        ),
        pictures.board(view),
        Buttons([Choice("Bring the controls here", "board", icon="🎬", style="primary")]),
    )
