"""Finding a card by its title. It sees whole sets of cards and no game, so it knows no hand."""

from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process

from bot.reference.queries import folded
from engine.content import Content
from engine.content.cards import Action, Card
from engine.packs import Library
from engine.vocabulary.needs import NEEDS

_KINDS = {"set_piece": "Set Piece", "company": "Production Company"}


def kind_of(card: Card) -> str:
    if type(card) is Action:
        return f"Action for {NEEDS[card.need].text}"
    return _KINDS.get(card.kind) or card.kind.replace("_", ", ").capitalize()


class Catalogue:
    def __init__(self, contents: Iterable[Content]) -> None:
        """Where two sets of cards share an id, the later one's card is shown."""
        self.sources = {key: content for content in contents for key in content.cards}
        cards = (content.cards[key] for key, content in self.sources.items())
        self._cards = sorted(cards, key=lambda card: folded(card.title))
        self._titles = [folded(card.title) for card in self._cards]

    def search(self, query: str, limit: int) -> list[Card]:
        """The card with that id, or else those whose titles begin so, and then the nearest."""
        if query in self.sources:
            return [self.sources[query].cards[query]]
        if not (wanted := folded(query)):
            return self._cards[:limit]
        found = process.extract(
            wanted, self._titles, scorer=fuzz.WRatio, limit=limit, score_cutoff=72
        )
        begun = (index for index, title in enumerate(self._titles) if title.startswith(wanted))
        best = dict.fromkeys((*begun, *(index for _, _, index in found)))
        return [self._cards[index] for index in list(best)[:limit]]


@lru_cache(maxsize=32)
def catalogue(library: Library, in_play: Content | None) -> Catalogue:
    """A running game keeps the cards that it started with, so its own come first."""
    return Catalogue(filter(None, (library.content(True), library.content(False), in_play)))
