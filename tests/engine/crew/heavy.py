"""Packs that are valid, and yet have far more ways to play them than could ever be tried."""

from engine import Game, Setup
from engine.rules.grid import square
from engine.state import Tile
from tests.engine.packs.writing import card, load, role, table
from tests.engine.table import Play, do, film, gain, rule, when


def choose(*branches):
    return do("choose", options=[{"effects": effects} for effects in branches])


def everyone(*effects):
    return do("players", who="everyone", effects=list(effects))


def everywhere(*effects):
    """An Idea, and two board actions that any die pays for."""
    actions = (card("action", f"mine-{n}", effects=list(effects)) for n in (1, 2))
    return card("idea", effects=list(effects)) + "".join(actions)


def company(*rules, triggers=()):
    triggers = [each | {"effects": list(each["effects"])} for each in triggers]
    return card("company", "my-company", rules=list(rules), triggers=list(triggers))


EITHER = choose([gain(budget=1)], [gain(quality=1)], [gain(schedule=1)])
TURN, SPIN = do("turn_dice", count=2), do("spin_pieces", which="chosen")
LOOSE = [rule(name) for name in ("mirroring", "one_die_short", "one_wrong_face")]
PIECES = "".join(
    card("set_piece", f"my-piece-{n}", top=["blue", "wild"], bottom=["discount", "quality"])
    for n in range(400)
)

HEAVY = {
    "everyone borrows": everywhere(everyone(do("borrow_action"))),
    "everyone chooses": everywhere(everyone(EITHER, EITHER, EITHER)),
    "nested choices": everywhere(*[choose([EITHER], [SPIN])] * 2, EITHER),
    "turning dice": everywhere(*[TURN] * 3, do("recover_dice", count=2), TURN),
    "everyone turns dice": everywhere(everyone(TURN, do("reroll_dice"), do("lose_dice"))),
    "free edits": everywhere(*[do("re_edit")] * 3, *[do("change_mood")] * 3),
    "spinning pieces": everywhere(*[SPIN] * 6),
    "arranging": everywhere(*[do("arrange", mode="both")] * 3, *[do("mark_floor")] * 3),
    "a huge Set": table("[board]", set_size=6)
    + everywhere(do("arrange", mode="both"), do("mark_floor"), do("mark_floor"))
    + company(*LOOSE),
    "hundreds of pieces": PIECES + everywhere(*[do("change_offer", how="pick")] * 2),
    "a full board": "".join(
        card("action", f"mine-{n}", effects=[EITHER, TURN, do("recover_dice")]) for n in range(9)
    )
    + card("idea"),
    "busy roles": role(*[EITHER] * 3).replace('"mine"', '"my-role"')
    + everywhere(*[do("borrow_action")] * 6),
    "a long end to each turn": everywhere(TURN)
    + company(triggers=[when("turn_end", everyone(EITHER, EITHER, do("re_edit")))]),
}


def under_way(folder, name, **fields):
    """Six seats, three Scenes shot, a full Set and the pack's Idea saved for the first player."""
    content = load(folder, HEAVY[name]).content(True)
    firm = "my-company" if "my-company" in content.companies else None
    play = Play(Game.start(content, Setup(roles=(None,) * 6, company=firm), 1).game)
    steps = range(0, content.board.set_size - 1, 2)
    corners = [square(x, y) for x in steps for y in steps]
    pieces = [piece for stack in play.piece_stacks for piece in stack][: len(corners) - 1]
    stacks = tuple(tuple(p for p in stack if p not in pieces) for stack in play.piece_stacks)
    position = {
        "pool": ("actor", "art", "camera", "light", "sound", "vfx"), "agenda": (), "dice": (),
        "problems": (None,) * 3, "todo": ("mine", None), "budget": 12, "schedule": 4,
        "editing": film(*play.scene_deck[:3]), "scene_deck": play.scene_deck[3:],
        "tiles": tuple(map(Tile, pieces, corners, [0] * len(pieces))), "piece_stacks": stacks,
        "idea_deck": tuple(idea for idea in play.idea_deck if idea != "mine"),
        "hands": tuple(tuple(idea for idea in hand if idea != "mine") for hand in play.hands),
    }  # fmt: skip
    return play.set(**position | fields)
