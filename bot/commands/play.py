"""Playing by typing."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.commands.completion import Choices, from_film
from bot.handlers.typed import move_options, scene_options
from bot.router import Interaction, command

_MOVE = "Start typing, then pick a move"
_CONFIRM = "Go ahead even if this loses the game"


async def _moves(interaction: Interaction, text: str) -> Choices:
    return await from_film(interaction, text, move_options)


async def _scenes(interaction: Interaction, text: str) -> Choices:
    return await from_film(interaction, text, scene_options)


@app_commands.command(description="Make any move")
@app_commands.describe(move=_MOVE, say="A line to go with a pitch or the end of your turn")
@app_commands.describe(confirm=_CONFIRM)
@app_commands.autocomplete(move=_moves)
async def play(
    interaction: Interaction,
    move: Range[str, 1, 200],
    say: Range[str, 1, 140] | None = None,
    confirm: bool = False,
) -> None:
    await command(interaction, "typed", move, say=say, confirm=confirm)


@app_commands.command(description="Shoot a Scene, or see how you could")
@app_commands.describe(
    scene="Which Storyboard Scene", confirm="Go ahead with no preview or warning"
)
@app_commands.autocomplete(scene=_scenes)
async def shoot(
    interaction: Interaction, scene: Range[str, 1, 100] | None = None, confirm: bool = False
) -> None:
    await command(interaction, "shoot", scene or "", confirm=confirm)


@app_commands.command(description="Call a Production Meeting with the dice you need least")
async def meeting(interaction: Interaction) -> None:
    await command(interaction, "meeting")


@app_commands.command(description="End your turn")
@app_commands.describe(note="A note for the next player", confirm=_CONFIRM)
async def endturn(
    interaction: Interaction, note: Range[str, 1, 140] | None = None, confirm: bool = False
) -> None:
    await command(interaction, "end_turn", say=note, confirm=confirm)


@app_commands.command(description="See your Ideas, in private")
async def hand(interaction: Interaction) -> None:
    await command(interaction, "hand")


@app_commands.command(description="Take back your last move")
async def undo(interaction: Interaction) -> None:
    await command(interaction, "undo")


@app_commands.command(description="Ask what the computer crew would do, and why")
async def hint(interaction: Interaction) -> None:
    await command(interaction, "hint")


@app_commands.command(description="Suggest a move to the player whose turn it is")
@app_commands.describe(move=_MOVE)
@app_commands.autocomplete(move=_moves)
async def suggest(interaction: Interaction, move: Range[str, 1, 200]) -> None:
    await command(interaction, "typed_suggestion", move)


COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (
    play,
    shoot,
    meeting,
    endturn,
    hand,
    undo,
    hint,
    suggest,
)
