"""The demo as a newcomer meets it: the real command, in a real browser, at a phone's width."""

import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import simcord.preview
from playwright.async_api import async_playwright, expect

from bot.demo_page import INSERTIONS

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


@pytest.fixture
async def page(demo_url):
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        await page.goto(demo_url)
        yield page
        await browser.close()


async def settled(page):
    await expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false")


async def press(page, label, then_see):
    await settled(page)
    await page.get_by_role("log").get_by_role("button", name=label).last.click()
    await expect(page.get_by_role("log")).to_contain_text(then_see, timeout=30_000)


async def test_two_people_start_a_game_and_see_the_board(page):
    channel = page.get_by_role("log")

    async def as_player(name, label, then_see):
        await page.get_by_label("Viewing as").select_option(label=name)
        await press(page, label, then_see)

    await as_player("Player Two", "Join", "Player Two · any role")
    await as_player("Player One", "Start", "Turn 1")
    board = channel.get_by_role("img", name=re.compile("Budget"))
    await expect(board).to_have_js_property("naturalWidth", 1440, timeout=30_000)
    await as_player("Player Two", "Hand", "Your Ideas")

    await page.get_by_label("Viewing as").select_option(label="Player One")
    await expect(channel).not_to_contain_text("Your Ideas")


async def test_a_menu_entry_opens_every_time_it_is_picked(page):
    channel = page.get_by_role("log")
    await press(page, "Start", "Turn 1")
    for times in (1, 2):
        await settled(page)
        await channel.locator(".select-trigger", has_text="More…").click()
        await page.get_by_role("option", name="The story so far").click()
        await expect(channel.get_by_role("heading", name="The making of")).to_have_count(times)


async def test_a_typed_command_is_not_posted_as_chat(page):
    channel, advice = page.get_by_role("log"), page.get_by_text("in the suggestions first")
    await settled(page)
    await page.locator("#channel-composer-input").press_sequentially("/help")
    await page.get_by_role("button", name="Send", exact=True).click()
    await expect(advice).to_be_visible()

    await page.get_by_role("option", name=re.compile("help")).first.click()
    await expect(advice).to_have_count(0)
    await page.get_by_role("button", name="Send", exact=True).click()
    await expect(channel).to_contain_text("make a film together")


def test_each_change_to_the_page_has_its_place():
    static = Path(simcord.preview.__file__).with_name("static")
    for script, insertions in INSERTIONS.items():
        source = (static / script[1:]).read_text("utf-8")
        assert [source.count(line) for line in insertions] == [1] * len(insertions)
