"""Making what was typed fit to search with."""

from anyascii import anyascii
from rapidfuzz import utils

_LONGEST = 100  # Discord sends autocomplete up to 6,000 characters, whatever an option's own limit


def folded(text: str) -> str:
    """Lower-case ASCII words, and few enough that any search with them is quick."""
    return " ".join(utils.default_process(anyascii(text[:_LONGEST])).split())[:_LONGEST]
