"""Every kind of request that the bot makes, against Discord's own description of its API."""

import json
import os
import random
import re
from functools import cache
from pathlib import Path

import emoji
import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

import bot
from bot.commands import COMMANDS
from bot.delivery.address import Address
from bot.delivery.components import accepted, draw
from bot.film.player import DAY, HOUR
from bot.screens.kit import Buttons, Choice, Screen
from engine.terms import ICONS
from tests.faults.fake.rest import SEND
from tests.faults.fake.world import AUTOCOMPLETE, FORM, walk
from tests.faults.kills import Watched
from tests.faults.party import controls
from tests.faults.stage import fake, stage

__all__ = ["fake", "stage"]

needs_spec = pytest.mark.skipif(
    not os.environ.get("DISCORD_OPENAPI"), reason="DISCORD_OPENAPI does not name openapi.json"
)
_ENDS_PLAY = ("leave", "end", "agree", "pause", "stand_in", "forget", "start", "rematch")


@cache
def spec():
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_text("utf-8"))


def with_string_ids(body):
    """discord.py sends these ids as numbers, where the description asks for strings."""
    body = json.loads(json.dumps(body))
    message = body.get("data", body) if isinstance(body, dict) else {}
    for attachment in message.get("attachments") or ():
        attachment["id"] = str(attachment["id"])
    if users := message.get("allowed_mentions", {}).get("users"):
        users[:] = map(str, users)
    return body


def mistake_in(call):
    operation = spec()["paths"][call.route][call.method.lower()]
    if unknown := set(call.query) - {each["name"] for each in operation.get("parameters", ())}:
        return f"unknown parameters {unknown}"
    if "requestBody" not in operation:
        return call.body and "it takes no body"
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": spec()["components"]})
    error = best_match(validator.iter_errors(with_string_ids(call.body)))
    return error and f"{error.json_path}: {error.message[-300:]}"


def shape(value):
    """Requests that differ only in their words are of one kind."""
    if isinstance(value, dict):
        return frozenset((k, v if k == "type" else shape(v)) for k, v in value.items())
    return frozenset(map(shape, value)) if isinstance(value, list) else type(value)


def is_accepted(icon):
    return emoji.EMOJI_DATA.get(icon, {}).get("status") == emoji.STATUS["fully_qualified"]


async def press_everything(stage, party, message, pressed):
    """Use one control of each verb here, and in whatever private screens those lead to."""
    person = party.people[0]
    for control in controls(message):
        if control.verb in (*pressed, *_ENDS_PLAY, "play"):
            continue
        pressed.add(control.verb)
        press = await stage.do(party.press(person, control))
        if press.form:
            data = {"custom_id": press.form["custom_id"], "components": []}
            if control.verb.endswith(("numbers_form", "timers_form")):
                await stage.do(stage.fake.interact(FORM, party.channel, person, data, message))
        for screen in press.private:
            await press_everything(stage, party, screen, pressed)


async def tour(stage, monkeypatch):
    party, pressed = Watched(stage.fake, stage.database, 3, random.Random(1)), set()
    host = party.people[0]
    await stage.do(party.slash(host, "film new", expansion=True, first="me"))
    await press_everything(stage, party, party.live, pressed)
    await stage.do(party.start())
    await press_everything(stage, party, party.live, pressed)
    await stage.do(party.slash(host, "play", kind=AUTOCOMPLETE, move=""))
    for command in ("film board", "film seats", "me", "help", "rules", "tutorial", "film end"):
        for screen in (await stage.do(party.slash(host, command))).private:
            await press_everything(stage, party, screen, pressed)
    stage.fake.rest.fail(SEND, 503)
    for seconds in (5 * HOUR, HOUR, DAY):
        await stage.skip(seconds)
    for _ in range(12):
        await stage.do(party.step())
    while party.film["status"] == "playing":
        command = await stage.do(party.slash(party.awaited[0], "endturn", confirm=True))
        if "First" in command.said:
            await stage.do(party.step())
    await press_everything(stage, party, party.live, pressed)
    for command in ("film history", "film export"):
        await stage.do(party.slash(host, command))
    stage.bot.servers.new_session(0)
    await stage.bot.servers.reconcile()
    monkeypatch.setattr("bot.delivery.reply.PATIENCE", 0)
    async with stage.bot.studio.turnstile.hold(party.channel.id):
        await (await party.slash(host, "film log")).acknowledged.wait()
    await stage.settle()


@needs_spec
async def test_every_kind_of_request_fits_discords_description(stage, monkeypatch):
    await tour(stage, monkeypatch)
    calls = stage.fake.rest.calls
    kinds = {(call.method, call.route, shape(call.body)): call for call in calls}

    assert {(c.method, c.route): m for c in kinds.values() if (m := mistake_in(c))} == {}
    routes = {(route.method, route.path) for route in stage.fake.rest.routes()}
    assert {(call.method, f"/api/v10{call.route}") for call in calls} == routes
    answers = {call.body["type"] for call in calls if call.route.endswith("callback")}
    assert answers == {4, 5, 6, 7, 8, 9}

    messages = [call.body.get("data") or call.body for call in calls if type(call.body) is dict]
    parts = [part for message in messages for part in walk(message.get("components") or ())]
    parts += [option for part in parts for option in part.get("options", ())]
    icons = {part["emoji"]["name"] for part in parts if part.get("emoji")}
    assert len(icons) > 20
    assert [icon for icon in icons if not is_accepted(icon)] == []


@needs_spec
async def test_the_check_can_fail(stage):
    (sync,) = [call for call in stage.fake.rest.calls if call.method == "PUT"]
    assert mistake_in(sync) is None
    sync.body[0]["description"] = "x" * 101
    assert mistake_in(sync)


async def test_commands_keep_to_the_limits_that_the_description_leaves_out(stage):
    def check(part):
        options = part.get("options", [])
        required = [bool(option.get("required")) for option in options]
        assert re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"])
        assert not part["description"].endswith("…")  # discord.py's mark for missing or cut short
        assert required == sorted(required, reverse=True)
        choices = sum(len(f"{each['name']}{each['value']}") for each in part.get("choices", ()))
        return len(part["name"] + part["description"]) + choices + sum(map(check, options))

    assert max(check(command.to_dict(stage.bot.tree)) for command in COMMANDS) <= 8000


def test_every_emoji_in_the_bots_own_code_is_one_that_discord_accepts():
    sources = "".join(file.read_text("utf-8") for file in Path(bot.__file__).parent.rglob("*.py"))
    written = [text for text in re.findall(r'"([^"\s]+)"', sources) if emoji.purely_emoji(text)]
    assert len(written) > 20
    assert {icon for icon in (*written, *ICONS.values()) if not accepted(icon)} == set()


@pytest.mark.parametrize(
    ("icon", "sent"), [("🎬", True), ("⚠️", True), ("⚠", False), ("🦱", False), ("🪉", False)]
)
def test_a_packs_emoji_that_discord_might_refuse_is_left_off(icon, sent):
    view = draw(Screen(Buttons([Choice("Press", "play", icon=icon)])), Address()).view()
    assert ("emoji" in view.to_components()[0]["components"][0]) == sent
