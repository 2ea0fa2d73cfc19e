from pathlib import Path

import pytest

from bot.services.lookup import verdicts
from rules import RULESETS
from tests.support import rule_questions

EVERYDAY = [each.text for each in rule_questions.questions(Path(__file__).with_name("questions_everyday.txt"))]
SHAPED_LIKE_OURS = [
    "can I get a cash advance after I move",
    "Can I Get A Cash Advance Twice",
    "can I respond to a fraud charge with a legal defense",
    "can I move my boxes twice",
    "can stocks rally twice",
    "can my family move twice",
    "does child support stack with income support",
    "can I use the kitchen scales after moving",
    "can i defend my thesis twice",
]


@pytest.mark.parametrize("home", [None, *RULESETS])
def test_an_everyday_question_in_a_games_words_gets_no_verdict(home):
    assert [each for each in EVERYDAY + SHAPED_LIKE_OURS if verdicts.decide(each, home, None)] == []


@pytest.mark.parametrize(
    ("game", "doubtful", "plain", "yes"),
    [
        ("voidsiege", "can I shoot after a morning run", "can my squad shoot after a morning run", True),
        ("voidsiege", "can I shoot after a morning run", "can I shoot after a morning Run", True),
        ("voidsiege", "can my orks run twice", "can my orks shoot after running", True),
        ("nechronica", "can bob support after i support", "can bob support after i hinder", True),
        ("nechronica", "can bob boost himself", "can bob Boost himself", False),
    ],
)
def test_an_unknown_word_is_passed_over_only_in_a_players_question(game, doubtful, plain, yes):
    assert verdicts.decide(doubtful, game, None) is None
    assert verdicts.decide(plain, game, None).yes is yes
