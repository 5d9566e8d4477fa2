"""Effects that could set one another off for ever.

Each card is reduced to links: when this happens, the card makes that happen. A trigger answers
every time, so no ring of links may hold one. An Idea or a Problem acts once and goes back to its
deck, so a ring of those alone dies out unless they make up much of that deck.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from engine.content import cards as c
from engine.packs.library import Box
from engine.packs.mistakes import Mistake
from engine.packs.reading import Entry
from engine.terms import MAX_PLAYERS, PROBLEM_SLOTS, listed
from engine.vocabulary.base import Word
from engine.vocabulary.compound import Choose, Fork, Lasting, Players, Trigger, walk
from engine.vocabulary.continuous import Switch
from engine.vocabulary.dice import RecoverDice, ReopenActions
from engine.vocabulary.instant import BorrowAction, DrawProblem, HoldMeeting, PlayIdea, Resolve
from engine.vocabulary.sets import Arrange

Happening = Literal["build", "meeting", "problem", "resolve", "idea", "borrow"]

_DOES: dict[Happening, str] = {
    "build": "builds a Set Piece",
    "meeting": "holds a meeting",
    "problem": "draws a Problem",
    "resolve": "resolves a Problem",
    "idea": "plays an Idea",
    "borrow": "borrows a role action",
}


class Link(NamedTuple):
    after: Happening
    causes: Happening
    times: int
    entry: Entry
    every_time: bool = False


Routes = dict[tuple[Happening, Happening], tuple[Link, ...]]


def _at_once(words: Iterable[Word], times: int = 1) -> Iterator[tuple[Word, int]]:
    """The effects that can happen straight away, and how often. A lasting one only waits."""
    for word in words:
        match word:
            case Choose():
                yield from _at_once((w for each in word.options for w in each.effects), times)
            case Fork():
                yield from _at_once((*word.then, *word.otherwise), times)
            case Players():
                seats = MAX_PLAYERS if word.who in ("everyone", "others") else 1
                yield from _at_once(word.effects, times * seats)
            case _:
                yield word, times


def _causes(word: Word) -> tuple[tuple[Happening, int], ...]:
    match word:
        case DrawProblem():
            return (("problem", word.count),)
        case Resolve():
            return (("resolve", PROBLEM_SLOTS if word.which == "all" else 1),)
        case Arrange() if word.mode != "move":
            return (("build", 1),)
        case HoldMeeting():
            return (("meeting", 1), ("idea", 1))
        case PlayIdea():
            return (("idea", 1),)
        case BorrowAction():
            return (("borrow", 1),)
    return ()


def _links(entry: Entry) -> Iterator[Link]:
    card = entry.card
    reactions: list[tuple[str, Iterable[Word], bool]] = [
        ("resolve" if word.when == "resolved" else word.when, word.effects, word.when != "resolved")
        for word in walk(card.words())
        if isinstance(word, Trigger)
    ]
    if isinstance(card, c.Idea | c.Problem):
        reactions.append((card.kind, card.effects, False))
    for action in card.actions if isinstance(card, c.Role) else ():
        if not any(isinstance(w, BorrowAction | Players) for w in walk(action.effects)):
            reactions.append(("borrow", action.effects, False))  # the rules lend out no other
    for after in _DOES:
        for _, effects, every_time in (each for each in reactions if each[0] == after):
            for word, times in _at_once(effects):
                for causes, count in _causes(word):
                    link = Link(after, causes, times * count, entry, every_time)
                    if every_time and link[:2] == ("resolve", "problem") and _in_the_queue(card):
                        # What a Problem draws pushes it along a full queue, and out.
                        link = link._replace(times=link.times * PROBLEM_SLOTS, every_time=False)
                    yield link


def _in_the_queue(card: c.Card) -> bool:
    """Whether the card is a Problem whose triggers all leave play when it does."""
    return isinstance(card, c.Problem) and not any(
        isinstance(w, Lasting) for w in walk(card.words())
    )


def _refills(entry: Entry) -> Iterator[Link]:
    """In a queue that is kept full, every Problem drawn resolves one, and the reverse."""
    if Switch(rule="full_queue") in walk(entry.card.words()):
        yield Link("problem", "resolve", 1, entry)
        yield Link("resolve", "problem", 1, entry)


def _routes(links: Iterable[Link]) -> Routes:
    """A chain of links from each happening to every other that it can lead to."""
    routes: Routes = {(link.after, link.causes): (link,) for link in links}
    for via in _DOES:
        for (start, middle), first in list(routes.items()):
            for end in _DOES if middle == via else ():
                if second := routes.get((via, end)):
                    routes.setdefault((start, end), first + second)
    return routes | {(each, each): () for each in _DOES}


def _ring_mistake(link: Link, back: tuple[Link, ...]) -> Mistake:
    steps = "".join(f', so "{each.entry.card.title}" {_DOES[each.causes]}' for each in back)
    return link.entry.mistake(
        "triggers",
        f"This could loop for ever: it {_DOES[link.causes]}{steps}, which sets it off again.",
    )


def _crowded_decks(box: Box, links: list[Link], routes: Routes) -> Iterator[Mistake]:
    for kind, deck in (("idea", box.content.ideas), ("problem", box.content.problems)):
        chaining = [
            link
            for link in links
            if link.entry.card.kind == kind
            and not link.every_time
            and (link.causes, link.after) in routes
        ]
        culprits = {
            link.entry.card.id: link.entry for link in chaining if not link.entry.pack.built_in
        }
        if culprits and 2 * sum(link.times for link in chaining) > len(deck):
            some = listed(f'"{key}"' for key in list(culprits)[:3])
            yield next(iter(culprits.values())).mistake(
                "effects",
                f"This could loop for ever: cards such as {some} lead on to another {kind} so "
                f"often that the chain may not end. At most half of a deck may do that.",
            )


def _endless_turns(box: Box, entries: Iterable[Entry]) -> Iterator[Mistake]:
    """Board actions and triggers that, between them, hand back both a space and its dice."""
    refunds = {ReopenActions, RecoverDice}
    on_board = {type(w) for action in box.content.actions.values() for w in walk(action.effects)}
    for entry in entries:
        card = entry.card
        words = [w for w in walk(card.words()) if isinstance(w, Trigger) and w.when in _DOES]
        given = refunds & {type(w) for w in walk(card.words() if type(card) is c.Action else words)}
        if given and refunds <= given | on_board:
            text = "This could loop for ever: an action would reopen, with the dice to repeat it."
            yield entry.mistake("effects", text)


def _endless_replays(entries: Iterable[Entry]) -> Iterator[Mistake]:
    """A replayed Idea lands on top of the discard pile, so each second replay doubles the chain."""
    replay = PlayIdea(source="discard")
    for entry in entries:
        effects = entry.card.effects if isinstance(entry.card, c.Idea) else ()
        if sum(times for word, times in _at_once(effects) if word == replay) > 1:
            text = "This could loop for ever: an Idea may play from the discard pile only once."
            yield entry.mistake("effects", text)


def loop_mistakes(box: Box) -> Iterator[Mistake]:
    entries = list(box.entries.values())
    companies = [entry for entry in entries if isinstance(entry.card, c.Company)]
    others = [entry for entry in entries if not isinstance(entry.card, c.Company)]
    refills = [link for entry in others for link in _refills(entry)]
    shared = [link for entry in others for link in _links(entry)]
    typical = list({link[:2]: link for link in (*shared, *refills)}.values())
    triggers = [link for link in shared if link.every_time]
    found: dict[str, Mistake] = {}
    # Only one Company is in a game at a time.
    for own in ([], *filter(None, ([*_refills(each), *_links(each)] for each in companies))):
        routes = _routes((*typical, *own))
        for link in (*triggers, *(link for link in own if link.every_time)):
            key, back = link.entry.card.id, routes.get((link.causes, link.after))
            if back is not None and key not in found:
                found[key] = _ring_mistake(link, back)
    yield from found.values()
    any_refills = (link for entry in companies for link in _refills(entry))
    yield from _crowded_decks(box, shared, _routes((*typical, *any_refills)))
    yield from _endless_turns(box, entries)
    yield from _endless_replays(entries)
