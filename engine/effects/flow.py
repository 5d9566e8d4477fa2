"""Effects that lead to other effects: choices, chances, triggers, other players and Equipment."""

from engine.content.cards import Action
from engine.effects.playable import obstacle, then_if_paid
from engine.effects.resources import count_up, settle_mood
from engine.effects.run import Run, chore, handles
from engine.rules.laws import InForce
from engine.rules.scoring import tally
from engine.rules.shooting import SHOT_SWITCHES
from engine.state import Option, Table
from engine.terms import icons
from engine.tuples import without
from engine.vocabulary.compound import (
    Choose,
    Gamble,
    If,
    Lasting,
    Players,
    Trigger,
    clause,
    sentences,
    walk,
)
from engine.vocabulary.instant import BorrowAction, ChangeEquipment

_FOR_LATER_SHOTS_OR_TURNS = SHOT_SWITCHES - {"tame_vfx"} | {
    "scene_cost", "stand_in", "hold_schedule", "no_turn_problem",
}  # fmt: skip


def _no_option(table: Table, effect: Choose) -> str | None:
    for option in effect.options:
        if not (reason := obstacle(table, option.effects)):
            break
    return reason


@handles(Choose, unless=_no_option)
def _choose(run: Run, effect: Choose) -> None:
    branches = [option.effects for option in effect.options]
    table = run.state.for_seat(run.seat)
    index = run.pick(
        "Choose one.",
        [index for index, effects in enumerate(branches) if not obstacle(table, effects)],
        lambda index: Option(str(index + 1), sentences(branches[index])),
    )
    run.then(*branches[index])


def _never_applies(table: Table, effect: If) -> str | None:
    depends_on_moods = effect.mood or effect.of == "moods"
    if effect.otherwise or depends_on_moods or effect.allows(tally(table, effect, ())):
        return None
    return f"It needs {effect.phrase()}."


@handles(If, unless=_never_applies)
def _if(run: Run, effect: If) -> None:
    then_if_paid(run, effect.then if effect.allows(count_up(run, effect)) else effect.otherwise)


@handles(Gamble)
def _gamble(run: Run, effect: Gamble) -> None:
    rolled = run.rolled(1)
    run.note("gamble", f"the spare die shows {icons(rolled)}", reveals=True)
    then_if_paid(run, effect.then if rolled[0] in effect.faces else effect.otherwise)


def _no_one_to_do_it(table: Table, effect: Players) -> str | None:
    if table.players == 1 and effect.who != "everyone":
        return "It needs other players."
    for seat in _seats(table, effect, table.active):
        if not (reason := obstacle(table.for_seat(seat), effect.effects)):
            break
    return reason


def _seats(table: Table, effect: Players, first: int) -> list[int]:
    """The seats that the effect names, or lets `first` choose from."""
    seats = [(first + offset) % table.players for offset in range(table.players)]
    return {"next": seats[1:2], "previous": seats[-1:], "everyone": seats}.get(
        effect.who, seats[1:]
    )


@handles(Players, unless=_no_one_to_do_it)
def _players(run: Run, effect: Players) -> None:
    state = run.state
    seats = _seats(state, effect, run.seat)

    def option(seat: int) -> Option:
        role = run.content.roles[state.roles[seat]]
        return Option(str(seat + 1), role.title, role.icon, seats=(seat,))

    if effect.who == "chosen":
        seats = [run.pick("Which player?", seats, option)]
    for seat in seats:
        run.then("take_part", seat=seat, effects=effect.effects)


@chore("take_part")
def _take_part(run: Run) -> None:
    """One seat's share, whose price is judged only once the seats before it have paid."""
    then_if_paid(run, run.step.effects)


@handles(Trigger)
def _trigger(run: Run, trigger: Trigger) -> None:
    source = run.step.source
    gone = source in run.content.problems and source not in run.state.problems
    if gone and trigger.when != "resolved":  # resolved while it waited to go off
        return
    if trigger.mood:
        shot = [take for take in run.state.film if take.scene == run.step.subject]
        if not shot or settle_mood(run, shot[0], trigger.mood) != trigger.mood:
            return
    then_if_paid(run, trigger.effects)


def _too_late(table: Table, effect: Lasting) -> str | None:
    if None in table.editing or any(each.when not in ("shoot", "roll") for each in effect.triggers):
        return None
    is_void = all(word.rule in _FOR_LATER_SHOTS_OR_TURNS for word in effect.rules)
    return "With five Scenes shot, there is no later shot or turn for it." if is_void else None


@handles(Lasting, unless=_too_late)
def _lasting(run: Run, effect: Lasting) -> None:
    run.state.lasting += (InForce(run.step.source, effect, run.state.turn),)
    run.note("lasting", clause([effect]), run.step.source)


def _borrowable(table: Table, effect: BorrowAction, seat: int) -> list[Action]:
    own = effect.whose == "own"
    roles = [role for other, role in enumerate(table.roles) if (other == seat) == own]
    return [
        action
        for role in roles
        for action in table.content.roles[role].actions
        if "role" not in table.laws.blocked_actions
        and not any(isinstance(each, BorrowAction | Players) for each in walk(action.effects))
        and not obstacle(table, action.effects)
    ]


def _nothing_to_borrow(table: Table, effect: BorrowAction) -> str | None:
    found = _borrowable(table, effect, table.active)
    return None if found else "No such role action can be taken now."


@handles(BorrowAction, unless=_nothing_to_borrow)
def _borrow_action(run: Run, effect: BorrowAction) -> None:
    if actions := _borrowable(run.state, effect, run.seat):
        action = run.pick("Take which action?", actions, lambda each: run.card_option(each.id))
        run.did("action", f"took {action.title}", action.id)
        run.then(*action.effects, source=action.id)


def _equipment_for(table: Table, effect: ChangeEquipment) -> list[str]:
    if effect.how == "draw":
        dealt = (*table.equipment, *table.spent_equipment)
        return [card for card in table.content.equipment if card not in dealt]
    if effect.how == "restore":
        return [card for card in table.spent_equipment if card not in table.used]
    return list(table.equipment)


def _no_equipment(table: Table, effect: ChangeEquipment) -> str | None:
    return None if _equipment_for(table, effect) else f"There is no Equipment to {effect.how}."


@handles(ChangeEquipment, unless=_no_equipment)
def _equipment(run: Run, effect: ChangeEquipment) -> None:
    state = run.state
    if effect.how == "draw":
        for card in state.equipment_deck[:1]:
            state.equipment += (card,)
            state.equipment_deck = state.equipment_deck[1:]
            run.note("equipment", f"{state.title_of(card)} arrives", card, reveals=True)
        return
    card = run.pick("Which Equipment?", _equipment_for(state, effect), run.card_option)
    if effect.how == "restore":
        state.equipment += (card,)
        state.spent_equipment = without(state.spent_equipment, card)
        run.note("equipment", f"{state.title_of(card)} works again", card)
    else:
        spend_equipment(state, card)
        run.note("equipment", f"{state.title_of(card)} is out of action", card)


def spend_equipment(table: Table, card: str) -> None:
    table.equipment = without(table.equipment, card)
    table.spent_equipment += (card,)
    table.dice = tuple(d._replace(status="used") if d.spot == card else d for d in table.dice)
