"""What one seat can see, and a whole game that it can imagine from that.

A view is built from an allow-list: the fields of `Table`, and the few that are added here.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import islice
from typing import Any

from engine import chance
from engine.dealing import decks, script_kinds
from engine.effects.ideas import playable
from engine.effects.run import Run
from engine.effects.sets import stacked_pieces
from engine.legal import deciders
from engine.moves import Move
from engine.state import Decision, State, Table
from engine.tuples import without
from engine.vocabulary.instant import PlayIdea

_PUBLIC = tuple(field.name for field in fields(Table))


@dataclass(kw_only=True)
class View(Table):
    seat: int | None  # None for the channel and for onlookers
    hand: tuple[str, ...]
    pitched: str | None  # this seat's pitch, until the reveal
    discard_top: tuple[str, ...]
    decision: Decision | None
    deciders: tuple[int, ...]
    moves: tuple[Move, ...]  # the seat's own; with no seat, the decider's unless they are secret

    @property
    def known_discards(self) -> tuple[str, ...]:
        return self.discard_top


def _public(table: Table) -> dict[str, Any]:
    known = table.__dict__
    return {name: known[name] for name in _PUBLIC}


def _sees_discards(state: State, seat: int) -> bool:
    if state.agenda and state.agenda[0].task == "replay_idea" and state.agenda[0].seat == seat:
        return True
    effects = state.content.roles[state.roles[seat]].words()
    return any(type(each) is PlayIdea and each.source == "discard" for each in effects)


def view_of(state: State, seat: int | None, moves: tuple[Move, ...]) -> View:
    decision = state.decision
    if decision and decision.private and seat not in decision.seats:
        decision = decision._replace(options=())
    sees_discards = seat is not None and _sees_discards(state, seat)
    return View(
        **_public(state),
        seat=seat,
        hand=() if seat is None else state.hands[seat],
        pitched=next((idea for pitcher, idea in state.pitches if pitcher == seat), None),
        discard_top=state.known_discards if sees_discards else (),
        decision=decision,
        deciders=deciders(state),
        moves=moves,
    )


@lru_cache(maxsize=256)
def _deck(
    kind: tuple[str, ...], seen: frozenset[str | None], shown: tuple[str, ...], seed: str
) -> tuple[str, ...]:
    """The cards being shown, over the unseen ones shuffled. Few moves change any given deck."""
    known = {*seen, *shown}
    rest = chance.shuffled((card for card in kind if card not in known), seed)
    return (*(card for card in shown if card in kind), *rest)


def _put_a_playable_idea_last(view: View, ideas: list[str]) -> None:
    """It tops the imagined discards, so Playback is possible there if it is in the real game."""
    table = view.copy()
    table.pool = ()
    for idea in islice((each for each in reversed(ideas) if playable(table, (each,))), 1):
        ideas.append(ideas.pop(ideas.index(idea)))


def imagined_state(view: View, seed: str) -> State:
    """A state that agrees with the view, with everything unseen dealt afresh from the seed."""
    content, setup = view.content, view.setup
    cards = decks(content, view.players == 1, setup.company, setup.level)

    def unseen(name: str, kind: Iterable[str], seen: Iterable[str | None]) -> tuple[str, ...]:
        return _deck(tuple(kind), frozenset(seen), view.shown, f"{seed}/{name}")

    on_table = view.meeting.ideas if view.meeting else ()
    seen_ideas = (*view.hand, *view.discard_top, *view.todo, *view.playing, *on_table)
    ideas = list(unseen("ideas", cards.ideas, seen_ideas))

    def deal(count: int) -> tuple[str, ...]:
        return tuple(ideas.pop() for _ in range(count))

    pitched: set[int] = set()
    if view.meeting and view.meeting.waiting:
        pitched = {*view.meeting.pitchers} - {*view.meeting.waiting}
    if view.discard_size and not view.discard_top:
        _put_a_playable_idea_last(view, ideas)
    discards = (*view.discard_top, *deal(view.discard_size - len(view.discard_top)))
    hands = tuple(
        view.hand if seat == view.seat else deal(size) for seat, size in enumerate(view.hand_sizes)
    )
    problems = unseen("problems", cards.problems, (*view.problems, *view.resolved))
    hinted = [*islice((card for card in problems if content.problems[card].hint == view.hint), 1)]
    scenes = [take.scene for take in (*view.storyboard, *view.editing) if take]
    pieces = unseen("pieces", stacked_pieces(view), ())
    stacks = (pieces[::2], pieces[1::2])
    if None in view.offer and not view.arranging:  # that stack has run out
        stacks = (pieces, ()) if view.offer[0] else ((), pieces)
    state = State(
        **_public(view),
        seed=seed,
        hands=hands,
        pitches=tuple(
            (seat, view.pitched if seat == view.seat and view.pitched else hands[seat][0])
            for seat in sorted(pitched)
        ),
        idea_deck=tuple(ideas),
        idea_discard=discards,
        problem_deck=(*hinted, *without(problems, *hinted)),
        scene_deck=unseen("scenes", content.scenes, scenes)[
            : content.board.scene_deck - len(scenes)
        ],
        piece_stacks=stacks,
        script_stacks=tuple(
            unseen(f"script {index}", kind, view.script)[: content.board.script_stack - 1]
            for index, kind in enumerate(script_kinds(content))
        ),
        equipment_deck=unseen("kit", cards.equipment, (*view.equipment, *view.spent_equipment)),
        decision=view.decision,
    )
    if view.decision and view.decision.kind == "choice" and not view.decision.options:
        Run(state, view.deciders[0]).settle()  # someone else's secret: ask it of the imagined cards
    return state
