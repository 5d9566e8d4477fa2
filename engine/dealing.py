"""Setting up: checking the table's choices, and dealing the cards."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine import chance
from engine.content import Content
from engine.content.cards import Card
from engine.effects.ideas import draw_ideas, hand_size
from engine.effects.run import Run
from engine.effects.tokens import lay_out
from engine.errors import BadSetup
from engine.rules import grid
from engine.rules.laws import Laws, laws_of
from engine.state import RULES, Setup, State, Take
from engine.terms import DICE, FILM_LENGTH, PROBLEM_SLOTS, SLOTS, TODO_SLOTS
from engine.vocabulary import continuous as rule
from engine.vocabulary.base import Word
from engine.vocabulary.compound import If, Trigger, walk
from engine.vocabulary.dice import UnlockDice
from engine.vocabulary.instant import BorrowAction, DrawProblem, MoveProblems
from engine.vocabulary.scenes import DiscardScene, FindScene
from engine.vocabulary.sets import Arrange, SpinPieces

_NO_PROBLEMS = (None,) * PROBLEM_SLOTS


class Decks(NamedTuple):
    ideas: tuple[str, ...]
    problems: tuple[str, ...]
    equipment: tuple[str, ...]


def _overruled(word: Word, company: Laws) -> bool:
    match word:
        case rule.ActionDice() if word.action in company.needs:
            return True
        case rule.ActionDice() | rule.ActionCost() | rule.BlockAction():
            return word.action in company.blocked_actions
        case rule.HandSize():
            return company.hand_size is not None
        case rule.Switch(rule="no_turn_problem") | MoveProblems():
            return "full_queue" in company.switches
        case rule.Switch(rule="no_rerolls"):
            return "no_locking" in company.switches or word.rule in company.switches
        case rule.Switch():
            return word.rule in company.switches
        case Arrange(mode="move") | SpinPieces():
            return "no_moving" in company.switches
        case rule.BlockSlot():
            return SLOTS.index(word.slot) in company.blocked_slots
        case FindScene() if 0 in company.blocked_slots:
            return True
        case DiscardScene() if word.which != "chosen" and any(
            word.which in ("all", SLOTS[slot]) for slot in company.blocked_slots
        ):
            return True
        case BorrowAction():
            return "role" in company.blocked_actions
        case UnlockDice() | If(of="locked_dice"):
            return "no_locking" in company.switches
        case Trigger(when="meeting"):
            return "meeting" in company.blocked_actions
    return getattr(word, "do", "") in company.forbidden


@lru_cache(maxsize=128)
def decks(content: Content, solo: bool, company: str | None, level: int) -> Decks:
    """The cards that can work in this game. Leaving one out is the same as always redrawing it."""
    laws = laws_of(content, company, level, _NO_PROBLEMS)

    def workable(cards: Iterable[Card]) -> tuple[str, ...]:
        return tuple(
            card.id
            for card in cards
            if not (solo and card.needs_others)
            and not any(_overruled(word, laws) for word in walk(card.words()))
        )

    kinds = (content.ideas, content.problems, content.equipment)
    return Decks(*(workable(kind.values()) for kind in kinds))


def script_kinds(content: Content) -> list[list[str]]:
    return [list(kind) for kind in (content.tops, content.middles, content.bottoms) if kind]


def number_limits(content: Content) -> dict[str, tuple[int, int]]:
    """The least and the most for each part of a setup that is chosen as a number."""
    board = content.board
    return {
        "budget": (1, board.budget_max),
        "schedule": (1, board.schedule_max),
        "quality_to_win": (2, board.quality_max),
        "equipment": (0, min(6, len(content.equipment))),
    }


def check_setup(content: Content, setup: Setup) -> None:
    """Raise `BadSetup` unless a game can start this way, with a use for each card chosen."""
    _check_choices(content, setup)
    blocked = laws_of(content, setup.company, setup.level, _NO_PROBLEMS).blocked_actions
    workable = decks(content, False, setup.company, setup.level).equipment
    for key in setup.equipment if isinstance(setup.equipment, tuple) else ():
        card = content.equipment[key]
        if setup.company and (key not in workable or "equipment" in blocked):
            company = content.companies[setup.company].title
            raise BadSetup(f"{card.title} cannot be used under the rules of {company}.")
        if card.needs_others and len(setup.roles) == 1:
            raise BadSetup(f"{card.title} needs other players.")


def _check_choices(content: Content, setup: Setup) -> None:
    roles = [role for role in setup.roles if role]
    equipment = setup.equipment if isinstance(setup.equipment, tuple) else ()
    for noun, chosen, known in (
        ("role", roles, list(content.roles)),
        ("Production Company", [setup.company] if setup.company else [], list(content.companies)),
        ("Equipment", equipment, list(content.equipment)),
        ("Script card", setup.scripts, [card for kind in script_kinds(content) for card in kind]),
    ):
        if unknown := [card for card in chosen if card not in known]:
            raise BadSetup(f'This game has no {noun} called "{unknown[0]}".')
        if len(set(chosen)) < len(chosen):
            raise BadSetup(f"The same {noun} was chosen twice.")
    if len(setup.roles) > len(content.roles):
        raise BadSetup(f"There are only {len(content.roles)} roles to go round.")
    if any(len(set(kind) & set(setup.scripts)) > 1 for kind in script_kinds(content)):
        raise BadSetup("Choose at most one card for each part of the Script.")
    levels = len(content.companies[setup.company].levels) if setup.company else 0
    if setup.level != 1 and not levels:
        raise BadSetup("That Production Company has no levels.")
    cards = len(equipment) if isinstance(setup.equipment, tuple) else setup.equipment
    limits = number_limits(content)
    for noun, value, (least, most) in (
        ("Budget", setup.budget, limits["budget"]),
        ("Schedule", setup.schedule, limits["schedule"]),
        ("Quality needed to win", setup.quality_to_win, limits["quality_to_win"]),
        ("number of Equipment cards", cards, limits["equipment"]),
        ("Company level", setup.level, (1, levels or 1)),
        ("first seat", setup.first + 1, (1, len(setup.roles))),
    ):
        if value is not None and not least <= value <= most:
            raise BadSetup(f"The {noun} must be from {least} to {most}.")


def _deal(content: Content, setup: Setup, seed: str) -> State:
    board, players = content.board, len(setup.roles)

    def shuffled(name: str, cards: Iterable[str], first: Iterable[str] = ()) -> tuple[str, ...]:
        chosen = set(first)
        deck = chance.shuffled(cards, f"{seed}/{name}")
        return tuple(sorted(deck, key=lambda card: card not in chosen))

    spare_roles = iter(shuffled("roles", (r for r in content.roles if r not in setup.roles)))
    scripts = [
        shuffled(f"script {index}", kind, setup.scripts)[: board.script_stack]
        for index, kind in enumerate(script_kinds(content))
    ]
    scenes = shuffled("scenes", content.scenes)[: board.scene_deck]
    opening = sorted(scenes, key=lambda scene: "any" in content.scenes[scene].genres)[: len(SLOTS)]
    pieces = shuffled("pieces", content.pieces)
    cards = decks(content, players == 1, setup.company, setup.level)
    if isinstance(setup.equipment, tuple):
        dealt = len(setup.equipment)
        equipment = shuffled("kit", sorted({*cards.equipment, *setup.equipment}), setup.equipment)
    else:
        dealt = board.equipment if setup.equipment is None else setup.equipment
        equipment = shuffled("kit", cards.equipment)
    dials = getattr(board, setup.difficulty)
    return State(
        content=content,
        laws=laws_of(content, setup.company, setup.level, _NO_PROBLEMS),
        setup=setup,
        rules=RULES,
        seed=seed,
        roles=tuple(role or next(spare_roles) for role in setup.roles),
        active=setup.first,
        budget=setup.budget or dials.budget[players - 1],
        schedule=setup.schedule or dials.schedule[players - 1],
        quality=board.quality_start,
        quality_to_win=setup.quality_to_win or board.quality_to_win,
        aside=DICE,
        floor=(grid.square(board.set_size // 2, board.set_size // 2),),
        offer=pieces[:2],
        piece_stacks=(pieces[2::2], pieces[3::2]),
        storyboard=tuple(map(Take, opening)),
        scene_deck=shuffled("scene deck", (scene for scene in scenes if scene not in opening)),
        editing=(None,) * FILM_LENGTH,
        script=tuple(stack[0] for stack in scripts),
        script_stacks=tuple(stack[1:] for stack in scripts),
        problems=_NO_PROBLEMS,
        problem_deck=shuffled("problems", cards.problems),
        todo=(None,) * TODO_SLOTS,
        hands=(),
        idea_deck=shuffled("ideas", cards.ideas),
        equipment=equipment[:dealt],
        equipment_deck=equipment[dealt:],
    )


def open_game(content: Content, setup: Setup, seed: str) -> Run:
    _check_choices(content, setup)
    run = Run(_deal(content, setup, seed), setup.first)
    state = run.state
    state.hands = tuple(draw_ideas(run, hand_size(state)) for _ in state.roles)
    for slot in range(len(SLOTS)):
        lay_out(run, slot)
    run.fire("game_start")
    if "full_queue" in state.laws.switches:
        run.then(DrawProblem(count=PROBLEM_SLOTS - 1))  # the first turn draws the last
    run.then("begin_turn")
    run.settle()
    return run
