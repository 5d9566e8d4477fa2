"""Known positions, rigged on a table's game."""

from engine.state import Take

CALM = {"problems": (None, None, None)}
SIX = ("actor", "art", "camera", "camera", "light", "sound")


async def ready_to_shoot(table, **more):
    """Make the middle Scene's pattern of blue floor, and deal exactly its dice."""
    state = (await table.film()).game.state
    shown = {take.scene for take in state.storyboard}
    scene = next(
        scene
        for scene in state.content.scenes.values()
        if scene.id not in shown and len({face for *_, face in scene.dice}) == len(scene.dice) == 3
    )
    await table.rig(
        storyboard=(state.storyboard[0], Take(scene.id), state.storyboard[2]),
        scene_deck=tuple(card for card in state.scene_deck if card != scene.id),
        floor=tuple(f"{'ABC'[x]}{y + 1}" for x, y, _ in scene.dice),
        pool=tuple(sorted(face for *_, face in scene.dice)),
        aside=3,
        **more,
    )
    return scene
