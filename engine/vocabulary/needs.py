"""The dice that an action asks for, as a pack writes them: "pair", "camera or actor"."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from engine.terms import FACES, Face, names


class Need(NamedTuple):
    dice: int
    text: str
    matching: bool = False
    faces: tuple[Face, ...] = FACES
    cash: int = 0  # may be paid in place of the last die


NEEDS: dict[str, Need] = {
    "any": Need(1, "any die"),
    "any two": Need(2, "any two dice"),
    "pair": Need(2, "two matching dice", matching=True),
    "triple": Need(3, "three matching dice", matching=True),
    "four alike": Need(4, "four matching dice", matching=True),
    **{f"any two or ${n}": Need(2, f"two dice, or one and ${n}", cash=n) for n in (1, 2, 3)},
    **{face: Need(1, f"one {names([face])} die", faces=(face,)) for face in FACES},
    **{
        f"{one} or {other}": Need(1, f"one {names([one, other], 'or')} die", faces=(one, other))
        for one in FACES
        for other in FACES
        if one != other
    },
}


def _known(need: str) -> str:
    if need not in NEEDS:
        raise ValueError(
            'use "any", "any two", "pair", "triple", "four alike", "any two or $1", '
            'a face such as "actor", or two such as "camera or actor"'
        )
    return need


NeedName = Annotated[str, AfterValidator(_known)]
