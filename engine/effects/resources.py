"""Budget, Schedule and Quality."""

from itertools import permutations

from engine.effects.playable import price_obstacle, unaffordable
from engine.effects.run import Run, handles
from engine.rules.scoring import Cut, cuts, tally, verdict
from engine.state import Option, Outcome, Table, Take
from engine.terms import ICONS, Mood, Resource, amount, listed, name, signed
from engine.vocabulary.base import Count
from engine.vocabulary.instant import Gain, Lose, Pay, Trade

Exchange = tuple[tuple[Resource, int], tuple[Resource, int]]


def shift(run: Run, resource: Resource, size: int, when: str = "") -> None:
    """Move a dial or the Quality marker as far as it goes. An empty dial ends the game."""
    state = run.state
    if state.outcome or not size:
        return
    if size > 0 and (card := state.laws.no_gain.get(resource)):
        run.note("stopped", f"{card} stops the {signed(resource, size)}")
        return
    before: int = getattr(state, resource)
    after = max(0, min(getattr(run.content.board, f"{resource}_max"), before + size))
    setattr(state, resource, after)
    if after != before:
        moved = resource, after - before
        run.note("resource", f"{signed(*moved)} {when}".strip(), shift=moved)
    if after < before + size:
        run.note("stopped", f"{name(resource)} goes no higher than {after}")
    if after == 0 and resource != "quality":
        state.outcome = Outcome(
            False, False, verdict(run.content.board, resource, state.quality), resource
        )
        run.note("end", f"production shuts down: the {name(resource)} ran out", reveals=True)


def settle_mood(run: Run, take: Take, among: Mood | None) -> Mood:
    """A Scene's mood for one effect, asking if it has two and the effect cares."""
    moods = run.state.moods_of(take)
    return run.pick(
        f"Which mood does {run.state.title_of(take.scene)} have for this?",
        moods if among is None or among in moods else moods[:1],
        lambda mood: Option(mood, name(mood), ICONS[mood]),
    )


def count_up(run: Run, count: Count) -> int:
    cut: Cut = ()
    if count.mood or count.of == "moods":
        cut = tuple(settle_mood(run, take, count.mood) for take in run.state.film)
    return tally(run.state, count, cut)


def _no_gain(table: Table, gain: Gain) -> str | None:
    cards = [table.laws.no_gain.get(resource) for resource, _ in gain.amounts]
    if not all(cards):
        return None
    amounts = "gain" if gain.per else listed(signed(*each) for each in gain.amounts)
    return f"{cards[0]} stops the {amounts}."


def _nothing_to_count(table: Table, gain: Gain) -> str | None:
    if gain.per is None or any(tally(table, gain.per, cut) for cut in cuts(table)):
        return None
    return f"There is no {gain.per.noun()}."


def _shift_by(run: Run, effect: Gain | Lose, sign: int) -> None:
    times = count_up(run, effect.per) if effect.per else 1
    for resource, size in effect.amounts:
        shift(run, resource, size * times * sign)


@handles(Gain, unless=_nothing_to_count, ban=_no_gain)
def _gain(run: Run, gain: Gain) -> None:
    _shift_by(run, gain, 1)


@handles(Lose)
def _lose(run: Run, loss: Lose) -> None:
    _shift_by(run, loss, -1)


@handles(Pay, unless=lambda table, pay: price_obstacle(table, (pay,)))
def _pay(run: Run, pay: Pay) -> None:
    for resource, size in pay.amounts:
        shift(run, resource, -size)


def _exchanges(table: Table, trade: Trade) -> list[Exchange]:
    return [
        (given, got)
        for given, got in permutations(trade.amounts, 2)
        if not unaffordable(table, *given) and got[0] not in table.laws.no_gain
    ]


@handles(Trade, unless=lambda t, e: None if _exchanges(t, e) else "You have nothing to trade.")
def _trade(run: Run, trade: Trade) -> None:
    def option(exchange: Exchange) -> Option:
        given, got = exchange
        label = f"Give {amount(*given)} for {amount(*got)}"
        return Option(f"{given[0]}>{got[0]}", label, ICONS[got[0]])

    given, got = run.pick("Trade what?", _exchanges(run.state, trade), option)
    shift(run, given[0], -given[1])
    shift(run, *got)
