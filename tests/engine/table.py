"""A small game with fixed numbers, so that tests of the rules do not move when data/ is tuned."""

from pydantic import TypeAdapter

from engine import Game, IllegalMove, Setup, notation, parse_move
from engine.content import Content
from engine.content import cards as c
from engine.content.board import Board
from engine.content.scenes import Scene
from engine.content.scripts import ScriptBottom, ScriptMiddle, ScriptTop
from engine.effects.run import Run
from engine.foresight import Foresight
from engine.rules.grid import squares
from engine.rules.laws import InForce, laws_of
from engine.state import Die, Take
from engine.terms import DICE, MOODS
from engine.vocabulary.compound import Effect

ALL_BLUE = squares(5)
EFFECT = TypeAdapter(Effect)


def do(word, **fields):
    return {"do": word, **fields}


def rule(word, **fields):
    return {"rule": word, **fields}


def when(moment, *effects, **fields):
    return {"when": moment, "effects": effects, **fields}


def gain(**amounts):
    return do("gain", **amounts)


def lose(**amounts):
    return do("lose", **amounts)


def _cards(model, cards):
    return {key: model(id=key, title=key.title(), **fields) for key, fields in cards.items()}


def _action(need, *effects, **fields):
    return {"need": need, "effects": effects, **fields}


def _role(**actions):
    return {"actions": tuple(_cards(c.Action, actions).values())}


def _scene(*moods, pattern=("camera actor", "light ."), **fields):
    return {"moods": moods, "pattern": pattern, "picture": ["🎬"], **fields}


def _piece(first, second="🌵"):
    return {"top": (first, second), "bottom": ("🌵", "🌵")}


_DIALS = {"budget": (10, 11, 12, 13, 14, 15), "schedule": (9, 8, 7, 6, 5, 4)}
_BOARD = Board(
    set_size=5, budget_max=20, schedule_max=12, quality_max=15, quality_start=5,
    quality_to_win=11, normal=_DIALS,
    easy={"budget": (20,) * 6, "schedule": (12,) * 6},
    hard={"budget": (3,) * 6, "schedule": (2,) * 6},
    storyboard=({"cost": 4, "schedule": 1}, {"cost": 3}, {"cost": 2, "quality": -1}),
    scene_deck=25, script_stack=5, equipment=0, problems_per_bonus=5, bonus_budget=2,
    bonus_schedule=1, cues=("",) * 5, verdicts=("Not Bad", "Masterpiece"),
)  # fmt: skip
_ACTIONS = {
    "left": _action("any two", do("resolve", which="left"), group="resolve"),
    "middle": _action("pair", do("resolve", which="middle"), group="resolve"),
    "right": _action("triple", do("resolve", which="right"), group="resolve"),
    "build": _action("pair", do("arrange", mode="either", cost=1), group="build"),
    "intern": _action("any", do("turn_dice"), do("draw_problem"), group="intern"),
    "meeting": _action("any", do("meeting"), group="meeting"),
    "todo": _action("any two or $1", do("play_idea", source="todo_1"), group="todo"),
    "refresh": _action("any", do("redraw"), group="refresh"),
}
_ROLES = {
    "director": _role(
        compromise=_action("any two", do("trade", budget=3, schedule=2, quality=3)),
        design=_action("any two", do("arrange", mode="both", cost=1)),
    ),
    "editor": _role(
        playback=_action("any", do("play_idea", source="discard")),
        gaff=_action("camera or light", do("resolve")),
    ),
    "star": _role(
        sides=_action("any", do("rewrite")), power=_action("actor", do("play_idea", source="todo"))
    ),
    **{
        name: _role(**{f"{name}-{n}": _action("vfx", gain(budget=n)) for n in (1, 2)})
        for name in ("extra", "runner", "driver")
    },
}
_SCENES = {
    **{f"{mood}{n}": _scene(mood) for mood in MOODS for n in range(5)},
    "prize": _scene("comedic", quality=2, bonus=[gain(budget=1)]),
    "mixed": _scene("comedic", "tragic"),
    "duo": _scene("violent", pattern=["art sound"]),
    "digital": _scene("violent", pattern=["vfx sound"]),
}
_PIECES = {
    "plank": _piece("blue", "blue"),
    **{f"flat{n}": _piece("blue") for n in range(5)},
    **{
        space.replace("_", "-"): _piece(space, "blue")
        for space in ("discount", "quality", "problem", "no_vfx", "wild", "art")
    },
}
_HARMLESS = {"hint": "set", "triggers": [when("game_start", gain(budget=1))]}


def content(expansion=False, **extra):
    """Ideas called idea0, idea1… gain 1 Quality. Problems called snag0, snag1… do nothing."""
    half = {"form": "each", "moods": ["violent"], "points": 0}
    kinds = {
        "actions": (c.Action, _ACTIONS),
        "scenes": (Scene, _SCENES),
        "ideas": (c.Idea, {f"idea{n}": {"effects": [gain(quality=1)]} for n in range(24)}),
        "problems": (c.Problem, {f"snag{n}": _HARMLESS for n in range(10)}),
        "tops": (ScriptTop, {f"top{n}": half for n in range(6)}),
        "middles": (ScriptMiddle, {}),
        "bottoms": (ScriptBottom, {f"end{n}": half for n in range(6)}),
        "pieces": (c.SetPiece, _PIECES),
        "roles": (c.Role, _ROLES),
        "equipment": (c.Equipment, {}),
        "companies": (c.Company, {"gold": {"rules": [rule("full_queue")]}}),
    }
    board = _BOARD
    if expansion:
        middle = {"requires": {"western": 4}, "bans": ["fantasy"]}
        kinds["middles"] = (ScriptMiddle, {f"mid{n}": middle for n in range(6)})
        kit = {f"kit{n}": _action("any", gain(budget=2)) for n in range(5)}
        kinds["equipment"] = (c.Equipment, kit)
        board = board.model_copy(update={"equipment": 3})
    return Content(
        board,
        **{k: _cards(model, cards | extra.get(k, {})) for k, (model, cards) in kinds.items()},
    )


BASE, B_MOVIE = content(), content(expansion=True)


def takes(*scenes, length=3):
    row = [Take(each) if isinstance(each, str) else each for each in scenes]
    return (*row, *[None] * (length - len(row)))


def film(*scenes):
    return takes(*scenes, length=5)


def dice(status, text):
    return tuple(Die(*each.split("="), status) for each in text.split())


class Play:
    """A game to step through by notation. Its attributes are those of the position."""

    def __init__(self, game):
        self.game, self.events = game, []

    def __getattr__(self, name):
        return getattr(self.game.state, name)

    @property
    def seat(self):
        return self.game.deciders[0]

    @property
    def moves(self):
        return [notation(move) for move in self.game.legal_moves(self.seat)]

    @property
    def keys(self):
        return [option.key for option in self.decision.options]

    @property
    def dials(self):
        return self.budget, self.schedule, self.quality

    def starting(self, words):
        return [move for move in self.moves if move.startswith(words)]

    def set(self, **fields):
        state = self.game.state.copy()
        vars(state).update(fields)
        setup = state.setup
        state.laws = laws_of(
            state.content, setup.company, setup.level, state.problems, state.lasting
        )
        state.aside = DICE - len(state.pool) - len(state.dice)
        return self._settle(Run(state, state.active))

    def play(self, *moves, seat=None):
        for move in moves:
            who = self.seat if seat is None else seat
            self.game, events = self.game.play(who, parse_move(move))
            self.events += events
        return self

    def choose(self, *keys):
        return self.play(*(f"choose {key}" for key in keys))

    def run(self, *effects):
        run = Run(self.game.state.copy(), self.active)
        run.then(*map(EFFECT.validate_python, effects), source=next(iter(self.content.ideas)))
        return self._settle(run)

    def _settle(self, run):
        run.settle()
        self.game = Game(run.state)
        self.events += run.events
        return self

    def refusal(self, move):
        try:
            self.game.play(self.seat, parse_move(move))
        except IllegalMove as error:
            return str(error)
        raise AssertionError(f"{move} was allowed")

    def warning(self, move):
        return Foresight(self.game.view(self.seat)).warning(parse_move(move))


def table(
    pool="",
    *,
    cards=BASE,
    roles=("director", "editor"),
    company=None,
    rules=(),
    triggers=(),
    **fields,
):
    """The first turn, with $10, 8 Schedule, 5 Quality, no Problem and these unused dice."""
    play = Play(Game.start(cards, Setup(roles=roles, company=company), seed=1).game)
    position = {
        "pool": tuple(sorted(pool.split())), "budget": 10, "schedule": 8, "quality": 5,
        "problems": (None,) * 3, "problem_deck": tuple(f"snag{n}" for n in range(3, 10)),
        "resolved": (), "toward_bonus": 0, "lasting": (), "agenda": (),
        "storyboard": takes("comedic0", "tragic0", "violent0"),
        "scene_deck": tuple(f"dramatic{n}" for n in range(5)),
        "offer": ("plank", "flat0"), "piece_stacks": (("flat1", "flat2"), ("flat3",)),
        "hands": tuple(
            tuple(f"idea{3 * seat + n}" for n in range(3)) for seat in range(len(roles))
        ),
        "idea_deck": tuple(f"idea{n}" for n in range(18, 24)),
        "script": tuple(f"{part}0" for part in _parts(cards)),
        "script_stacks": tuple(tuple(f"{part}{n}" for n in (1, 2, 3, 4)) for part in _parts(cards)),
    }  # fmt: skip
    if rules or triggers:
        lasting = do("lasting", until="game_end", rules=rules, triggers=triggers)
        position["lasting"] = (InForce("idea0", EFFECT.validate_python(lasting), 1),)
    return play.set(**position | fields)


def _parts(cards):
    return ("top", "mid", "end") if cards.has_genres else ("top", "end")


SHOT = "A1=camera B1=actor A2=light"


def ready(pool="camera actor light", **fields):
    """A table on which SHOT shoots any of the plain Scenes."""
    return table(pool, **{"floor": ("A1", "B1", "A2"), **fields})
