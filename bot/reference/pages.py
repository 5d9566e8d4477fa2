"""The Markdown pages in `data/`, as Discord shows them, and searching the rules."""

import re
import sqlite3
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz, process, utils

import data
from bot.reference.queries import folded

FOLDER = Path(data.__file__).parent

# Discord keeps every line break, so those that only wrap a paragraph are taken out.
_WRAP = re.compile(r"^(?!#)(.+)\n[ \t]*(?![-*#>|] |#|\d+\. )(?=\S)", re.MULTILINE)
_HEADING = re.compile(r"^(#{2,3}) +(.+)$", re.MULTILINE)
# Comments, which the web hides: a page's figures, and other words that find it.
_NOTE = re.compile(r"<!-- (figures|also): (.*?) -->")
# What makes a question of a search. In so short a book these are rare, and would count for a lot.
_ASKING = (  # noqa: SIM905
    "a about an and are at be can could do does for get happen happens have how i if in is it its "
    "many me mean much my need needed of on or our s should t take takes that the there this to "
    "use we what when where which who why with work works you"
).split()
_SIDE_WEIGHT = 0.6  # for the glossary and the rulings, which a question seldom wants


def page(name: str) -> str:
    text, joined = (FOLDER / f"{name}.md").read_text("utf-8").strip(), 1
    while joined:
        text, joined = _WRAP.subn(r"\1 ", text)
    return text


class Section(NamedTuple):
    title: str
    body: str
    topic: str | None  # the title of the topic that holds it; None for a topic itself
    figures: tuple[str, ...]
    also: str


def _words(text: str) -> list[str]:
    return utils.default_process(text).split()


def _unhyphenated(text: str) -> str:
    """The other way to spell each hyphenated word: "reroll" for "re-roll"."""
    return " ".join(re.findall(r"\w+-\w+", text)).replace("-", "")


class Rulebook:
    """Topics (`##`), and the entries (`###`) under them. A section is known by its title."""

    def __init__(self, markdown: str) -> None:
        self.sections: dict[str, Section] = {}
        parts, topic = _HEADING.split(markdown), None
        for level, title, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
            notes = dict(_NOTE.findall(body))
            self.sections[title] = Section(
                title,
                _NOTE.sub("", body).strip(),
                topic if level == "###" else None,
                tuple(notes.get("figures", "").split()),
                notes.get("also", ""),
            )
            topic = title if level == "##" else topic
        self._vocabulary = sorted({*_words(markdown), *_words(_unhyphenated(markdown))})
        self._index = sqlite3.connect(":memory:", check_same_thread=False)
        self._index.execute(
            "CREATE VIRTUAL TABLE rules"
            " USING fts5(title, body, spellings, also, weight UNINDEXED, tokenize=porter)"
        )
        rows = [
            (title, body, _unhyphenated(f"{title} {body}"), also, _SIDE_WEIGHT if aside else 1)
            for title, body, topic, _, also in self.sections.values()
            for aside in [topic or title.startswith("Rulings")]
        ]
        self._index.executemany("INSERT INTO rules VALUES (?, ?, ?, ?, ?)", rows)

    def under(self, topic: str | None) -> list[Section]:
        return [section for section in self.sections.values() if section.topic == topic]

    def search(self, query: str, limit: int) -> list[tuple[Section, str]]:
        """The best sections first, each with the few words of its text that matched."""
        query = folded(query)
        words = [word for word in query.split() if word not in _ASKING] or query.split()[-1:]
        meant = [f'"{each}"' for word in dict.fromkeys(words) for each in self._readings(word)]
        if not meant:
            return []
        found = self._index.execute(
            "SELECT title, snippet(rules, 1, '', '', '…', 10) FROM rules WHERE rules MATCH ?"
            " ORDER BY bm25(rules, 10, 1, 1, 6) * weight",
            [" OR ".join(meant)],
        ).fetchall()

        def is_named(title: str) -> float:
            asked = (query, " ".join(words))
            return max(fuzz.ratio(each, folded(title), score_cutoff=85) for each in asked)

        found.sort(key=lambda row: -is_named(row[0]))
        return [(self.sections[title], snippet) for title, snippet in found[:limit]]

    def _readings(self, word: str) -> list[str]:
        """The word, with those that it may be the start of, or else a typo for."""
        begun = [each for each in self._vocabulary if each.startswith(word)]
        if begun:
            return [word] if word in begun else begun[:8]
        near = process.extract(word, self._vocabulary, scorer=fuzz.ratio, limit=1, score_cutoff=74)
        return [word, *(each for each, _, _ in near)]


@cache
def rulebook() -> Rulebook:
    return Rulebook(page("rules"))
