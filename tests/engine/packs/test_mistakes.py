"""Each mistake is named by file, card and field, with the nearest valid word."""

import tomllib
from random import Random

import pytest

from engine.packs import PackError, load_library
from engine.packs.mistakes import MAX_SHOWN
from tests.engine.packs.writing import (
    EXAMPLE,
    GAIN,
    card,
    cards,
    header,
    inline,
    refused,
    role,
    write,
)


def idea(**effect):
    return card("idea", effects=[GAIN, effect])


NESTED = {"do": "choose", "options": [{"effects": [GAIN]}, {"effects": [{"do": "loose"}]}]}


@pytest.mark.parametrize(
    ("text", "field", "meant"),
    [
        (card("idea", flavor="x"), "flavor", "flavour"),
        (card("idea").replace("title", "name"), "name", "title"),
        (idea(do="gian"), "effects[2].do", "gain"),
        (idea(doo="gain"), "effects[2]", "do"),
        (idea(do="gain", budgit=1), "effects[2].budgit", "budget"),
        (idea(do="gain", budget=1, per={"of": "scene"}), "effects[2].per.of", "scenes"),
        (idea(do="turn_dice", to=["camra"]), "effects[2].to[1]", "camera"),
        (idea(do="turn_dice", count="al"), "effects[2].count", "all"),
        (idea(**NESTED), "effects[2].options[2].effects[1].do", "lose"),
        (card("problem", rules=[{"rule": "no_lockin"}]), "rules[1].rule", "no_locking"),
        (
            card("problem", triggers=[{"when": "shot", "effects": [GAIN]}]),
            "triggers[1].when",
            "shoot",
        ),
        (card("scene", moods=["Comedy"]), "moods[1]", "comedic"),
        (card("scene", pattern=["actor", "lihgt"]), "pattern[2]", "light"),
        (card("action", need="pairs"), "need", "pair"),
        (card("set_piece", top=["blu", "blue"], bottom=["blue", "blue"]), "top[1]", "blue"),
        (card("script_middle", requires={"horor": 1}), "requires.horor", "horror"),
        ("[[ideas]]", "", "idea"),
        (header(remove=["open-barr"]), "remove", "open-bar"),
        (header(replace=["scenes"]), "replace[1]", "scene"),
        (header(expansoin=True), "expansoin", "expansion"),
        ("[board]\nhard.shedule = [1]", "hard.shedule", "schedule"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_the_nearest_word_is_suggested(tmp_path, text, field, meant):
    (mistake,) = refused(tmp_path, text).mistakes
    assert mistake.field == field
    assert f'Did you mean "{meant}"' in mistake.text


WORDY = [
    {"do": "lasting", "until": until, "rules": [{"rule": "full_queue"}]}
    for until in ("game_end", "turn_end", "next_shot")
]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (card("idea", title="x" * 33), "title: It has 33 characters, and the limit is 32."),
        (card("idea", flavour="x" * 141), "the limit is 140."),
        (card("idea", effects=WORDY), "the limit is 300"),
        (card("idea", effects=[GAIN] * 7), "effects: It has 7 entries, and the limit is 6."),
        (card("idea", title="a\nb"), "title: Must be one line"),
        (card("idea", icon="x" * 999), 'x…" is not a single emoji.'),
        (card("idea", "My Id"), "id: It must be small letters"),
        (idea(do="gain", budget="2"), 'a whole number, without quotes, not "2".'),
        (idea(do="turn_dice", count=9), 'at most 6, or "any" or "all", not 9.'),
        (idea(do="arrange"), "mode: This is missing. Use build, move, either or both."),
        ("[board]\neasy.budget = [1, 2]", "easy.budget: It needs 6 entries, and has 2."),
        (role(GAIN, ids=["only"]), "actions: It needs 2 entries, and has 1."),
        ("[idea]", "Start each card with [[idea]]"),
        ("expansion = true", "belongs under a [pack] line"),
        (card("idea", effects=["__import__('os')"]), "It must be a table"),
    ],
    ids=lambda value: value[:20],
)
def test_the_trouble_is_put_plainly(tmp_path, text, said):
    (mistake,) = refused(tmp_path, text).mistakes
    assert said in str(mistake)


def test_every_mistake_is_reported_at_once(tmp_path):
    write(tmp_path, card("idea", "one", icon="x", flavor="") + card("idea", "a1"), "a.toml")
    write(tmp_path, "[[idea", "b/broken.toml")
    write(tmp_path, header(remove=["nobody"]) + "[board]\nset_size = 9", "b/pack.toml")
    assert [mistake[:3] for mistake in refused(tmp_path).mistakes] == [
        (str(tmp_path / "a.toml"), 'idea "one"', "icon"),
        (str(tmp_path / "a.toml"), 'idea "one"', "flavor"),
        (str(tmp_path / "a.toml"), 'idea "a1"', "id"),
        (str(tmp_path / "b/broken.toml"), "line 1", ""),
        (str(tmp_path / "b/pack.toml"), "[board]", "set_size"),
        (str(tmp_path / "b/pack.toml"), "[pack]", "remove"),
    ]


def test_a_report_stays_short_and_cannot_drive_the_terminal(tmp_path):
    lines = str(refused(tmp_path, cards("idea", 300, icon="\x1b[2J" * 200))).splitlines()
    assert lines[MAX_SHOWN:] == ["…and 100 more."]
    assert all(line.isprintable() and len(line) < 800 for line in lines)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def test_a_wrong_value_anywhere_is_a_mistake_and_never_a_crash(tmp_path):
    source = "".join(path.read_text("utf-8") for path in sorted(EXAMPLE.iterdir()))
    wrong = ["", "x", -1, 1.5, True, [], [[]], ["x"], {}, {"do": []}, [{"x": 1}], 10**30]
    random, refusals = Random(1), 0
    for _ in range(60):
        tables = tomllib.loads(source)
        for node, key in random.sample(list(slots(tables)), 6):
            node[key] = random.choice(wrong)
        write(tmp_path, "\n".join(f"{key} = {inline(each)}" for key, each in tables.items()))
        try:
            load_library(tmp_path)
        except PackError as error:
            refusals += 1
            assert "valid (" not in str(error), "a validator's own words reached the host"
    assert refusals > 50
