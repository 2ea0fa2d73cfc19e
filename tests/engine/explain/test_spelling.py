"""Which words are taken for slips, and which for names."""

import pytest

from engine.explain.spelling import Lexicon

LEXICON = Lexicon(["Can I shoot again, or cancel a Charge?", "someone after ever intervene stack stock able"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("agian", "again"), ("aftr", "after"), ("shooot", "shoot"), ("somone", "someone"), ("intervine", "intervene")],
)
def test_a_slip_is_mended(typed, meant):
    assert LEXICON.mend(typed) == meant


@pytest.mark.parametrize("word", ["shout", "change", "cant", "never", "unable", "stck"])
def test_a_word_that_may_be_meant_or_has_two_mendings_is_left(word):
    assert LEXICON.mend(word) == word


def test_only_a_word_outside_the_game_and_its_conditions_can_be_a_name():
    assert [word for word in ("orks", "nobody", "friends", "charge") if LEXICON.is_strange(word)] == ["orks"]


def test_a_short_word_is_not_taken_for_its_anagram():
    assert [Lexicon(["act the"]).mend(word) for word in ("cat", "teh")] == ["cat", "the"]
