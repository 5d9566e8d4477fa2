"""Whether the cards that are left, once every pack is laid, make a game."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from engine.content import Content
from engine.dealing import decks
from engine.packs.library import Box
from engine.rules.laws import laws_of
from engine.terms import FILM_LENGTH, MAX_PLAYERS, PITCHES, PROBLEM_SLOTS, SLOTS, TODO_SLOTS, name
from engine.vocabulary.compound import walk
from engine.vocabulary.instant import Resolve
from engine.vocabulary.scenes import Tokens
from engine.vocabulary.sets import Arrange

MIN_PIECES = 4
MAX_BOARD_ACTIONS = 20
_MIN_PROBLEMS = PROBLEM_SLOTS + 1
_USUAL_HAND, _MOST_IN_USUAL_HANDS = 3, 12


def shortages(box: Box) -> Iterator[tuple[str, str]]:
    """The kind of card and the trouble, for everything that a game would lack."""
    content = box.content
    fixed = [scene for scene in content.scenes.values() if "any" not in scene.genres]
    for kind, cards, least, purpose in (
        ("scene", content.scenes, FILM_LENGTH + len(SLOTS), "for a film and a Storyboard"),
        ("scene", fixed, len(SLOTS), "that are not ANY GENRE, for the first Storyboard"),
        ("script_top", content.tops, 1, "for the Script"),
        ("script_middle", content.middles, int(box.expansion), "for the Script"),
        ("script_bottom", content.bottoms, 1, "for the Script"),
        ("set_piece", content.pieces, MIN_PIECES, "to build a Set"),
        ("role", content.roles, MAX_PLAYERS, "for a full table"),
    ):
        if len(cards) < least:
            yield kind, f"needs at least {least} {purpose}, and has {len(cards)}"
    yield from _thin_decks(content)
    yield from _missing_actions(content)


def _missing_actions(content: Content) -> Iterator[tuple[str, str]]:
    words = [word for action in content.actions.values() for word in walk(action.effects)]
    if not any(isinstance(word, Arrange) and word.mode != "move" for word in words):
        yield "action", "needs a board action that builds Set Pieces"
    if not any(isinstance(word, Resolve) for word in words):
        yield "action", "needs a board action that resolves Problems"
    if (count := len(content.actions)) > MAX_BOARD_ACTIONS:
        yield "action", f"has {count} board actions, and the limit is {MAX_BOARD_ACTIONS}"
    offered = {genre for scene in content.scenes.values() for genre in scene.genres}
    offered |= {w.genre or "any" for w in words if isinstance(w, Tokens) and w.how == "add"}
    required = {genre for middle in content.middles.values() for genre in middle.requires}
    for genre in () if "any" in offered else sorted(required - offered):
        yield "scene", f"can ask for {name(genre)}, which no Scene or board action gives"


def _thin_decks(content: Content) -> Iterator[tuple[str, str]]:
    """Solo play and each Company leave some cards out, so every such game is counted."""
    # The first cards of a large deck nearly always suffice, which keeps the count quick.
    sample = replace(
        content,
        ideas=dict(islice(content.ideas.items(), 60)),
        problems=dict(islice(content.problems.items(), 12)),
        equipment={},
    )
    games: list[tuple[str | None, int]] = [(None, 1)]
    for company in content.companies.values():
        games += [(company.id, level + 1) for level in range(len(company.levels) or 1)]
    for key, level in games:
        for solo in (False, True):
            doubtful = any(_too_few(sample, solo, key, level))
            if doubtful and (found := list(_too_few(content, solo, key, level))):
                yield from found
                return


def _too_few(
    content: Content, solo: bool, company: str | None, level: int
) -> Iterator[tuple[str, str]]:
    dealt = decks(content, solo, company, level)
    hand = laws_of(content, company, level, ()).hand_size
    held = (hand or _USUAL_HAND) if solo else hand * MAX_PLAYERS if hand else _MOST_IN_USUAL_HANDS
    game = " that work in solo play" if solo else ""
    game += f' under the Company "{content.companies[company].title}"' if company else ""
    for kind, cards, least, purpose in (
        ("idea", dealt.ideas, held + PITCHES + TODO_SLOTS, "hands, a meeting and the To Do list"),
        ("problem", dealt.problems, _MIN_PROBLEMS, "the queue and the deck"),
    ):
        if len(cards) < least:
            yield kind, f"needs at least {least}{game}, for {purpose}, and has {len(cards)}"
