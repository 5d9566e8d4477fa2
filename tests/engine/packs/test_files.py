"""Files as people save them, and files past a limit."""

import unicodedata

import pytest

from engine.packs import files, load_library
from engine.packs.reading import MAX_CARDS
from tests.engine.packs.writing import card, header, refused, write

TITLE = "Crème Brûlée à l'Été Déjà Fêté é"  # as long as a title can be
TEXT = card("idea", title=TITLE)


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("mine.toml", TEXT.encode("utf-8-sig")),
        ("mine.toml", TEXT.replace("\n", "\r\n")),
        ("mine.toml", TEXT.replace("\n", "\r")),
        ("mine.toml", unicodedata.normalize("NFD", TEXT)),
        ("mine.toml.txt", TEXT),
        ("mine.TOML", TEXT),
        ("mine/cards.toml", TEXT),
    ],
    ids=["BOM", "CRLF", "CR", "decomposed", "Notepad", "capitals", "folder"],
)
def test_it_reads_like_a_clean_file(tmp_path, name, saved):
    write(tmp_path, saved, name)
    pack = load_library(tmp_path).packs[-1]
    assert (pack.id, [each.title for each in pack.cards]) == ("mine", [TITLE])


def test_what_is_not_a_pack_is_passed_over(tmp_path):
    for name in ("._mine.toml", "__MACOSX/mine/a.toml", "_off.toml", "notes.txt", "art/a.png"):
        write(tmp_path, b"\x00\x05\x16\x07\xff", name)
    assert load_library(tmp_path) is load_library()


def test_a_path_may_be_one_pack(tmp_path):
    file = write(tmp_path, TEXT, "café/cards.toml")
    assert load_library(file).packs[-1].id == "cards"
    write(tmp_path, header(expansion=True), "café/pack.toml")
    (pack,) = load_library(tmp_path / "café").packs[2:]
    assert (pack.id, pack.expansion, len(pack.cards)) == ("café", True, 1)


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (TEXT.encode("utf-16"), "not saved as UTF-8"),
        (card("idea").encode("utf-16-le"), "not saved as UTF-8"),
        (TEXT.encode("cp1252"), "not saved as UTF-8"),
        (TEXT.replace('"mine"', '"mine'), "closing quote"),
        (TEXT.replace('"mine"', '"my "own" one"'), "quote inside"),
        (TEXT.replace('"mine"', '"mine"\nid = "again"'), "missing above"),
        (TEXT.replace('"mine"', "“mine”"), "curly quotes"),
        (TEXT.replace('"mine"', '"mine”'), "curly quotes"),
        (TEXT.replace("id = ", "id\u00a0= "), "non-breaking"),
        (TEXT.replace('"mine"', "mine"), "Words go in quotes"),
        (TEXT.replace("= 1", "= −1"), "plain hyphen"),
        ("[idea]\n[idea]\n", "double brackets"),
        ("#" * (files.MAX_FILE_MB * 2**20 + 1), "over 2 MB"),
        ("a = " + "[" * 100_000, "nested more than 24 deep"),
        ("a = " + "{a = " * 30 + "1" + "}" * 30, "nested more than 24 deep"),
        ("a" + ".a" * 500_000 + " = 1", "nested more than 24 deep"),
        ("[a" + ' . "a"' * 100_000 + "]", "nested more than 24 deep"),
        ("a = " + "9" * 5000, "thousands of digits"),
        ("[[idea]]\n" * (MAX_CARDS + 1), "past 5000 cards"),
    ],
    ids=lambda value: value if len(value) < 30 and isinstance(value, str) else "",
)
def test_the_message_names_the_file_and_the_cause(tmp_path, saved, cause):
    (mistake,) = refused(tmp_path, saved).mistakes
    assert mistake.file == str(tmp_path / "mine.toml")
    assert cause in mistake.text


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ({f"{n}.toml": "" for n in range(files.MAX_FILES + 1)}, "the limit is 200"),
        ({f"{n}.toml": "#" * 1_500_000 for n in range(3)}, "over 4 MB"),
        ({"mine/mine/pack.toml": TEXT}, "cannot hold folders"),
        ({"mine/a.toml": header(), "mine/b.toml": TEXT}, "[pack] goes in pack.toml"),
        ({"mine/a.toml": "[board]", "mine/b.toml": "[board]"}, "already has a [board]"),
    ],
)
def test_a_folder_past_a_limit_or_out_of_order_is_refused(tmp_path, saved, cause):
    for name, text in saved.items():
        write(tmp_path, text, name)
    assert cause in str(refused(tmp_path))


def test_a_missing_folder_is_named(tmp_path):
    assert "nowhere: There is no such file or folder" in str(refused(tmp_path / "nowhere"))
