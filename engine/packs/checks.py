"""Mistakes that a card shows only beside its pack and the other cards."""

from collections.abc import Iterator

from engine.content import cards as c
from engine.content.scenes import Scene
from engine.content.scripts import ScriptMiddle
from engine.packs.library import Box, Library
from engine.packs.mistakes import MAX_SHOWN, Mistake, advice, quoted
from engine.packs.reading import Entry, Pack
from engine.rules.spaces import TODO_SOURCES
from engine.vocabulary.base import Count, Word
from engine.vocabulary.compound import Players, Trigger, walk
from engine.vocabulary.instant import Gain, Lose, PlayIdea
from engine.vocabulary.scenes import Rewrite, Tokens

# An id is typed in moves and listed in menus, where these already mean something else.
RESERVED_IDS = ("any", "done", "end", "none", "random")


def card_mistakes(library: Library) -> Iterator[Mistake]:
    earlier: dict[str, c.Card] = {}
    for pack in library.packs:
        if not pack.built_in:
            yield from _unknown_removals(pack, earlier)
            yield from _bad_ids(pack)
            for entry in pack.entries:
                yield from (entry.mistake(*each) for each in _out_of_place(entry.card, pack))
        earlier |= {key: card for card in pack.cards for _, key in _ids(card)}
    for box in library.boxes:
        yield from _shared_ids(box)


def _unknown_removals(pack: Pack, earlier: dict[str, c.Card]) -> Iterator[Mistake]:
    known = {key for key, card in earlier.items() if key == card.id}
    for key in [key for key in pack.header.remove if key not in known][:MAX_SHOWN]:
        if role := earlier.get(key):
            text = f'"{key}" is an action of the role "{role.id}". Replace the role to change it.'
        else:
            text = f"No earlier pack has the id {quoted(key)}.{advice(key, sorted(known))}"
        yield Mistake(pack.header_file, "[pack]", "remove", text)


def _ids(card: c.Card) -> Iterator[tuple[str, str]]:
    """The field and the value of every id that a card brings."""
    yield "id", card.id
    for number, action in enumerate(card.actions if isinstance(card, c.Role) else (), 1):
        yield f"actions[{number}].id", action.id


def _bad_ids(pack: Pack) -> Iterator[Mistake]:
    seen: dict[tuple[str, str], Entry] = {}
    for entry in pack.entries:
        first = seen.setdefault((entry.card.kind, entry.card.id), entry)
        if first is not entry:
            text = f'"{first.card.title}" in {first.file} has the same id. Give each its own.'
            yield entry.mistake("id", text)
        for field, key in _ids(entry.card):
            if key in RESERVED_IDS:
                yield entry.mistake(field, f'"{key}" is a word in menus. Choose another id.')


def _shared_ids(box: Box) -> Iterator[Mistake]:
    def clash(entry: Entry, field: str, key: str, owner: Entry) -> Mistake:
        whose = f'{owner.card.kind} "{owner.card.title}" in the pack {owner.pack.id}'
        whose = whose if key == owner.card.id else f"an action of {whose}"
        return entry.mistake(field, f'"{key}" is already the id of {whose}. Choose another.')

    for entry, owner in box.clashes:
        yield clash(entry, "id", entry.card.id, owner)
    owners: dict[str, Entry] = {}
    for entry in sorted(box.entries.values(), key=lambda entry: not entry.pack.built_in):
        for field, key in _ids(entry.card):
            if key in owners:
                yield clash(entry, field, key, owners[key])
            owners.setdefault(key, entry)


def _about_genres(word: Word) -> bool:
    count = word.per if isinstance(word, Gain | Lose) else word
    return (
        isinstance(word, Tokens)
        or (isinstance(word, Rewrite) and word.part == "middle")
        or (isinstance(count, Count) and count.of in ("tokens", "genres"))
    )


def _out_of_place(card: c.Card, pack: Pack) -> Iterator[tuple[str, str]]:
    """Words that are valid, but could never work where they stand."""
    words = list(walk(card.words()))
    has_symbols = isinstance(card, Scene) and bool(card.genres)
    if not pack.expansion and (
        has_symbols or isinstance(card, ScriptMiddle) or any(map(_about_genres, words))
    ):
        text = "Genres are only in the expansion: put this card in a pack with expansion = true."
        yield "genres" if has_symbols else "", text
    for word in words:
        if isinstance(word, Players) and any(isinstance(w, Players) for w in walk(word.effects)):
            yield "effects", 'One "players" effect cannot hold another.'
        for moment, owner in (("resolved", c.Problem), ("game_start", c.Company)):
            its_own = isinstance(card, owner) and word in card.words()
            if isinstance(word, Trigger) and word.when == moment and not its_own:
                yield "when", f'"{moment}" only works among the triggers of a {owner.kind}.'
    if isinstance(card, c.Role):
        for number, action in enumerate(card.actions, 1):
            if action.group != "role":
                yield f"actions[{number}].group", "A role's action takes no group."
    elif type(card) is c.Action:
        lead = card.effects[0]
        if card.group in ("role", "equipment"):
            yield "group", 'A board action needs the group it is shown with, such as "intern".'
        if card.group == "todo" and not (
            isinstance(lead, PlayIdea) and lead.source in TODO_SOURCES
        ):
            yield "effects[1]", 'A "todo" action starts with play_idea from "todo_1" or "todo_2".'
