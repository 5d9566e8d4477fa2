"""Turning a validation error into a host's words, with the nearest valid word."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.packs.mistakes import advice, nearest, quoted, shortened
from engine.terms import FACES, SET_SPACES, counted, listed
from engine.vocabulary.needs import NEEDS

_TAGS = {"do": "an effect", "rule": "a rule"}
# Fields whose words are checked by a function, so that their types do not list them.
_CHECKED_WORDS: dict[str, Collection[str]] = {
    "need": NEEDS,
    "pattern": FACES,
    "top": SET_SPACES,
    "bottom": SET_SPACES,
}
_USUAL_NAMES = {"name": "title", "description": "flavour", "text": "flavour", "emoji": "icon"}
_FORMATS = {
    "id": "small letters a to z, digits and hyphens, starting with a letter",
    "colour": 'a colour such as "#b98d62"',
    "area": 'a column, row or square such as "B", "2" or "B2"',
}
_EXPECTED = {
    "int_type": "a whole number, without quotes",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "tuple_type": "a list in [square brackets]",
    "dict_type": "a table in {{braces}}",
    "model_type": "a table in {{braces}}",
    "model_attributes_type": "a table in {{braces}}",
}


class _Place(NamedTuple):
    path: str  # such as "effects[2].do", counting from one
    key: str
    model: type[BaseModel]  # of the innermost table
    allowed: tuple[object, ...]  # the models and words that may stand here


def leaves(annotation: object) -> Iterator[object]:
    """The models and literal words in a type."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif get_origin(annotation) is Annotated:
        yield from leaves(get_args(annotation)[0])
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    else:
        for inner in get_args(annotation):
            yield from leaves(inner)


def tagged(allowed: Collection[object]) -> dict[str, type[BaseModel]]:
    """Effects and rules, by the word that names each."""
    return {
        str(word): model
        for model in allowed
        if isinstance(model, type) and issubclass(model, BaseModel)
        for tag in _TAGS.keys() & model.model_fields.keys()
        for word in leaves(model.model_fields[tag].annotation)
    }


def _locate(model: type[BaseModel], error: ErrorDetails) -> _Place:
    """Follow an error's location, leaving out the steps that the pack did not write."""
    place = _Place("", "", model, (model,))
    for step in error["loc"]:
        table = place.allowed[0] if place.allowed else None
        if isinstance(step, int):
            place = place._replace(path=f"{place.path}[{step + 1}]")
        elif len(set(place.allowed)) > 1 and step in (words := tagged(place.allowed)):
            place = place._replace(allowed=(words[step],))
        elif isinstance(table, type) and issubclass(table, BaseModel):
            field = table.model_fields.get(step)
            allowed = tuple(leaves(field.annotation)) if field else ()
            place = _Place(f"{place.path}.{shortened(step)}".lstrip("."), step, table, allowed)
        elif place.key == "requires" and step != "[key]":
            place = place._replace(path=f"{place.path}.{shortened(step)}")
    return place


def _meant_key(place: _Place) -> str | None:
    keys, usual = place.model.model_fields, _USUAL_NAMES.get(place.key)
    return usual if usual in keys else nearest(place.key, keys)


def _expected(place: _Place, error: ErrorDetails) -> str:
    if error["type"] == "literal_error":
        return listed(map(quoted, dict.fromkeys(place.allowed)), "or")
    if error["type"] == "string_pattern_mismatch":
        return _FORMATS.get(place.key, error["msg"])
    phrase = _EXPECTED.get(error["type"])
    return phrase.format(**error.get("ctx", {})) if phrase else f"valid ({error['msg']})"


def _from_a_check(place: _Place, reason: str, value: object) -> str:
    if word := re.match(r'(?s)"(.*)"(?= is not)', reason):
        value, reason = word[1], quoted(word[1]) + reason[word.end() :]
    match = nearest(value, _CHECKED_WORDS.get(place.key, ()))
    return f"{reason[0].upper()}{reason[1:]}." + (f' Did you mean "{match}"?' if match else "")


def _explain(place: _Place, errors: list[ErrorDetails]) -> tuple[str, str]:
    """A field that takes one of several types has an error for each."""
    error = errors[0]
    value: Any = error["input"]
    context = error.get("ctx", {})
    tag = context.get("discriminator", "").strip("'")
    match error["type"]:
        case "missing" if isinstance(error["loc"][-1], int):
            size = len(get_args(place.model.model_fields[place.key].annotation))
            return place.path.rpartition("[")[0], f"It needs {size} entries, and has {len(value)}."
        case "missing":
            words = [each for each in place.allowed if isinstance(each, str)]
            text = "This is missing." + (advice("", words) if words else "")
        case "extra_forbidden":
            text = "There is no such key here." + advice(
                _meant_key(place) or "", place.model.model_fields
            )
        case "union_tag_not_found":
            text = f'It needs {tag} = "…" to say what kind of {_TAGS[tag].split()[1]} it is.'
            if isinstance(value, dict) and (key := nearest(tag, value)):
                text += f' Did you mean "{tag}" where it says {quoted(key)}?'
        case "union_tag_invalid":
            word = value[tag]
            hint = advice(word, tagged(place.allowed)) or " They are listed in docs/packs.md."
            return f"{place.path}.{tag}", f"{quoted(word)} is not {_TAGS[tag]}.{hint}"
        case "string_too_long":
            text = f"It has {len(value)} characters, and the limit is {context['max_length']}."
        case "string_too_short":
            text = "It cannot be empty."
        case "too_long":
            entries = counted(len(value), "entry", "entries")
            text = f"It has {entries}, and the limit is {context['max_length']}."
        case "too_short":
            text = f"It needs at least {counted(context['min_length'], 'entry', 'entries')}."
        case "value_error":
            text = _from_a_check(place, str(context["error"]), value)
        case _:
            expected = ", or ".join(_expected(place, each) for each in errors)
            text = f"It must be {expected}, not {quoted(value)}."
            words = [each for each in place.allowed if isinstance(each, str)]
            if any(each["type"] == "literal_error" for each in errors) and nearest(value, words):
                text = f"{quoted(value)} is not a word for this.{advice(value, words)}"
    return place.path, text


def explain(model: type[BaseModel], failure: ValidationError) -> list[tuple[str, str]]:
    """The field and the trouble, for each mistake in one table."""
    found: dict[_Place, list[ErrorDetails]] = defaultdict(list)
    for error in failure.errors(include_url=False)[:100]:
        found[_locate(model, error)].append(error)
    # A misspelt key also goes missing, and a list is also short of any entry that is faulty.
    misspelt = {
        place.path.removesuffix(place.key) + (_meant_key(place) or "")
        for place, errors in found.items()
        if errors[0]["type"] == "extra_forbidden"
    }
    return [
        _explain(place, errors)
        for place, errors in found.items()
        if not (errors[0]["type"] == "missing" and place.path in misspelt)
        and not (
            errors[0]["type"] == "too_short"
            and any(other.path.startswith(f"{place.path}[") for other in found)
        )
    ]
