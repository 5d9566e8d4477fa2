"""The turn message: its moves, its refusals, undo and suggestions."""

import pytest

from bot.film import drafts
from bot.screens.kit import Choice, paged
from engine import notation
from engine.moves import Place
from engine.state import Take, Tile
from tests.bot.fingers import control
from tests.bot.positions import CALM, SIX, ready_to_shoot
from tests.bot.table import alt_texts, controls, labels, text


async def test_the_turn_message_has_the_board_with_alt_text(game):
    live = await game.live()

    assert game.people[0].mention in text(live)
    assert "Budget" in alt_texts(live)[0]
    assert (await live.attachments[0].read()).startswith(b"\x89PNG")


async def test_an_ordinary_press_is_one_request_and_edits_in_place(game):
    live, before = await game.live(), len(game.env.http_requests)
    await game.press(game.people[0], "^Get Intern ·")

    assert len(game.env.http_requests) == before + 1
    assert (await game.live()).id == live.id
    assert "Turn which die?" in text(await game.live())


@pytest.mark.parametrize("pick", ["^Build / Re-arrange ·", "with a note"])
async def test_a_menu_is_cleared_after_a_pick_that_moves_nothing(game, pick):
    before = len(game.env.http_requests)
    await game.press(game.people[0], pick)

    sent = game.env.http_requests[before:]
    assert any(each.method == "PATCH" or each.json.get("type") == 7 for each in sent)


async def test_a_ready_scene_is_shot_in_two_presses_at_most(game):
    scene = await ready_to_shoot(game)
    result = await game.press(game.people[0], f"^Shoot {scene.title}")
    if not (await game.film()).game.state.film:
        await game.press(game.people[0], "Do it", result)

    assert (await game.film()).game.state.film[0].scene == scene.id


async def test_the_shoot_command_takes_a_ready_scene(game):
    scene = await ready_to_shoot(game)
    offered = await game.people[0].autocomplete(game.channel, "shoot", "scene", "ready")
    assert {"name": f"{scene.title} · ready", "value": "middle"} in offered

    assert scene.title in text(await game.slash(game.people[0], "shoot", scene="middle"))
    assert len((await game.film()).game.state.film) == 1


async def test_a_last_scene_that_misses_the_genre_asks_first(table):
    await table.start(players=1, expansion=True)
    while (await table.film()).game.state.decision:
        await table.press(table.people[0], control(await table.live(), "play"))
    state = (await table.film()).game.state
    scene = await ready_to_shoot(table, **CALM)
    four = [Take(card) for card in state.scene_deck if card != scene.id][:4]
    await table.rig(editing=(*four, None))

    preview = await table.slash(table.people[0], "shoot", scene="middle")
    assert "Wrong Genre, a loss" in text(preview)
    asked = await table.press(table.people[0], "Do it", preview)
    assert "last Scene" in text(asked)
    assert len((await table.film()).game.state.film) == 4
    await table.press(table.people[0], "Do it anyway", asked)
    assert len((await table.film()).game.state.film) == 5


async def test_the_last_turn_says_how_the_film_would_do(game):
    state = (await game.film()).game.state
    await game.rig(editing=tuple(map(Take, state.scene_deck[:5])))

    assert "this is the last turn" in text(await game.live())
    assert "End turn and wrap the film ❗" in labels(await game.live())


async def test_ending_the_turn_that_loses_asks_first(game):
    await game.rig(schedule=1)
    asked = await game.press(game.people[0], "^End turn [^w]")

    assert asked.ephemeral
    assert "shut down production" in text(asked)
    assert (await game.film()).status == "playing"
    await game.press(game.people[0], "Do it anyway", asked)
    assert "Production shut down" in text(game.public()[-1])


async def test_a_note_survives_being_asked_to_confirm(game):
    await game.rig(schedule=1)
    asked = await game.slash(game.people[0], "endturn", note="It was an honour")
    await game.press(game.people[0], "Do it anyway", asked)

    assert (await game.film()).note.text == "It was an honour"


async def test_end_turn_says_what_it_locks_in_and_leaves_a_record(game):
    ada, bo = game.people[:2]
    await game.slash(ada, "play", move="PLACE c3 Actor")
    first = await game.live()
    await game.press(ada, "^End turn · lock in 🎭")

    record = game.message(first.id)
    assert not controls(record)
    assert alt_texts(record)
    assert "Locked in 🎭" in text(record)
    assert game.pings() == [bo.id]


async def test_the_next_player_is_told_what_happened_and_given_the_note(game):
    ada = game.people[0]
    scene = await ready_to_shoot(game)
    await game.slash(ada, "shoot", scene="middle")
    form = await game.press(ada, "with a note")
    await ada.submit_modal(form, {"say": "Keep the **pie** @everyone"})

    shown = text(await game.live())
    assert f"shot {scene.title}" in shown
    assert "Keep the \\*\\*pie\\*\\* @\u200beveryone" in shown
    await game.rig(**CALM)
    await game.slash(game.people[1], "endturn")
    assert "Keep the" not in text(await game.live())


async def test_presses_out_of_turn_or_by_onlookers_change_nothing(game):
    before = (await game.film()).game.save()
    out_of_turn = await game.press(game.people[1], "^End turn [^w]")
    onlooker = await game.press(game.people[4], "^End turn [^w]")

    assert out_of_turn.ephemeral
    assert "waiting for **Ada**" in text(out_of_turn)
    assert onlooker.ephemeral
    assert "watching" in text(onlooker)
    assert "watching" in text(await game.press(game.people[4], "^Hand"))
    assert (await game.film()).game.save() == before


async def test_a_control_from_an_earlier_position_shows_the_present_one(game):
    ada = game.people[0]
    editor = await game.press(ada, "Place or lock")
    editor = await game.press(ada, "Place Actor on C3", editor)
    await game.slash(ada, "play", move="place C3 light")
    before = (await game.film()).game.save()

    stale = await game.press(ada, "Confirm", editor)
    assert "out of date" in text(stale)
    assert alt_texts(stale)
    assert (await game.film()).game.save() == before


async def test_old_buttons_work_after_a_restart(game):
    live = await game.live()
    await game.restart()
    await game.press(game.people[0], "^End turn [^w]", live)

    assert (await game.film()).turn == 2


async def test_the_set_editor_spends_nothing_until_confirmed(game):
    ada, before = game.people[0], (await game.film()).game.state
    editor = await game.press(ada, "^Build / Re-arrange ·")
    editor = await game.press(ada, "Turn", editor)
    assert editor.response.ephemeral
    assert (await game.film()).game.state.pool == SIX

    await game.press(ada, "Confirm", editor)
    after = (await game.film()).game.state
    assert [(tile.piece, tile.turns) for tile in after.tiles] == [(before.offer[0], 1)]
    assert (after.budget, len(after.pool)) == (before.budget - 1, 4)


async def test_a_preview_does_not_show_the_next_piece_of_the_stack(game):
    state = (await game.film()).game.state
    editor = await game.press(game.people[0], "^Build / Re-arrange ·")

    shown = text(editor) + str(labels(editor)) + str(alt_texts(editor))
    assert not [
        piece for stack in state.piece_stacks for piece in stack if state.title_of(piece) in shown
    ]


async def test_typed_mistakes_are_explained(game):
    ada = game.people[0]

    assert "No legal move matches" in text(await game.slash(ada, "play", move="dance"))
    assert "not a free blue space" in text(await game.slash(ada, "play", move="place A1 actor"))
    assert "matching" in text(await game.slash(ada, "play", move="act build actor art"))
    assert "no Problem" in text(await game.press(ada, "Why can't I"))


async def test_a_long_list_of_moves_is_paged_not_cut_off(game):
    ada = game.people[0]
    await game.slash(ada, "play", move="act build camera camera")
    legal = (await game.film()).game.legal_moves(0)
    offered = await game.options(ada)
    assert len(offered) == 25

    page, seen = await game.slash(ada, "play", move=offered[-1]["value"]), set()
    while True:
        seen |= {each.arg for each in controls(page) if each.verb == "play"}
        if "More…" not in labels(page):
            break
        page = await game.press(ada, "More…", page)
    assert seen == {drafts.encode([move]) for move in legal}


@pytest.mark.parametrize("length", [0, 25, 26, 46, 47, 300])
def test_every_choice_is_on_exactly_one_page(length):
    choices = [Choice(str(number), "pick") for number in range(length)]
    pages = [
        paged("", choices, page, "page", "").choices
        for page in range(-(-length // 23) if length > 25 else 1)
    ]

    assert all(len(page) <= 25 for page in pages)
    assert [choice for page in pages for choice in page if choice.verb == "pick"] == choices


async def test_undo_takes_back_one_move_at_a_time_and_stops_at_the_roll(game):
    ada = game.people[0]
    saves = [(await game.film()).game.save()]
    for move in (Place("C3", "actor"), Place("build", "camera")):
        await game.slash(ada, "play", move=notation(move))
        saves.append((await game.film()).game.save())

    assert "Only the player" in text(await game.press(game.people[1], "^Undo"))
    await game.restart()
    await game.press(ada, "^Undo")
    assert (await game.film()).game.save() == saves[1]
    assert "dice were rolled" in text(await game.slash(ada, "undo"))
    assert (await game.film()).game.save() == saves[0]
    assert "nothing to undo" in text(await game.slash(ada, "undo"))
    assert "Undo" not in labels(await game.live())
    assert len((await game.film()).log) == 1


async def test_undo_cannot_take_back_what_was_seen_and_that_is_marked_beforehand(game):
    ada = game.people[0]
    await game.slash(ada, "play", move="place C3 actor")
    assert not control(await game.live(), "play").label.startswith("Get Intern")
    await game.press(ada, "^Get Intern ·[^❗]*$")
    assert "❗" in control(await game.live(), "play").label

    await game.press(ada, control(await game.live(), "play"))
    assert "a Problem came to light" in text(await game.slash(ada, "undo"))


async def test_undoing_a_rearrangement_restores_the_set(game):
    ada, state = game.people[0], (await game.film()).game.state
    piece = state.piece_stacks[0][0]
    stacks = (state.piece_stacks[0][1:], state.piece_stacks[1])
    await game.rig(tiles=(Tile(piece, "A1", 0),), piece_stacks=stacks)
    editor = await game.press(ada, "^Build / Re-arrange ·")
    editor = await game.press(ada, "^Move", editor)
    await game.press(ada, "Confirm", await game.press(ada, "➡️", editor))
    assert (await game.film()).game.state.tiles == (Tile(piece, "B1", 0),)

    await game.press(ada, "^Undo")
    restored = (await game.film()).game.state
    assert (restored.tiles, restored.pool) == ((Tile(piece, "A1", 0),), SIX)


async def test_a_suggestion_is_accepted_with_one_press(game):
    ada, bo = game.people[:2]
    await game.press(bo, "Suggest it", await game.press(bo, "^Get Intern ·"))
    assert "**Bo** suggests: Get Intern" in text(await game.live())
    assert "not your move" in text(await game.press(bo, "As Bo says"))

    await game.press(ada, "As Bo says")
    assert "intern" in (await game.film()).game.state.used


async def test_a_suggestion_must_be_legal_and_lapses_when_the_position_changes(game):
    ada, bo = game.people[:2]
    assert "blue space" in text(await game.slash(bo, "suggest", move="place A1 actor"))
    await game.slash(bo, "suggest", move="place C3 actor")
    await game.slash(ada, "play", move="place build camera")

    assert "suggests" not in text(await game.live())


async def test_film_board_moves_the_only_controls_to_the_bottom(game):
    old = await game.live()
    await game.people[1].send(game.channel, "What a lot of talk.")
    await game.slash(game.people[4], "film board")

    assert [message.id for message in game.public() if controls(message)] == [game.public()[-1].id]
    assert old.id not in [message.id for message in game.public()]


async def test_details_explain_what_is_in_play(game):
    state = (await game.film()).game.state
    problem = state.content.problems[state.problem_deck[-1]]
    await game.rig(problems=(None, problem.id, None))
    details = await game.press(game.people[4], "^Details")

    assert state.title_of(state.script[0]) in text(details)
    for tab, expected in (
        ("Problems", problem.title),
        ("Scenes", state.title_of(state.storyboard[0].scene)),
        ("Actions", "Get Intern"),
        ("Set", state.title_of(state.offer[0])),
        ("Crew", state.title_of(state.roles[1])),
    ):
        details = await game.press(game.people[4], f"^{tab}$", details)
        assert expected in text(details)


async def test_tips_appear_once_and_only_in_a_first_game(table):
    ada = table.people[0]
    await table.start(players=1)
    assert "shoot five Scenes" in text(await table.live())
    await table.slash(ada, "endturn")
    assert "shoot five Scenes" not in text(await table.live())

    await table.rig(schedule=1, **CALM)
    await table.slash(ada, "endturn", confirm=True)
    await table.press(ada, "Rematch")
    await table.press(ada, "^Start")
    assert "Turn 1" in text(await table.live())
    assert "👉" not in text(await table.live())


async def test_the_directors_privilege_comes_with_a_shot(table):
    ada = table.people[0]
    await table.slash(ada, "film new", privileges=True)
    await table.press(ada, "^Director")
    await table.press(ada, "^Start")
    await ready_to_shoot(table, **CALM)
    assert "ACTION!" not in text(await table.live())

    await table.slash(ada, "shoot", scene="middle")
    assert "ACTION!" in text(await table.live())


async def test_the_board_in_words_comes_with_the_turn_of_a_player_who_asks(game):
    words = text(await game.slash(game.people[1], "film board", words=True))
    assert words not in text(await game.live())

    await game.slash(game.people[0], "me", text_board=True)
    await game.slash(game.people[0], "film board")
    assert words in text(await game.live())


async def test_catching_up_starts_with_how_far_the_dials_moved(game):
    await ready_to_shoot(game)
    await game.slash(game.people[0], "shoot", scene="middle")
    first = await game.live()
    await game.slash(game.people[0], "endturn")

    assert "So far: −$3, −1 Schedule" in text(await game.live())
    assert "−1 Schedule as the turn ends" in text(game.message(first.id))


async def test_a_long_turn_says_how_many_steps_are_not_shown(game):
    for _ in range(4):
        await game.slash(game.people[0], "play", move="place C3 actor")
        await game.slash(game.people[0], "play", move="take C3 actor")

    assert "3 earlier steps, then…" in text(await game.live())
