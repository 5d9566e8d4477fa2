"""Rules that hold while their card is in play. `engine.rules.laws` adds them up."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from engine.terms import (
    ACTION_GROUP_NAMES,
    ActionGroup,
    Face,
    Mood,
    Resource,
    Slot,
    counted,
    listed,
    name,
    names,
)
from engine.vocabulary.base import Condition, Few, Listable, Shift, Word
from engine.vocabulary.needs import NEEDS, NeedName


def _dearer(amount: int) -> str:
    return f"${abs(amount)} {'more' if amount > 0 else 'less'}"


def _actions(groups: Sequence[ActionGroup], singular: str, plural: str) -> str:
    """The actions as the subject of a sentence, with the verb that agrees."""
    if list(groups) == ["equipment"]:
        return f"All Equipment {singular}"
    if list(groups) == ["role"]:
        return f"Role actions {plural}"
    titles = listed("role" if group == "role" else ACTION_GROUP_NAMES[group] for group in groups)
    return f"The {titles} {f'actions {plural}' if groups[1:] else f'action {singular}'}"


class SceneCost(Word):
    rule: Literal["scene_cost"] = "scene_cost"
    amount: Shift
    mood: Mood | None = None
    slot: Slot | None = None

    def text(self) -> str:
        scene = f"{name(self.mood)} Scene" if self.mood else "Scene"
        slot = f" in the {self.slot} slot" if self.slot else ""
        return f"Each {scene}{slot} costs {_dearer(self.amount)}."


class PieceCost(Word):
    rule: Literal["piece_cost"] = "piece_cost"
    amount: Shift

    def text(self) -> str:
        return f"Each Set Piece costs {_dearer(self.amount)}."


class PieceLimit(Word):
    rule: Literal["piece_limit"] = "piece_limit"
    count: Few

    @property
    def is_ban(self) -> bool:
        return True

    def text(self) -> str:
        return f"Nothing can be built while the Set has {counted(self.count, 'piece')} or more."


class ActionCost(Word):
    rule: Literal["action_cost"] = "action_cost"
    action: ActionGroup
    amount: Few

    def text(self) -> str:
        return f"{_actions([self.action], 'costs', 'cost')} an extra ${self.amount}."


class ActionDice(Word):
    rule: Literal["action_dice"] = "action_dice"
    action: ActionGroup
    need: NeedName

    def text(self) -> str:
        return f"{_actions([self.action], 'takes', 'take')} {NEEDS[self.need].text}."


class BlockAction(Listable):
    rule: Literal["block_action"] = "block_action"
    action: ActionGroup

    @property
    def is_ban(self) -> bool:
        return True

    def text_for(self, twins: Sequence[Self]) -> str:
        return f"{_actions([each.action for each in twins], 'is', 'are')} Blocked."


class BlockSlot(Listable):
    rule: Literal["block_slot"] = "block_slot"
    slot: Slot

    @property
    def is_ban(self) -> bool:
        return True

    def text_for(self, twins: Sequence[Self]) -> str:
        slots = listed(each.slot for each in twins)
        return f"The {slots} Storyboard {'slots are' if twins[1:] else 'slot is'} Blocked."


class BlockMood(Listable):
    rule: Literal["block_mood"] = "block_mood"
    mood: Mood

    def text_for(self, twins: Sequence[Self]) -> str:
        return f"No {names((each.mood for each in twins), 'or')} Scene can be shot."


class BlockSet(Listable):
    rule: Literal["block_set"] = "block_set"
    area: Annotated[str, Field(pattern="^([A-F]|[1-6]|[A-F][1-6])$")]

    def text_for(self, twins: Sequence[Self]) -> str:
        kinds: dict[str, list[str]] = {}
        for area in (each.area for each in twins):
            kind = "row" if area.isdigit() else "column" if area.isalpha() else "square"
            kinds.setdefault(kind, []).append(area)
        where = listed(f"{kind}{'s' if at[1:] else ''} {listed(at)}" for kind, at in kinds.items())
        verb = "are" if twins[1:] else "is"
        return f"{where[0].upper()}{where[1:]} of the Set {verb} Blocked to dice."


class FewerDice(Word):
    rule: Literal["fewer_dice"] = "fewer_dice"
    count: Few = 1

    def text(self) -> str:
        return (
            f"Roll {'one fewer die' if self.count == 1 else f'{self.count} fewer dice'} each turn."
        )


class StandIn(Word):
    rule: Literal["stand_in"] = "stand_in"
    face: Face
    counts_as: Face | Literal["any"]

    def text(self) -> str:
        other = "any face but VFX" if self.counts_as == "any" else name(self.counts_as)
        return f"Each {name(self.face)} die on Set also counts as {other}."


class BanFace(Word):
    rule: Literal["ban_face"] = "ban_face"
    face: Face
    where: Literal["set", "actions"]

    def text(self) -> str:
        where = "on Set" if self.where == "set" else "for actions"
        return f"No {name(self.face)} die can be used {where}."


class NoGain(Word):
    rule: Literal["no_gain"] = "no_gain"
    resource: Resource

    @property
    def is_ban(self) -> bool:
        return True

    def text(self) -> str:
        return f"No {name(self.resource)} can be gained during play."


class HandSize(Word):
    rule: Literal["hand_size"] = "hand_size"
    count: Annotated[int, Field(ge=1, le=5, strict=True)]

    def text(self) -> str:
        return f"Players draw up to a hand of {counted(self.count, 'Idea')}."


class ScriptWeight(Word):
    rule: Literal["script_weight"] = "script_weight"
    times: Literal[-1, 0, 2]

    def text(self) -> str:
        return {
            -1: "The Script scores backwards, with bonuses and penalties swapped.",
            0: "The Script scores nothing.",
            2: "The Script scores double.",
        }[self.times]


class Goal(Condition, Word):
    rule: Literal["goal"] = "goal"

    def text(self) -> str:
        return f"To win, you must also end with {self.phrase()}."


Forbiddable = Literal[
    "turn_dice", "reroll_dice", "recover_dice", "discard_scene", "reorder_storyboard",
    "find_scene", "re_edit", "swap_footage", "change_mood", "rewrite", "tokens", "trade",
    "redraw", "meeting", "play_idea", "save_idea", "mark_floor",
]  # fmt: skip

FORBIDDEN: dict[Forbiddable, str] = {
    "turn_dice": "turn dice",
    "reroll_dice": "re-roll unused dice",
    "recover_dice": "take back spent dice",
    "discard_scene": "discard Storyboard Scenes",
    "reorder_storyboard": "reorder the Storyboard",
    "find_scene": "search the Scene deck",
    "re_edit": "rearrange the Editing Room",
    "swap_footage": "swap out shot Scenes",
    "change_mood": "change a Scene's mood",
    "rewrite": "change the Script",
    "tokens": "add, change or remove genre tokens",
    "trade": "trade resources",
    "redraw": "redraw Ideas",
    "meeting": "hold a meeting",
    "play_idea": "play Ideas outside a meeting",
    "save_idea": "save Ideas outside a meeting",
    "mark_floor": "add blue spaces to the floor",
}


class Forbid(Word):
    rule: Literal["forbid"] = "forbid"
    effects: Annotated[tuple[Forbiddable, ...], Field(min_length=1, max_length=5)]

    @property
    def is_ban(self) -> bool:
        return True

    def text(self) -> str:
        return f"No card or action can {listed((FORBIDDEN[each] for each in self.effects), 'or')}."


SwitchName = Literal[
    "tame_vfx", "no_locking", "no_rerolls", "no_rotation", "mirroring", "one_die_short",
    "one_wrong_face", "any_faces", "plain_spaces", "no_moving", "no_striking", "no_scene_bonus",
    "no_slot_effects", "no_symbols", "blind_pitches", "two_plays", "no_saving",
    "hold_schedule", "no_turn_problem", "full_queue", "high_only", "low_only",
]  # fmt: skip

SWITCHES: dict[SwitchName, str] = {
    "tame_vfx": "The VFX face is not wild.",
    "no_locking": "No die stays locked in when a turn ends.",
    "no_rerolls": "Locked-in dice cannot be re-rolled.",
    "no_rotation": "No Scene pattern can be rotated.",
    "mirroring": "Any Scene pattern may be mirrored.",
    "one_die_short": "A Scene may be shot with one die of its pattern missing.",
    "one_wrong_face": "One die in a Scene's pattern may show any face.",
    "any_faces": "Any faces fill a Scene's pattern.",
    "plain_spaces": "Special Set spaces are plain blue ones.",
    "no_moving": "No Set Piece can be moved or rotated.",
    "no_striking": "You cannot choose to discard Set Pieces.",
    "no_scene_bonus": "No Scene gives a bonus of its own.",
    "no_slot_effects": "No Storyboard slot gives a bonus or penalty.",
    "no_symbols": "New Scenes come without genre tokens.",
    "blind_pitches": "In meetings, every pitch comes from the deck.",
    "two_plays": "In meetings, play two of the Ideas pitched.",
    "no_saving": "In meetings, no Idea can be saved.",
    "hold_schedule": "The Schedule does not advance.",
    "no_turn_problem": "No Problem is drawn at the start of a turn.",
    "full_queue": (
        "The Problem queue starts full and is refilled at once. "
        "Drawing into a full queue resolves the rightmost Problem."
    ),
    "high_only": 'You cannot win with "So Bad It\'s Great!"',
    "low_only": 'Only "So Bad It\'s Great!" wins.',
}


class Switch(Word):
    """A rule that is simply on or off."""

    rule: SwitchName

    @property
    def is_ban(self) -> bool:
        return self.rule in ("no_moving", "no_striking", "no_rerolls")

    def text(self) -> str:
        return SWITCHES[self.rule]


Rule = Annotated[
    SceneCost | PieceCost | PieceLimit | ActionCost | ActionDice
    | BlockAction | BlockSlot | BlockMood | BlockSet
    | FewerDice | StandIn | BanFace | NoGain | HandSize | ScriptWeight | Goal | Forbid | Switch,
    Field(discriminator="rule"),
]  # fmt: skip
Rules = Annotated[tuple[Rule, ...], Field(max_length=6)]
