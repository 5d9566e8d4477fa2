"""What a control carries in its `custom_id`. No view object is kept, so it outlives a restart."""

from typing import NamedTuple, Self

MENU = "*"  # the verb of a menu, each of whose options carries its own


class Address(NamedTuple):
    film: int = 0  # 0 for controls that belong to no game
    position: int = 0
    verb: str = ""
    arg: str = ""

    def custom_id(self, index: int) -> str:
        """The index keeps two controls that mean the same from sharing an id."""
        return f"{self.film}:{self.position}:{index}:{self.verb}:{self.arg}"

    @classmethod
    def read(cls, custom_id: str, values: list[str]) -> Self:
        film, position, _, verb, arg = custom_id.split(":", 4)
        if verb == MENU:
            _, verb, arg = values[0].split(":", 2)
        return cls(int(film), int(position), verb, arg)


NO_GAME = Address()
