"""Idea cards outside a meeting: hands, the To Do list and the discard pile."""

from collections.abc import Callable

from engine.effects.playable import obstacle
from engine.effects.run import Run, chore, handles
from engine.rules.spaces import TODO_SOURCES
from engine.state import Option, Table
from engine.terms import listed
from engine.tuples import put, without
from engine.vocabulary.instant import DiscardTodo, PassHands, PlayIdea, Redraw, SaveIdea


def hand_size(table: Table) -> int:
    return table.laws.hand_size or (3 if table.players <= 4 else 2)


def draw_ideas(run: Run, count: int) -> tuple[str, ...]:
    state = run.state
    if count > len(state.idea_deck):
        state.idea_deck += run.shuffled(state.idea_discard)
        state.idea_discard = ()
    drawn, state.idea_deck = state.idea_deck[:count], state.idea_deck[count:]
    return drawn


def discard(run: Run, *ideas: str) -> None:
    run.state.idea_discard = (*reversed(ideas), *run.state.idea_discard)


def take_from_hand(run: Run, seat: int, *ideas: str) -> None:
    run.state.hands = put(run.state.hands, seat, without(run.state.hands[seat], *ideas))


@chore("draw_ideas")
def _fill_hand(run: Run) -> None:
    state, hand = run.state, run.state.hands[run.seat]
    pitched = bool(state.meeting and run.seat in state.meeting.pitchers)  # made up for at its end
    if drawn := draw_ideas(run, max(0, hand_size(state) - len(hand) - pitched)):
        state.hands = put(state.hands, run.seat, (*hand, *drawn))
        titles = listed(map(state.title_of, drawn))
        run.did("hand", f"drew {titles}", *drawn, reveals=True, private=True)


def playable(table: Table, ideas: tuple[str | None, ...]) -> list[str]:
    cards = table.content.ideas
    return [idea for idea in ideas if idea and not obstacle(table, cards[idea].effects)]


def play(run: Run, idea: str, reveals: bool = False) -> None:
    """While its effects are under way the card is in no pile, so it cannot replay itself."""
    run.state.playing += (idea,)
    run.did("idea", f"played {run.state.title_of(idea)}", idea, reveals=reveals)
    run.then(*run.content.ideas[idea].effects, "discard_idea", source=idea)


@chore("discard_idea")
def _discard_played(run: Run) -> None:
    run.state.playing = without(run.state.playing, run.step.source)
    discard(run, run.step.source)


def save(run: Run, idea: str, reveals: bool = False) -> None:
    state = run.state
    slot = state.todo.index(None) if None in state.todo else -1
    if slot < 0:
        prompt = f"The To Do list is full. Which Idea does {state.title_of(idea)} replace?"
        replaced = run.pick(prompt, [each for each in state.todo if each], run.card_option)
        slot = state.todo.index(replaced)
        discard(run, replaced)
    state.todo = put(state.todo, slot, idea)
    run.did("todo", f"saved {state.title_of(idea)} for later", idea, reveals=reveals)


def _saved(table: Table, effect: PlayIdea) -> tuple[str | None, ...]:
    return (
        table.todo if effect.source == "todo" else (table.todo[TODO_SOURCES.index(effect.source)],)
    )


def _cannot_play(table: Table, effect: PlayIdea) -> str | None:
    if effect.source == "discard":
        return _nothing_to_replay(table)
    if effect.source in ("hand", "deck"):
        return None
    reason: str | None = "No Idea is saved there."
    for idea in _saved(table, effect):
        if idea and not (reason := _saved_obstacle(table, idea)):
            break
    return reason


def _nothing_to_replay(table: Table) -> str | None:
    if not table.discard_size:
        return "The Idea discard pile is empty."
    rest = table.copy()
    rest.discard_size = 0  # or an Idea that replays another would ask after itself
    known = table.known_discards
    if known and not any(playable(rest, (idea,)) for idea in known):
        return "None of the top five discarded Ideas can be played."
    return None


def _saved_obstacle(table: Table, idea: str) -> str | None:
    """The card is judged off the list, so it cannot act on itself or ask after itself."""
    rest = table.copy()
    rest.todo = put(table.todo, table.todo.index(idea), None)
    return obstacle(rest, table.content.ideas[idea].effects)


@handles(PlayIdea, unless=_cannot_play)
def _play_idea(run: Run, effect: PlayIdea) -> None:
    state = run.state
    if effect.source == "discard":
        run.did("idea", "looked through the discarded Ideas", reveals=True)
        run.then("replay_idea")
    elif effect.source == "deck":
        for idea in draw_ideas(run, 1):
            if playable(state, (idea,)):
                play(run, idea, reveals=True)
            else:
                discard(run, idea)
                run.note("idea", f"{state.title_of(idea)} cannot be played", idea, reveals=True)
    elif effect.source == "hand":
        # The whole hand is offered: skipping the question would show what it holds.
        if hand := state.hands[run.seat]:
            idea = run.pick("Play which Idea?", hand, _marking_unplayable(run), private=True)
            take_from_hand(run, run.seat, idea)
            _play_or_discard(run, idea)
            run.then("draw_ideas")
    else:
        table = state.for_seat(run.seat)
        ideas = [
            each for each in _saved(state, effect) if each and not _saved_obstacle(table, each)
        ]
        idea = run.pick("Play which Idea?", ideas, run.card_option)
        state.todo = put(state.todo, state.todo.index(idea), None)
        play(run, idea)


def _marking_unplayable(run: Run) -> Callable[[str], Option]:
    def option(idea: str) -> Option:
        reason = obstacle(run.state, run.content.ideas[idea].effects)
        plain = run.card_option(idea)
        return plain._replace(detail=f"No effect now. {reason}") if reason else plain

    return option


def _play_or_discard(run: Run, idea: str) -> None:
    if playable(run.state, (idea,)):
        play(run, idea, reveals=True)
    else:
        discard(run, idea)
        run.did("idea", "discarded an Idea", reveals=True)


@chore("replay_idea")
def _replay_idea(run: Run) -> None:
    state = run.state
    if ideas := playable(state, state.known_discards):
        idea = run.ask("Play which discarded Idea?", ideas, run.card_option, private=True)
        state.idea_discard = without(state.idea_discard, idea)
        play(run, idea, reveals=True)
    else:
        run.note("idea", "none of them can be played", reveals=True)


@handles(Redraw)
def _redraw(run: Run, effect: Redraw) -> None:
    if not (ideas := run.state.hands[run.seat]):
        return
    if effect.which == "chosen":
        ideas = (run.pick("Discard which Idea?", ideas, run.card_option, private=True),)
    take_from_hand(run, run.seat, *ideas)
    discard(run, *ideas)
    run.did("hand", "swapped an Idea" if len(ideas) == 1 else "drew a new hand", reveals=True)
    run.then("draw_ideas")


@handles(SaveIdea)
def _save_idea(run: Run, effect: SaveIdea) -> None:
    """Room is made first, so that no question is asked about a card that is still secret."""
    state = run.state
    if None not in state.todo:
        run.then(DiscardTodo(), effect)
    elif effect.source == "deck":
        for idea in draw_ideas(run, 1):
            save(run, idea, reveals=True)
    elif hand := state.hands[run.seat]:
        idea = run.pick("Save which Idea?", hand, run.card_option, private=True)
        take_from_hand(run, run.seat, idea)
        save(run, idea, reveals=True)
        run.then("draw_ideas")


@handles(DiscardTodo, unless=lambda t, _: None if any(t.todo) else "The To Do list is empty.")
def _discard_todo(run: Run, effect: DiscardTodo) -> None:
    state = run.state
    ideas = [idea for idea in state.todo if idea]
    if effect.which == "chosen":
        ideas = [run.pick("Discard which saved Idea?", ideas, run.card_option)]
    state.todo = tuple(None if idea in ideas else idea for idea in state.todo)
    discard(run, *ideas)
    run.note("todo", f"the To Do list loses {listed(map(state.title_of, ideas))}", *ideas)


@handles(PassHands, unless=lambda t, _: None if t.players > 1 else "It needs other players.")
def _pass_hands(run: Run, _: PassHands) -> None:
    hands = run.state.hands
    run.state.hands = (hands[-1], *hands[:-1])
    run.note("hand", "everyone passes their Ideas along", reveals=True)
