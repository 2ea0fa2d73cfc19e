import subprocess
import sys

import pytest

from bot.formatting import plain
from bot.services.lookup import answers, timing_questions, verdicts
from bot.services.lookup.translations import worded
from engine.common.language import speaking


def reply(query, game=None):
    return plain(answers.explain(query, answers.index(query).find(query, game)))


@pytest.mark.parametrize(
    ("query", "rule"), [("即応射撃", "vs.cmd.snap-fire"), ("射線とは？", "vs.los"), ("肉の盾", "nc.fx.meat-shield")]
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_japanese_title_finds_its_entry_whichever_language_is_spoken(query, rule, language):
    with speaking(language):
        assert answers.index(query).find(query).shown[0].rule.id == rule
        assert rule in [each.rule.id for each in answers.index(query[:2]).complete(query[:2], None)]


def test_an_entry_is_shown_in_the_spoken_language():
    assert reply("射線").startswith("Line of sight")
    with speaking("ja"):
        assert reply("line of sight").startswith("射線")


def test_a_japanese_question_is_led_by_the_sentence_that_answers_it():
    question = "多人数戦で手番の回る向きを決めるのは誰？"
    with speaking("ja"):
        assert "向きも決める。" in reply(question, "voidsiege").split("\n")[0]


@pytest.mark.parametrize(
    ("question", "game"),
    [("can I shoot after running", "voidsiege"), ("can I answer a rapid with a rapid", "nechronica")],
)
def test_a_verdict_is_the_same_in_both_languages_and_worded_in_each(question, game):
    english = verdicts.decide(question, game, None)
    with speaking("ja"):
        japanese = verdicts.decide(question, game, None)
    assert (japanese.yes, japanese.rule) == (english.yes, english.rule)
    assert english.reason.isascii() and not japanese.reason.isascii()
    assert verdicts.decide(question, game, None) == english


def test_timing_takes_commands_as_they_are_shown():
    with speaking("ja"):
        assert answers.timing("射撃", "防御", None, None, None) == answers.timing("Shoot", "Defend", None, None, None)
    assert timing_questions.exchanges("射撃に防御で対応", "voidsiege")[0] == ("voidsiege", "Shoot", "Defend")


@pytest.mark.slow
def test_every_entry_is_found_by_its_japanese_title():
    with speaking("ja"):
        for entry in answers.index().entries:
            title = worded(entry).title
            assert worded(answers.index(title).find(title, entry.game, only=True).shown[0]).title == title


@pytest.mark.slow
def test_an_english_question_reads_no_other_catalogue():
    script = """
from bot.services.lookup import answers, timing_questions
from engine.common import language
question = "what happens if I defend against a shoot"
answers.explain(question, answers.index(question).find(question))
timing_questions.exchanges(question, None)
print(language.catalogue.cache_info().currsize)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "1"
