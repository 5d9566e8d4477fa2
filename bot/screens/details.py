"""Explaining what is in play, and why something cannot be done."""

from bot.film.model import Film
from bot.screens.kit import BLUE, Buttons, Choice, Screen
from bot.screens.moves import spot_name
from bot.screens.scoring import goal_progress, sheet_lines
from bot.screens.words import card_line, company_line, lines, plain, small, who
from engine import View
from engine.refusals import why_not_act, why_not_shoot
from engine.rules import scoring, shooting
from engine.rules.spaces import QUEUE_SLOTS, action_spaces, need_of, space_title
from engine.terms import FACES, ICONS, MOODS, SLOTS, icons, listed, name, signed
from render.summary import slot_terms


def _goal(film: Film, view: View) -> str:
    is_scored = view.outcome and view.outcome.wrapped
    best = scoring.final_ending(view) if is_scored else scoring.endings(view)[0]
    before, gap = best.outcome.quality_before, scoring.genre_gap(view)
    so_bad = " (So Bad It's Great)" if scoring.wins_with(view, 0) else ""
    marked = " The 📜 on the Quality track marks it." if best.quality != view.quality else ""
    told = [
        "Shoot five Scenes before Budget or Schedule reaches 0. Then the Script is scored, "
        f"and you win with Quality of **{scoring.winning_quality(view)}**{so_bad}.",
        *(card_line(view.content.cards[card]) for card in view.script[1:-1]),
        f"With the Script scored, Quality {before} comes to **{best.quality}**.{marked}",
        *sheet_lines(view, best),
    ]
    if gap.size:
        told.append(f"Scenes carry their genre tokens into the film, which still {gap.text()}.")
    if view.setup.company:
        told.append(company_line(view.content.companies[view.setup.company], view.setup.level))
    told += [f"To win, the film needs {goal}." for goal in goal_progress(view)]
    return lines(*told)


def _scenes(film: Film, view: View) -> str:
    told = []
    for slot, take in enumerate(view.storyboard):
        if take:
            tokens = f" · tokens {icons(take.tokens)}" if take.tokens else ""
            effects = (signed(*shift) for shift in slot_terms(view, slot))
            cost = listed([f"${shooting.scene_cost(view, slot)}", *effects])
            terms = f"{SLOTS[slot].capitalize()} slot: {cost}{tokens}"
            scene = view.content.scenes[take.scene]
            if "no_scene_bonus" in view.laws.switches:
                scene = scene.model_copy(update={"quality": 0, "bonus": ()})
            told += [card_line(scene, scene.describe()), small(terms)]
    told += [f"🚫 {plain(line)}" for line in _cancelled(view)]
    for slot, take in enumerate(view.editing, 1):
        if take:
            marks = icons((*view.moods_of(take), *take.tokens))
            told.append(f"🎞️ {slot}. **{plain(view.title_of(take.scene))}** {marks}")
    return lines(
        *told,
        small(_matching(view)),
        *(
            small(" · ".join(f"{ICONS[term]} {name(term)}" for term in key))
            for key in (FACES, MOODS)
        ),
    )


def _cancelled(view: View) -> list[str]:
    """What the cards in play take away from the Scenes' printed terms."""
    told = [f"{card} stops any gain of {name(dial)}." for dial, card in view.laws.no_gain.items()]
    if card := view.laws.switches.get("no_scene_bonus"):
        told.append(f"{card} cancels each Scene's own Quality and bonus.")
    return told


def _matching(view: View) -> str:
    """How dice match a pattern, under the cards in play."""
    switches = view.laws.switches
    turned = "cannot" if "no_rotation" in switches else "can"
    mirrored = "can" if "mirroring" in switches else "cannot"
    wild = "is not wild just now" if "tame_vfx" in switches else "stands for any face"
    return f"Patterns {turned} be turned, and {mirrored} be mirrored. ✨ {wild}."


def _problems(film: Film, view: View) -> str:
    told = []
    for slot, card in enumerate(view.problems):
        if card:
            problem = view.content.problems[card]
            told += [
                card_line(problem),
                small(f"{name(QUEUE_SLOTS[slot])} slot · {plain(problem.flavour)}"),
            ]
    board = view.content.board
    return lines(
        *told,
        f"{view.toward_bonus} of {board.problems_per_bonus} resolved toward a bonus of "
        f"${board.bonus_budget} or {board.bonus_schedule} Schedule.",
        view.hint and f"The next Problem is about {ICONS[view.hint]} **{view.hint}**.",
    )


def _actions(film: Film, view: View) -> str:
    told = [
        f"{action.icon} **{plain(space_title(view, space))}** ({need_of(view, action).text}) · "
        + (
            f"🚫 Blocked by {plain(card)}"
            if (card := view.laws.blocked_actions.get(action.group))
            else plain(action.text)
        )
        for space, action in action_spaces(view).items()
    ]
    saved = [f"📌 {card_line(view.content.ideas[idea])}" for idea in view.todo if idea]
    waiting = [
        f"🔒 {ICONS[die.face]} on {plain(spot_name(view, die.spot))}"
        for die in view.dice
        if die.status != "used"
    ]
    return lines(*told, *saved, *waiting, small("Problems and Companies overrule these."))


def _set(film: Film, view: View) -> str:
    pieces = view.content.pieces
    offered = [f"On offer: {card_line(pieces[piece])}" for piece in view.offer if piece]
    built = [f"At {tile.corner}: {card_line(pieces[tile.piece])}" for tile in view.tiles]
    card = view.laws.switches.get("plain_spaces")
    return lines(
        *offered,
        *built,
        card and f"🚫 {plain(card)} makes every one of those spaces a plain one.",
        small("Dice go on blue spaces. Spaces are given before any turning."),
    )


def _crew(film: Film, view: View) -> str:
    told = []
    for seat, role in enumerate(view.content.roles[each] for each in view.roles):
        told.append(f"{who(film, seat)}: {card_line(role)}")
        if film.options.privileges and role.privilege:
            told.append(small(f"📣 {plain(role.privilege.text)}"))
    return lines(*told)


_TOPICS = {
    "goal": ("🏆", _goal),
    "scenes": ("🎬", _scenes),
    "problems": ("🧯", _problems),
    "actions": ("🎲", _actions),
    "set": ("🔨", _set),
    "crew": ("👥", _crew),
}


def details_screen(film: Film, view: View, topic: str) -> Screen:
    topic = topic if topic in _TOPICS else "goal"
    tabs = [
        Choice(name(key), "details", key, icon, style="primary" if key == topic else "secondary")
        for key, (icon, _) in _TOPICS.items()
    ]
    return Screen(
        f"### {plain(view.film_title)}",
        _TOPICS[topic][1](film, view),
        Buttons(tabs[:3]),
        Buttons(tabs[3:]),
        accent=BLUE,
    )


def why_screen(view: View) -> Screen:
    scenes = [
        (f"Shoot {view.title_of(take.scene)}", why_not_shoot(view, slot))
        for slot, take in enumerate(view.storyboard)
        if take
    ]
    actions = [
        (space_title(view, space), why_not_act(view, space)) for space in action_spaces(view)
    ]
    told = [f"- **{plain(what)}** · {plain(reason)}" for what, reason in scenes + actions if reason]
    return Screen("### Why can't I…?", lines(*told) or "Nothing is in your way.", accent=BLUE)
