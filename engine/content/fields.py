"""The kinds of text that cards are made of, with their limits."""

import re
import unicodedata
from typing import Annotated

import emoji
from pydantic import AfterValidator, Field, StringConstraints


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise ValueError("must be one line of plain text")
    return unicodedata.normalize("NFC", text)


def one_emoji(text: str) -> str:
    """The emoji in its fully qualified form, the only one that Discord takes on a control."""
    if not emoji.is_emoji(text):
        raise ValueError(f'"{text}" is not a single emoji')
    return emoji.emojize(emoji.demojize(text))


def _not_a_square(text: str) -> str:
    if re.fullmatch("[a-f][0-9]", text):
        raise ValueError("this would be read as a square of the Set: use a longer id")
    return text


Id = Annotated[
    str, Field(pattern="^[a-z][a-z0-9-]*$", max_length=32), AfterValidator(_not_a_square)
]
Title = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=32),
    AfterValidator(_one_line),
]
Line = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=140), AfterValidator(_one_line)
]
Emoji = Annotated[str, AfterValidator(one_emoji)]
Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
