"""Genre tokens. The supply is whatever is not on a Scene, so none can go astray."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.effects.run import Run, chore, handles
from engine.rules.scoring import supply
from engine.state import Option, Table, Take
from engine.terms import ICONS, TOKENS_PER_SCENE, Genre, icons, name
from engine.tuples import put, without
from engine.vocabulary.scenes import Tokens


def replace_take(table: Table, new: Take) -> None:
    """Change a Scene wherever it lies."""

    def within(row: tuple[Take | None, ...]) -> tuple[Take | None, ...]:
        return tuple(new if take and take.scene == new.scene else take for take in row)

    table.storyboard, table.editing = within(table.storyboard), within(table.editing)


def lay_out(run: Run, slot: int) -> None:
    """Put tokens on a Scene that has come into view, fixed symbols first."""
    state = run.state
    take = state.storyboard[slot]
    assert take
    if "no_symbols" in state.laws.switches:
        return
    for genre in run.content.scenes[take.scene].genres:
        if genre == "any":
            run.then("any_genre", source=take.scene, seat=state.active)
        elif genre in supply(state):
            take = take._replace(tokens=(*take.tokens, genre))
            state.storyboard = put(state.storyboard, slot, take)


@chore("any_genre")
def _any_genre(run: Run) -> None:
    state = run.state
    take = next(take for take in state.storyboard if take and take.scene == run.step.source)
    if genres := supply(state):
        prompt = f"{state.title_of(take.scene)} can be any genre. Which?"
        genre = run.pick(prompt, genres, lambda genre: Option(genre, name(genre), ICONS[genre]))
        _apply(run, _Edit(take, None, genre))


class _Edit(NamedTuple):
    take: Take
    off: Genre | None
    on: Genre | None
    onto: Take | None = None  # where a moved token goes


def _takes(table: Table, effect: Tokens) -> list[Take]:
    storyboard = () if effect.where == "editing" else table.storyboard
    editing = () if effect.where == "storyboard" else table.editing
    return [take for take in (*storyboard, *editing) if take]


def _edits(table: Table, effect: Tokens, take: Take) -> Iterator[_Edit]:
    held = dict.fromkeys(take.tokens)
    if effect.how in ("add", "change"):
        room: list[Genre | None] = [None] if len(take.tokens) < TOKENS_PER_SCENE else []
        for off in held if effect.how == "change" else room:
            for on in supply(table):
                if on != off and effect.genre in (None, on):
                    yield _Edit(take, off, on)
        return
    for off in (genre for genre in held if effect.genre in (None, genre)):
        if effect.how == "remove":
            yield _Edit(take, off, None)
            continue
        for onto in _takes(table, effect):
            if onto != take and len(onto.tokens) < TOKENS_PER_SCENE:
                yield _Edit(take, off, None, onto)


def _no_edit(table: Table, effect: Tokens) -> str | None:
    for take in _takes(table, effect) if table.content.has_genres else ():
        if any(_edits(table, effect, take)):
            return None
    return f"There is no genre token to {effect.how}."


def _describe(table: Table, edit: _Edit) -> Option:
    off, on = (f"{ICONS[genre]} {name(genre)}" if genre else "" for genre in (edit.off, edit.on))
    if edit.onto:
        change = f"{off} to {table.title_of(edit.onto.scene)}"
    else:
        change = f"{off} → {on}" if off and on else f"+ {on}" if on else f"− {off}"
    parts = (edit.off, edit.on, edit.onto.scene if edit.onto else None)
    return Option(">".join(part for part in parts if part), change)


@handles(Tokens, unless=_no_edit)
def _tokens(run: Run, effect: Tokens) -> None:
    state = run.state

    def scene_option(take: Take) -> Option:
        where = "Storyboard" if take in state.storyboard else "Editing Room"
        detail = f"{where} · {icons(take.tokens) or 'no tokens'}"
        return run.card_option(take.scene)._replace(detail=detail)

    takes = [take for take in _takes(state, effect) if any(_edits(state, effect, take))]
    take = run.pick("On which Scene?", takes, scene_option)
    prompt = f"Which token, on {state.title_of(take.scene)}?"
    edits = list(_edits(state, effect, take))
    _apply(run, run.pick(prompt, edits, lambda edit: _describe(state, edit)))


def _apply(run: Run, edit: _Edit) -> None:
    state, take = run.state, edit.take
    tokens = without(take.tokens, edit.off) if edit.off else take.tokens
    replace_take(state, take._replace(tokens=(*tokens, edit.on) if edit.on else tokens))
    if edit.onto and edit.off:
        replace_take(state, edit.onto._replace(tokens=(*edit.onto.tokens, edit.off)))
    run.note("genre", f"{state.title_of(take.scene)}: {_describe(state, edit).label}", take.scene)
