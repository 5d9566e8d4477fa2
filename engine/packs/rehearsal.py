"""Making sure that one card is played: it is dealt into a game under way, which then goes on.

Whole games meet few of a pack's cards, and shoot fewer of its Scenes.
"""

from collections.abc import Iterator
from random import Random

from engine.content import Content
from engine.content import cards as c
from engine.content.scenes import Scene
from engine.content.scripts import ScriptHalf, ScriptMiddle
from engine.crew import advise
from engine.effects import ideas
from engine.effects.flow import spend_equipment
from engine.effects.playable import obstacle
from engine.effects.run import Run
from engine.effects.tokens import lay_out
from engine.game import Game
from engine.moves import Put, Shoot
from engine.planner.work import THOUGHT, Work
from engine.rules import grid
from engine.state import Setup, State, Take
from engine.terms import DICE, FILM_LENGTH, TODO_SLOTS
from engine.tuples import put, without
from engine.vocabulary.instant import DrawProblem
from engine.vocabulary.sets import Arrange

_GAMES = 15
_MOVES_PER_GAME = 120
_MOVES_AFTER = 25
_PLAYERS = 3
_CREW_DECISIONS = 3
_CREW_WORK = THOUGHT // 10  # for them all


class Rehearsal:
    """Positions from early and late in a game, into which any card can be dealt."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._random = Random(0)
        self._positions: list[State] = []
        for seed in range(_GAMES):
            self._positions += self._play_on(self._under_way(seed), _MOVES_PER_GAME)
        for scene in list(content.scenes.values())[:_GAMES]:  # for cards that follow a shot
            if game := self._dealt(scene):
                self._positions += self._play_on(game, _MOVES_AFTER)
        self._random.shuffle(self._positions)

    def plays(self, card: c.Card) -> bool:
        """Whether the card could be played. For a role, both of its actions must be."""
        parts = card.actions if isinstance(card, c.Role) else (card,)
        for part in parts:
            if not (game := self._dealt(part)):
                return False
            Game.load(self._content, game.save())
            _let_the_crew_play(game)
            list(self._play_on(game, _MOVES_AFTER))
        return True

    def _dealt(self, card: c.Card) -> Game | None:
        games = (_deal(Run(position.copy(), position.active), card) for position in self._positions)
        return next(filter(None, games), None)

    def _under_way(self, seed: int) -> Game:
        state = Game.start(self._content, Setup(roles=(None,) * _PLAYERS), seed).game.state.copy()
        for _ in range(seed % FILM_LENGTH):
            _add_footage(state)
        if seed % 2 and not any(state.todo):  # random play seldom saves an Idea
            state.todo, state.idea_deck = state.idea_deck[:TODO_SLOTS], state.idea_deck[TODO_SLOTS:]
        return Game(state)

    def _play_on(self, game: Game, moves: int) -> Iterator[State]:
        """Play at random, and give each position in which the active player is free to act."""
        for _ in range(moves):
            if game.outcome:
                return
            if not game.state.decision:
                yield game.state
            seat = game.deciders[0]
            game = game.play(seat, self._random.choice(game.legal_moves(seat))).game


def _let_the_crew_play(game: Game) -> None:
    """It answers the card's first questions, and then weighs a turn with the card in play."""
    work = Work(_CREW_WORK)
    for _ in range(_CREW_DECISIONS):
        if game.outcome:
            return
        seat, is_asked = game.deciders[0], game.state.decision
        game = game.play(seat, advise(game.view(seat), work=work).moves[0]).game
        if not is_asked:
            return


def _add_footage(state: State) -> None:
    scene = state.content.scenes[state.scene_deck[0]]
    take = Take(scene.id, tuple(genre for genre in scene.genres[:1] if genre != "any"))
    state.editing = put(state.editing, state.editing.index(None), take)
    state.scene_deck = state.scene_deck[1:]


def _settled(run: Run) -> Game:
    run.settle()
    return Game(run.state)


def _deal(run: Run, card: c.Card) -> Game | None:
    """The game just as the card takes effect, or None if it cannot from this position."""
    state = run.state
    match card:
        case c.Idea() if card.id in state.idea_deck and not obstacle(state, card.effects):
            state.idea_deck = without(state.idea_deck, card.id)
            ideas.play(run, card.id)
        case c.Problem() if card.id in state.problem_deck and None in state.problems:
            state.problem_deck = (card.id, *without(state.problem_deck, card.id))
            run.then(DrawProblem())
        case c.Action() if card.id not in state.spent_equipment:
            if obstacle(state, card.effects):
                return None
            if card.id in state.equipment:
                spend_equipment(state, card.id)
            run.then(*card.effects, source=card.id)
        case ScriptHalf() | ScriptMiddle() if len(state.scene_deck) >= FILM_LENGTH:
            part = {"script_top": 0, "script_middle": 1}.get(card.kind, len(state.script) - 1)
            state.script = put(state.script, part, card.id)
            while None in state.editing:
                _add_footage(state)
            run.then("score")
        case Scene():
            return _shoot(run, card)
        case c.SetPiece():
            return _build(run, card)
        case _:
            return None
    return _settled(run)


def _shoot(run: Run, scene: Scene) -> Game | None:
    state = run.state
    if any(take and take.scene == scene.id for take in (*state.storyboard, *state.editing)):
        return None
    state.scene_deck = tuple(each for each in state.scene_deck if each != scene.id)
    state.storyboard = put(state.storyboard, 1, Take(scene.id))
    state.tiles, state.floor = (), grid.squares(state.content.board.set_size)
    state.dice, state.pool = (), tuple(sorted(face for _, _, face in scene.dice))
    state.aside = DICE - len(state.pool)
    lay_out(run, 1)
    game = _settled(run)
    while game.state.decision:  # the genre of a Scene that can be any
        game = game.play(run.seat, game.legal_moves(run.seat)[0]).game
    shots = (m for m in game.legal_moves(state.active) if isinstance(m, Shoot) and m.slot == 1)
    return game.play(state.active, shot).game if (shot := next(shots, None)) else None


def _build(run: Run, piece: c.SetPiece) -> Game | None:
    state = run.state
    state.offer = state.offer if piece.id in state.offer else put(state.offer, 0, piece.id)
    state.piece_stacks = tuple(
        tuple(each for each in stack if each != piece.id) for stack in state.piece_stacks
    )
    if any(tile.piece == piece.id for tile in state.tiles):
        return None
    run.then(Arrange(mode="build"))
    game = _settled(run)
    puts = (m for m in game.legal_moves(state.active) if isinstance(m, Put) and m.piece == piece.id)
    return game.play(state.active, move).game if (move := next(puts, None)) else None
