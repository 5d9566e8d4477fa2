"""Whole games in which every kind of control is pressed, and what it said is held against it.

python -m tests.bot.promises 20    # games for each Company, base and expansion
"""

import re
import sys
from collections import Counter
from random import Random
from typing import NamedTuple

from bot.film import playing
from bot.film.model import Film, Seat
from bot.film.player import Person
from bot.handlers import HANDLERS
from bot.handlers.request import Request
from bot.screens import details, finale, hand, plans, story, turn
from bot.screens.kit import Buttons, Choice, Menu, Picture, Screen
from bot.screens.words import clipped
from engine import Game, Setup
from engine.events import before_next_turn, net_shifts
from engine.packs import load_library
from engine.terms import amount

LIBRARY = load_library()
NOW = 1_800_000_000.0
TOTAL = re.compile(r"(?:All told:|With the turn's end:|End turn:|In all) ([^.(·\n]*)")
SHIFT = re.compile(r"([+−])(?:\$(\d+)|(\d+) (Schedule|Quality))")
MOVING = ("play", "follow", "accept")


class Press(NamedTuple):
    kind: str
    control: Choice
    said: str  # beside the control
    cards: str = ""  # the text of cards on show that it plays or answers


def tables():
    """Each Company at its last level, and none."""
    for expansion in (False, True):
        companies = LIBRARY.content(expansion).companies
        yield expansion, None, 1
        for key, card in companies.items():
            yield expansion, key, len(card.levels) or 1


def controls(screen):
    for block in screen.blocks:
        if isinstance(block, Buttons | Menu):
            yield from (choice for choice in block.choices if not choice.disabled)


def words(screen):
    text = "\n".join(block for block in screen.blocks if isinstance(block, str))
    return text.replace("\\", "").replace("\u200b", "")


def shifts_in(text):
    found = Counter()
    for sign, dollars, size, dial in SHIFT.findall(text):
        found[dial.lower() or "budget"] += int(dollars or size) * (1 if sign == "+" else -1)
    return found


def twin(film):
    copy = Film.model_validate_json(film.model_dump_json())
    copy.started, copy.log = film.started, list(film.log)
    return copy


def use(film, control, seat=None):
    user = film.seats[film.game.deciders[0] if seat is None else seat].user
    request = Request(film, Person(user, "Player"), LIBRARY, NOW, "live", control.arg)
    return HANDLERS[control.verb].function(request)


def everything_shown(film):
    view = film.game.view()
    screens = [
        turn.turn_screen(film),
        story.log_screen(film, -1),
        *(details.details_screen(film, view, topic) for topic in ("goal", "problems", "actions")),
        *(hand.hand_screen(film, film.game.view(seat)) for seat in range(view.players)),
    ]
    return [b.alt if isinstance(b, Picture) else b for screen in screens for b in screen.blocks]


class Auditor:
    def __init__(self, expansion, company, level, seed, presses_a_position=3):
        self.chance, self.tally, self.presses = Random(seed), Counter(), presses_a_position
        players = self.chance.choice((1, 2, 3))
        setup = Setup(roles=(None,) * players, company=company, level=level, budget=22, schedule=10)
        seats = [Seat(user=number, name=f"Player {number}") for number in range(1, players + 1)]
        self.film = Film(guild=1, channel=2, host=1, seats=seats, touched=NOW)
        playing.begin(self.film, Game.start(LIBRARY.content(expansion), setup, seed), 1, NOW)

    def play(self):
        while self.film.status == "playing":
            self._sometimes_get_ready()
            presses = list(self._on_offer())
            kinds = sorted({press.kind for press in presses})
            for kind in self.chance.sample(kinds, min(len(kinds), self.presses)):
                press = self.chance.choice([each for each in presses if each.kind == kind])
                self._audit(twin(self.film), press)
            self._audit(self.film, self._for_the_film(presses), undoing=False)
        return self.tally

    def _sometimes_get_ready(self):
        """A plan is followed up to its shot, which then has a button of its own."""
        film, view = self.film, self.film.game.view()
        if not view.decision and self.chance.random() < 0.3:
            for way in plans.ways(film, view, self.chance.randrange(3), most=1):
                if way.shoots and not way.later and way.moves[1:]:
                    user = film.seats[view.active].user
                    playing.play(film, view.active, way.moves[:-1], user, NOW)

    def _for_the_film(self, presses):
        """Shots come first, so that films get finished."""
        for kinds, keenness in ((("shot", "plan"), 0.9), (("set-up", "action", "editor"), 0.75)):
            wanted = [press for press in presses if press.kind in kinds]
            if wanted and self.chance.random() < keenness:
                return self.chance.choice(wanted)
        return self.chance.choice(presses)

    def _on_offer(self):
        film, state = self.film, self.film.game.state
        is_private = state.decision and state.decision.private
        screen = use(twin(film), Choice("", "hand")) if is_private else turn.turn_screen(film)
        for control in controls(screen):
            if control.verb in ("plan", "arrange"):
                yield from self._previewed(use(twin(film), control))
            elif control.verb == "play":
                yield from self._played(screen, control)
        if not is_private and self.chance.random() < 0.1:
            yield from self._previewed(use(twin(film), Choice("", "hint")), "hint")
        if state.players > 1 and not state.decision and self.chance.random() < 0.2:
            yield from self._suggested(self.chance.choice(list(controls(screen))))

    def _played(self, screen, control):
        state, said = self.film.game.state, f"{control.label}\n{clipped(control.detail, 100)}"
        if state.decision:
            shown = [state.decision.source, *(o.key for o in state.decision.options)]
            cards = [state.content.cards[key] for key in shown if key in state.content.cards]
            mine = [c for c in cards if c.id == shown[0] or c.title in control.label]
            marks = (control.label, "Whichever you choose")
            beside = [row for row in words(screen).splitlines() if any(m in row for m in marks)]
            yield Press(
                "answer", control, "\n".join((said, *beside)), " ".join(c.text for c in mine)
            )
        elif control.label.startswith("End turn"):
            yield Press("end", control, words(screen).splitlines()[-1])
        elif control.label.startswith("Shoot"):
            yield Press("shot", control, control.label)
        elif editor := self._editor_opened_by(control):
            yield from self._previewed(editor)
        elif not control.label.startswith("Or: "):
            yield Press("action", control, said)

    def _editor_opened_by(self, control):
        film = twin(self.film)
        screen = use(film, control)
        is_preview = isinstance(screen, Screen) and film.moves == self.film.moves
        return is_preview and any(each.verb == "arrange" for each in controls(screen)) and screen

    def _previewed(self, screen, kind=None):
        text = words(screen)
        for control in controls(screen):
            if control.verb in MOVING:
                what = (
                    "plan" if "### Shoot" in text else "set-up" if "### Prep" in text else "editor"
                )
                yield Press(kind or what, control, text)
            elif control.label == "Keep it, next piece" and "must be put back" in text:
                yield from self._previewed(use(twin(self.film), control))

    def _suggested(self, control):
        film = self.film
        if control.verb == "play":
            use(film, control._replace(verb="suggest"), (film.game.state.active + 1) % 2)
            screen = turn.turn_screen(film)
            said = words(screen).partition("suggests:")[2].rpartition("\n")[0]
            yield from (
                Press("suggestion", c, said) for c in controls(screen) if c.verb == "accept"
            )

    def _audit(self, film, press, undoing=True):
        number, before = film.moves, film.game.state
        undoing = undoing and press.kind != "suggestion" and not film.suggestions
        shown = everything_shown(film) if undoing and not press.control.final else None
        answer = use(film, press.control)
        if film.moves == number:  # it asks first, or opens the Set's editor
            sure = [c for c in controls(answer) if c.label == "Do it anyway"]
            if not sure:
                return
            use(film, sure[0])
        entries = [entry for entry in film.log if entry.number >= number]
        events = list(before_next_turn(event for entry in entries for event in entry.events))
        self.tally[press.kind] += 1
        try:
            self._check_events(film, press, before, events)
            if film.status == "playing":
                self._check_undo(film, press, number, shown)
            else:
                self._check_score_sheet(film, press)
        except AssertionError as error:
            happened = [(event.text, event.cause) for event in events]
            raise AssertionError(f"{error}\n{press}\n{happened}") from error

    def _check_events(self, film, press, before, events):
        said, drawn, is_luck = f"{press.said}\n{press.cards}", set(), False
        is_pitch = before.decision and before.decision.kind == "pitch"
        asking = before.decision.source if before.decision else None
        for event in events:
            if event.cause in drawn:  # a new Problem's own doing, which nobody could know
                continue
            if event.kind == "problem" and event.reveals and event.cards:
                drawn.add(event.cards[0])
                assert re.search("[Dd]raws? (a|\\d) Problem", said), "a draw was not named"
                self.tally["draws"] += 1
            elif event.kind == "gamble":
                assert re.search("[Rr]olls? a (spare )?die", said), "a roll was not named"
                self.tally["rolls"] += 1
            elif event.kind == "idea" and event.reveals and "Idea" in said:
                drawn.update(event.cards)
            in_play = (*before.problems, before.setup.company)
            if event.cause in in_play and event.cause != asking and not (is_luck or is_pitch):
                told = before.title_of(event.cause) in said or event.text in said
                assert told, "a card in play was not named"
                self.tally["cards in play"] += 1
            is_luck = is_luck or bool(drawn) or event.kind in ("gamble", "pitches", "roll")
        self._check_dials(film, press, before, events, is_luck)

    def _check_dials(self, film, press, before, events, is_luck):
        moved = net_shifts(events)
        if total := TOTAL.search(press.said):
            stated = shifts_in(total[1])
            is_whole = not film.game.state.decision and "It pauses" not in press.said
            is_whole &= "turn's end" not in total[0] or "end turn" in press.control.label
            if "unless" not in total[1] and (is_whole and not self._shut_down(film)):
                assert stated == moved, "a certain total was wrong"
                self.tally["certain totals"] += 1
        elif press.kind == "shot":
            stated = shifts_in(press.said)
            stated["budget"] -= int(re.search(r"· \$(\d+)", press.said)[1])
            is_asked = film.game.state.decision and film.game.state.agenda[0].task == "any_genre"
            assert stated == moved or is_asked, "a shot's label was wrong"  # a new Scene's genre
        elif not is_luck:
            for dial, size in (event.shift for event in events if event.shift):
                said = f"{press.said} {press.cards}"
                is_floored = size < 0 and not getattr(film.game.state, dial)
                assert amount(dial, abs(size)) in said or is_floored, "a dial was not named"

    @staticmethod
    def _shut_down(film):
        return film.game.outcome and not film.game.outcome.wrapped

    def _check_undo(self, film, press, number, shown):
        point = playing.undo_point(film)
        assert press.control.final == (not point or point.number != number), "the mark was wrong"
        if shown:
            use(film, Choice("", "undo"))
            assert everything_shown(film) == shown, "a screen differs after Undo"
            self.tally["undone"] += 1

    def _check_score_sheet(self, film, press):
        state = film.game.state
        if state.outcome.wrapped:
            text = words(finale.finale_screen(film))
            start, *lines, end = (line for line in text.splitlines() if line.startswith("- "))
            points = sum(shifts_in(line.split(" from")[0])["quality"] for line in lines)
            first, last = (int(re.search(r"Quality (\d+)", line)[1]) for line in (start, end))
            assert first + points == last == state.quality, f"the sheet does not add up: {text}"
            self.tally["score sheets"] += 1
            if promised := re.search(r"scored: Quality (\d+)", press.said):
                assert int(promised[1]) == last, "the result was not as promised"


def audit(seeds, chosen=None, **options):
    tally = Counter()
    for index, table in enumerate(chosen or tables()):
        for seed in seeds:
            try:
                tally += Auditor(*table, f"{index}/{seed}", **options).play()
            except Exception as error:
                error.add_note(f"at the table {table}, with seed {index}/{seed}")
                raise
    return tally


if __name__ == "__main__":
    print(dict(audit(range(int(sys.argv[1])))))
