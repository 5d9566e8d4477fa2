"""What a new kind of effect needs. Each failure says what is missing."""

from contextlib import suppress
from typing import get_args

import pytest
from pydantic import ValidationError

from engine.content.cards import Idea, Minds
from engine.effects.playable import obstacle
from engine.effects.run import HANDLERS
from engine.moves import Act
from engine.rules.spaces import spend_dice
from engine.vocabulary.base import Word
from engine.vocabulary.compound import Effect
from engine.vocabulary.instant import Instant
from tests.engine.table import EFFECT
from tests.engine.test_vocabulary import EFFECTS, busy


def kinds(word=Word):
    for each in word.__subclasses__():
        yield each
        yield from kinds(each)


@pytest.mark.parametrize("word", [each for each in kinds() if "do" in each.model_fields])
def test_every_effect_can_be_written_and_carried_out(word):
    assert word in get_args(get_args(Effect)[0]), "add it to the union at the foot of its file"
    assert word in HANDLERS, "give it a function with @handles, in engine/effects/"


def plainest():
    """Each effect that needs no keys, and the examples of the rest."""
    for word in get_args(Instant):
        if not any(field.is_required() for field in word.model_fields.values()):
            with suppress(ValidationError):
                yield word()
    yield from (EFFECT.validate_python(effect) for effect, _, _ in EFFECTS)


def test_an_effect_that_depends_on_the_dice_that_pay_for_it_says_so():
    before = busy().set(dice=(), used=()).game.state
    after = before.copy()
    spend_dice(after, Act("meeting", before.pool))
    for effect in plainest():
        card = Idea(id="card", title="Card", effects=(effect,))
        if bool(obstacle(before, card.effects)) != bool(obstacle(after, card.effects)):
            assert card.minds > Minds.NOTHING, f"{effect.do} belongs in vocabulary/dice.py"
