"""What players type and read in Japanese, in the parts that every game shares."""

import pytest

from engine import Configure, Refusal
from engine.common import durations
from engine.common.actions import Propose
from engine.common.language import commas, labelled, noted, sentences, speaking
from engine.common.names import fold
from engine.game import lobby
from tests.support.engine_game import EngineGame
from tests.support.voidsiege_forces import ash, tide
from tests.tools.catalogues import PACKAGES, kept


@pytest.fixture
def table():
    return EngineGame("voidsiege", [[ash(0)], [tide(10)]], start=False)


def test_sentences_and_lists_are_joined_as_the_language_does():
    assert sentences("One.", "", "Two.") == "One. Two."
    assert commas("ab") == "a, b"
    with speaking("ja"):
        assert sentences("一。", "二。") == "一。二。"
        assert commas("ab") == "a、b"


@pytest.mark.parametrize(("seconds", "spelt"), [(0, "0秒"), (90, "1分30秒"), (93600, "1日2時間")])
def test_a_length_of_time_is_read_back_as_it_is_shown(seconds, spelt):
    with speaking("ja"):
        assert durations.spell(seconds) == spelt
    assert durations.parse(spelt) == seconds


def test_every_setting_is_taken_in_english_as_it_was_shown_in_japanese(table):
    """A log that was played in Japanese is verified in English."""
    for name, setting in lobby.settings(table.ruleset, table.game).items():
        with speaking("ja"):
            choices = [(each, setting.show_choice(each)) for each in setting.choices if each != "custom"]
            label, tried = setting.label, [*choices, (setting.value, setting.shown)]
        for value, shown in tried:
            table.play(Configure(setting=label, value=shown))
            assert lobby.settings(table.ruleset, table.game)[name].value == value


def test_settings_are_carried_on_in_english(table):
    table.play(Configure(setting="window", value="2時間"))
    with speaking("ja"):
        assert lobby.same_terms(table.ruleset, table.game) == [Configure(setting="window", value="2 hours")]


def test_a_setting_needs_consent_by_its_japanese_name_too(table):
    with speaking("ja"):
        label = lobby.settings(table.ruleset, table.game)["one-phone"].label
    table.play(Propose(seat=0, wish=Configure(setting=label, value="オン")))
    assert table.game.proposal
    assert not table.ruleset.one_phone(table.state)


def test_a_refusal_offers_the_choices_in_japanese(table):
    with speaking("ja"), pytest.raises(Refusal, match="「ゆっくりめ」というペースはありません。ゆっくりのことですか"):
        table.play(Configure(setting="pace", value="ゆっくりめ"))


def test_no_typed_word_is_translated_into_other_latin_letters():
    """`names.find` does not read the Japanese catalogues for what is typed in ASCII."""
    for package in PACKAGES:
        for message in kept(package, "ja"):
            if message.context in ("keyword", "voidsiege", "nechronica") and fold(message.string).isascii():
                assert fold(message.string) == fold(message.id)


def test_a_changed_length_is_carried_on_to_a_rematch(table):
    table.play(Configure(setting="engagement", value="2"))
    again = EngineGame("voidsiege", [[ash(0)], [tide(10)]], start=False)
    for change in lobby.same_terms(table.ruleset, table.game):
        again.play(change)
    assert again.ruleset.settings(again.state).engagement == 2


def test_labels_and_notes_take_the_punctuation_of_the_language():
    assert labelled("A", noted("B", "C")) == "A: B (C)"
    with speaking("ja"):
        assert labelled("A", noted("B", "C")) == "A：B（C）"
