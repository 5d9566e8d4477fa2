"""Redraw the pictures in docs/ from the real product: `make pictures`."""

import asyncio
import re
import shutil
from collections.abc import Sequence
from io import BytesIO
from itertools import count
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.async_api import Page, async_playwright

import render
from bot.demo import PLAYERS, demo
from engine import Game, Setup, View
from engine.crew import advise
from engine.packs import load_library
from engine.planner import payments, plans

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
GAP = 24


def side_by_side(pngs: Sequence[bytes], name: str, scale: int = 1) -> None:
    images = [Image.open(BytesIO(png)).convert("RGB").reduce(scale) for png in pngs]
    width = sum(image.width + GAP for image in images) - GAP
    sheet, left = Image.new("RGB", (width, images[0].height), "#17171e"), 0
    for image in images:
        sheet.paste(image, (left, 0))
        left += image.width + GAP
    sheet.quantize(dither=Image.Dither.NONE).save(PICTURES / name, optimize=True)


def crew_game(expansion: bool, seed: int) -> list[View]:
    content = load_library().content(expansion)
    game, _ = Game.start(content, Setup(roles=(None,) * len(PLAYERS), difficulty="easy"), seed)
    views = []
    while not game.outcome:
        seat = game.deciders[0]
        for move in advise(game.view(seat)).moves:
            game, _ = game.play(seat, move)
            views.append(game.view())
    return views


def interest(view: View) -> tuple[bool, bool, int]:
    shown = len(view.tiles) + len(view.pool) + sum(map(bool, (*view.problems, *view.todo)))
    locked = sum(die.status == "locked" for die in view.dice)
    return not view.decision, 2 <= len(view.film) <= 3, shown + 2 * locked


def promising_seed() -> str:
    """A solo game whose first roll can shoot a Scene or call a meeting."""
    content = load_library().content()
    views = (Game.start(content, Setup(roles=(None,)), seed).game.view() for seed in count())
    return next(
        str(seed)
        for seed, view in enumerate(views)
        if not view.decision
        and any(plan.shoots for plan in plans(view, 1))
        and "meeting" in payments(view)
    )


async def _settle(page: Page) -> bytes:
    await page.wait_for_timeout(2000)
    await page.get_by_role("log").evaluate("log => log.scrollTo(0, log.scrollHeight)")
    return await page.get_by_role("log").screenshot()


async def phone_screens() -> list[bytes]:
    async with demo(load_library()) as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = await browser.new_page(viewport={"width": 400, "height": 1040})
        await page.goto(preview.url)

        async def press(name: str) -> bytes:
            await page.get_by_role("log").get_by_role("button", name=re.compile(name)).first.click()
            return await _settle(page)

        screens = [await press("Start"), await press("Shoot .*…")]
        await press("Cancel")
        await page.get_by_text("Take an action…").click()
        await page.get_by_role("option", name="Production Meeting").first.click()
        await _settle(page)
        screens.append(await press("Pitch (?!an Idea)"))
        await browser.close()
        return screens


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    games = [crew_game(expansion=False, seed=3), crew_game(expansion=True, seed=4)]
    (PICTURES / "board.png").write_bytes(render.board_png(max(games[0], key=interest)))
    side_by_side([render.poster_png(views[-1], PLAYERS) for views in games], "posters.png", 2)
    with patch("bot.handlers.lobby.new_seed", promising_seed):
        side_by_side(asyncio.run(phone_screens()), "phone.png")


main()
