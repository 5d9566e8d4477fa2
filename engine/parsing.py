"""Reading a move back from its notation."""

from contextlib import suppress

from engine import moves as m
from engine.errors import UnreadableMove
from engine.terms import FACES, SLOTS, Face


def _face(word: str) -> Face:
    return FACES[FACES.index(word)]


def _spot(word: str) -> str:
    return word.upper() if len(word) == 2 and word[0] in "abcdef" and word[1].isdigit() else word


def _dice_at(words: list[str]) -> tuple[tuple[str, Face], ...]:
    return tuple((_spot(spot), _face(face)) for spot, face in (word.split("=") for word in words))


def parse_move(text: str) -> m.Move:
    """The move that the text names, legal or not. Case and the order of dice do not matter."""
    with suppress(ValueError):
        match text.lower().split():
            case ["act", space, *dice]:
                return m.Act(space, tuple(sorted(map(_face, dice))))
            case ["place", spot, face]:
                return m.Place(_spot(spot), _face(face))
            case ["take", spot, face]:
                return m.TakeBack(_spot(spot), _face(face))
            case ["reroll", *dice] if dice:
                return m.Reroll(tuple(sorted(_dice_at(dice))))
            case ["shoot", slot, *dice] if dice:
                reading_order = sorted(_dice_at(dice), key=lambda die: die[0][::-1])
                return m.Shoot(SLOTS.index(slot), tuple(reading_order))
            case ["discard", piece, "1" | "2" as stack]:
                return m.Strike(piece, int(stack) - 1)
            case ["put", piece, corner, "0" | "90" | "180" | "270" as degrees]:
                return m.Put(piece, _spot(corner), int(degrees) // 90)
            case ["choose", option]:
                return m.Choose(_spot(option))
            case ["pitch", idea]:
                return m.Pitch(idea)
            case ["done"]:
                return m.Done()
            case ["end"]:
                return m.EndTurn()
    raise UnreadableMove(
        'That is not a move. Pick one from the list, or type one such as "place C3 actor".'
    )
