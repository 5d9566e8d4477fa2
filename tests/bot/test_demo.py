"""The demo as a newcomer meets it: the real command, in a real browser, at a phone's width."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

CHROMIUM = (
    shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
)


@pytest.fixture
def demo_url(tmp_path):
    command = [Path(sys.executable).with_name("rollcamera"), "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline()).group()
            demo.send_signal(signal.SIGINT)
            assert demo.wait(timeout=30) == 0
        finally:
            demo.kill()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
async def test_two_people_start_a_game_and_see_the_board(demo_url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        page = await browser.new_page(viewport={"width": 400, "height": 900})
        await page.goto(demo_url)
        channel = page.get_by_role("log")

        async def as_player(name, press, then_see):
            await page.get_by_label("Viewing as").select_option(label=name)
            await expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
            await channel.get_by_role("button", name=press).last.click()
            await expect(channel).to_contain_text(then_see, timeout=30_000)

        await as_player("Player Two", "Join", "@Player Two")
        await as_player("Player One", "Start", "Turn 1")
        board = channel.get_by_role("img", name=re.compile("Budget"))
        await expect(board).to_have_js_property("naturalWidth", 1440, timeout=30_000)
        await as_player("Player Two", "Hand", "Your Ideas")

        await page.get_by_label("Viewing as").select_option(label="Player One")
        await expect(channel).not_to_contain_text("Your Ideas")
        await browser.close()
