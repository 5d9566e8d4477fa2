"""Finding the legal moves that a player means: by titles as well as ids, and by part of a move.

A text is a verb, a subject (a card, a space or an answer) and details (faces, squares and numbers).
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from engine import moves as m
from engine.content.cards import Action
from engine.errors import IllegalMove, UnreadableMove
from engine.moves import Move, notation
from engine.parsing import parse_move
from engine.refusals import one_of, why_not
from engine.rules import grid
from engine.rules.spaces import action_at, action_spaces, space_title, subject_of
from engine.terms import FACES, ICONS, SLOTS
from engine.view import View

Words = tuple[str, ...]
Names = dict[str, tuple[str, ...]]  # a subject as the notation has it, and its titles

_MOST_WORDS = 20
_FILLERS = frozenset(("and", "at", "from", "in", "my", "on", "stack", "the", "to", "with"))
_FACE_ICONS = {ord(ICONS[face]): f" {face} " for face in FACES}
_DETAIL = re.compile(rf"{'|'.join(FACES)}|[a-z]?\d+")
_VERBS = {
    "end turn": "end", "end": "end", "finish arranging": "done", "finish": "done", "done": "done",
    "take back": "take", "take": "take", "re roll": "reroll", "reroll": "reroll",
    "place": "place", "lock": "place", "put": "put", "build": "put", "move": "put",
    "act": "act", "shoot": "shoot", "discard": "discard", "pitch": "pitch", "choose": "choose",
}  # fmt: skip


def words_of(text: str) -> Words:
    """Without case, accents, punctuation or small words."""
    letters = unicodedata.normalize("NFKD", text.translate(_FACE_ICONS)).casefold()
    found = re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters))
    return tuple(word for word in found if word not in _FILLERS)


class _Reading(NamedTuple):
    verb: str
    subjects: list[str]  # with none, it may be any
    details: Words


def moves_meant(view: View, text: str) -> list[Move]:
    """The legal moves that the text clearly names, or none if it is not understood.

    Raises `IllegalMove`, with the reason, if it names something that cannot be done.
    """
    with suppress(UnreadableMove):
        if (move := parse_move(text)) in view.moves:
            return [move]
    readings = list(_readings(view, words_of(text)[:_MOST_WORDS]))
    for reading in readings:
        if found := _fitting(view, reading):
            return found
    if readings:
        raise IllegalMove(_reason(view, readings[0]))
    return []


def why_unknown(view: View, text: str) -> str | None:
    """For a text that is not understood but has a verb: what that verb could take."""
    for verb, _ in _verb_and_rest(words_of(text)):
        legal = [move for move in view.moves if move.verb == verb]
        if verb == "choose" or not (legal or (verb == "shoot" and not view.decision)):
            return why_not(view, _filled_in(view, verb, ""))
        in_play, _ = _names(view, verb)
        keys = SLOTS if verb == "shoot" else map(_subject, legal)
        if titles := list(dict.fromkeys(in_play[key][0] for key in keys if key in in_play)):
            return f"Just now, “{verb}” takes {one_of(titles)}."
    return None


def _verb_and_rest(words: Words) -> Iterator[tuple[str, Words]]:
    for length in (2, 1):
        if verb := _VERBS.get(" ".join(words[:length])):
            yield verb, words[length:]
            return


def _readings(view: View, words: Words) -> Iterator[_Reading]:
    """A whole title needs no verb. After a verb, part of one will do."""
    kind = view.decision.kind if view.decision else None
    implied = {"pitch": ["pitch"], "arrange": ["put"], "choice": ["choose"], None: ["act", "shoot"]}
    for verb in implied[kind]:
        yield from _read(view, verb, words, has_verb=False)
    for verb, rest in _verb_and_rest(words):
        found = list(_read(view, verb, rest, has_verb=True))
        if not found and all(map(_DETAIL.fullmatch, rest)) and not (rest and verb == "choose"):
            found = [_Reading(verb, [], rest)]
        yield from found


def _read(view: View, verb: str, words: Words, has_verb: bool) -> Iterator[_Reading]:
    """The best reading with this verb, if there is one: the longest run of words that is a name."""
    tiers = [
        [
            (key, words_of(name))
            for key, titles in names.items()
            # Alone, "2" or "top" could mean too many things.
            for name in (*titles, *[key] * (has_verb or not (key.isdigit() or verb == "shoot")))
        ]
        for names in _names(view, verb)
    ]
    for size in range(len(words), 0, -1):
        for start in range(len(words) - size + 1):
            run, details = words[start : start + size], words[:start] + words[start + size :]
            if not all(map(_DETAIL.fullmatch, details)):
                continue
            tries = [[key for key, name in tier if name == run] for tier in tiers]
            if has_verb and not all(map(_DETAIL.fullmatch, run)):
                tries += [[key for key, name in tier if _is_part(run, name)] for tier in tiers]
            if subjects := next(filter(None, tries), None):
                yield _Reading(verb, list(dict.fromkeys(subjects)), details)
                return


def _is_part(run: Words, name: Words) -> bool:
    rest = iter(name)
    return all(word in rest for word in run)


def _names(view: View, verb: str) -> tuple[Names, Names]:
    """What the verb may be used on here, and what else a player may name in error."""
    content = view.content

    def titled(cards: Iterable[str | None]) -> Names:
        return {card: (view.title_of(card),) for card in cards if card}

    def spaces(keys: Iterable[str]) -> Names:
        return {key: (key,) if grid.on_set(key) else _space_titles(view, key) for key in keys}

    match verb:
        case "put" | "discard":
            lifted = view.arranging.lifted if view.arranging else ()
            near = (*view.offer, *lifted, *(tile.piece for tile in view.tiles))
            return titled(near), titled(content.pieces)
        case "pitch":
            return titled(view.hand), titled(content.ideas)
        case "shoot":
            takes = zip(SLOTS, view.storyboard, strict=True)
            return {
                slot: (view.title_of(take.scene) if take else slot,) for slot, take in takes
            }, {}
        case "choose" if view.decision:
            return {option.key: (option.label,) for option in view.decision.options}, {}
        case "act" | "place" | "take" | "reroll":
            own = list(action_spaces(view))
            if verb != "act":
                own += [*grid.squares(content.board.set_size), *(die.spot for die in view.dice)]
            others = (key for key, card in content.cards.items() if isinstance(card, Action))
            return spaces(own), titled(others)
    return {}, {}


def _space_titles(view: View, space: str) -> tuple[str, ...]:
    action = action_at(view, space)
    return (
        space_title(view, space),
        action.title,
        view.title_of(subject_of(view, action) or action.id),
    )


def _subject(move: Move) -> str:
    if isinstance(move, m.Reroll):
        return move.dice[0][0] if len(move.dice) == 1 else ""
    return "".join(notation(move).split()[1:2])


def _whole(verb: str, subject: str, details: Words) -> Move | None:
    """The move, if every part of it was given."""
    text = f"{verb} {subject} {' '.join(details)}"
    if verb in ("shoot", "reroll"):
        text = re.sub(rf"(?<=[\w.]) ({'|'.join(FACES)})\b", r"=\1", text)
    with suppress(UnreadableMove):
        return parse_move(text)
    return None


def _fitting(view: View, reading: _Reading) -> list[Move]:
    verb, subjects, details = reading
    whole = [move for subject in subjects if (move := _whole(verb, subject, details))]
    legal = [move for move in whole if move in view.moves]
    if legal or (whole and details):  # a die that was not named is never added to those that were
        return legal
    return [
        move
        for move in view.moves
        if move.verb == verb
        and (not subjects or _subject(move) in subjects)
        and Counter(details) <= Counter(words_of(notation(move)))
    ]


def _filled_in(view: View, verb: str, subject: str, details: Words = ()) -> Move:
    """A whole move made of whatever parts were given, to ask why it is refused."""
    face = next((face for face in (*details, *view.pool) if face in FACES), FACES[0])
    square = next(
        (word.upper() for word in details if word[1:].isdigit() and word[0].isalpha()), ""
    )
    spot = subject or square or grid.square(0, 0)
    moves: tuple[Move, ...] = (
        m.Act(subject, ()),
        m.Place(spot, face),
        m.TakeBack(spot, face),
        m.Reroll(((spot, face),)),
        m.Shoot(SLOTS.index(subject) if subject in SLOTS else 0, ()),
        m.Strike(subject, 0),
        m.Put(subject, square or grid.square(0, 0), 0),
        m.Done(),
        m.Choose(subject),
        m.Pitch(subject),
        m.EndTurn(),
    )
    return next(move for move in moves if move.verb == verb)


def _reason(view: View, reading: _Reading) -> str:
    verb, subjects, details = reading
    if verb == "shoot" and not subjects:
        subjects = list(SLOTS)
    reasons = {}
    for subject in subjects[:3] or [""]:
        move = _whole(verb, subject, details) or _filled_in(view, verb, subject, details)
        if move in view.moves:  # so what was wrong is a detail that it does not use
            reasons[subject] = f"That is not how it is written. Try “{notation(move)}”."
        else:
            reasons[subject] = why_not(view, move)
    if len(set(reasons.values())) == 1:
        return next(iter(reasons.values()))
    in_play, others = _names(view, verb)
    titles = others | in_play
    return " ".join(f"{titles[key][0]}: {reason}" for key, reason in reasons.items())
