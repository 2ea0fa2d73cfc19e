"""/rule's yes or no, against labelled questions and against battles played apart from its own staging."""

import tomllib
from functools import cache
from pathlib import Path

import pytest

from engine import Refusal
from rules import RULESETS
from rules.nechronica.lookup import reading
from rules.nechronica.lookup.scenes import SCENES
from rules.nechronica.lookup.verdicts import scene_of
from rules.nechronica.model import catalogue
from rules.nechronica.model.settings import NechronicaSettings
from tests.support import rule_questions
from tests.support.nechronica_party import Battle, ada, bea, grim

QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))
LABELLED = Path(__file__).parents[3] / "bot/services/lookup/questions_nechronica.txt"
ENTRIES = {each.id for each in RULESETS["nechronica"].lookups.entries()}
SAMPLES = ["Axe", "Waltz", "Assassin Blade", "Anticipate", "Albino", "Foot", "Armor Skin", "Protect"]


def ask(question, **settings):
    verdict = RULESETS["nechronica"].lookups.verdict(question, NechronicaSettings(**settings))
    assert verdict is None or verdict.rule in ENTRIES
    return verdict and verdict.yes


def use(b, name):
    for unit in ("Ada", "Bea", "Grim"):
        for target in (None, "Grim", "Ada"):
            try:
                return b.use(unit, name, target)
            except Refusal:
                continue
    return None


@cache
def played(*names):
    """Grim attacks Ada, and these are declared in order, each as soon as anyone can. None if one never can be."""
    b = Battle(ada(skills=SAMPLES, ap=5), bea(skills=SAMPLES), grim(skills=SAMPLES, ap=9), dice=[9] * 9)
    b.use("Grim", "Axe", "Ada")
    for name in names[names[0] == "Axe" :]:
        while b.state.count == 9 and not use(b, name):
            b.lapse()
        if b.state.count != 9 and [e.name for e in b.events if e.event == "declared"][-1] != name:
            return None
    b.skip()
    return b


@pytest.mark.parametrize("every", [20, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("label", "expected"), [("yes", True), ("no", False), ("unanswered", None)])
def test_questions_as_players_type_them(label, expected, every):
    assert [question for question in QUESTIONS[label][::every] if ask(question) is not expected] == []


@pytest.mark.slow
def test_no_labelled_question_gets_a_wrong_verdict_and_most_get_one():
    replies = [rule_questions.ask(question) for question in rule_questions.questions(LABELLED)]
    assert [each.question.text for each in replies if each.wrong_verdict] == []
    yes_or_no = [each for each in replies if each.question.verdict is not None]
    answered = [each for each in yes_or_no if each.verdict is not None]
    assert len(answered) >= 0.93 * len(yes_or_no)
    assert sum(each.right_first for each in answered) >= 0.97 * len(answered)


@pytest.mark.parametrize(
    ("question", "opposite"),
    [
        ("if i reroll does the hinder stay", "if i reroll does the hinder go away"),
        ("does a miss end my chain", "does the chain continue after a miss"),
        ("does his attack fizzle if i move out of range", "does his attack still land if i move out of range"),
        ("does steel bones stop dismember", "does dismember still apply if i use steel bones"),
    ],
)
def test_a_question_turned_round_gets_the_other_verdict(question, opposite):
    assert (ask(question), ask(opposite)) == (True, False)


def test_a_strange_word_is_passed_over_unless_it_could_be_the_question():
    assert ask("can i shank him with assassin blade in response to his attack") is True
    assert ask("does rerolling obliterate the hinder") is None
    assert ask("does support stack with smite") is None


def test_a_maneuvers_own_text_is_cited():
    verdict = RULESETS["nechronica"].lookups.verdict("can i add barbed wire to a gunshot", None)
    assert (verdict.yes, verdict.rule) == (False, "nc.maneuver.barbed-wire")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "truth"),
    [
        ("can i use {} twice in a round", lambda each: each.uses not in ("round", "battle")),
        ("can i use {} in check timing", lambda each: "check" in each.windows),
        ("can i use {} in damage timing", lambda each: "damage" in each.windows),
        ("can i use {} at 0 ap", lambda each: each.timing == "auto"),
        ("can i use {} while annihilated", lambda each: each.when_annihilated),
        ("can anticipate cancel {}", lambda each: each.timing == "rapid"),
    ],
)
def test_a_shape_agrees_with_the_whole_catalogue(shape, truth):
    declared = [each for each in catalogue.maneuvers().values() if each.windows and each.category != "pawn"]
    given = [(each, verdict) for each in declared if (verdict := ask(shape.format(each.name))) is not None]
    assert [each.name for each, verdict in given if verdict != truth(each)] == []
    assert len(given) >= 0.85 * len(declared)


@pytest.mark.slow
def test_every_scene_is_asked_about():
    typed = [*QUESTIONS["yes"], *QUESTIONS["no"], *(each.text for each in rule_questions.questions(LABELLED))]
    asked = {scene_of(question) for question in map(reading.read, typed) if question}
    assert [scene.understood for scene in SCENES if scene not in asked] == []


@pytest.mark.slow
@pytest.mark.parametrize("y", SAMPLES)
def test_every_shape_for_every_pair_agrees_with_play(y):
    answered = 0
    for x in (each for each in SAMPLES if each != y):
        lead = ("Waltz",) if y == "Anticipate" else ()
        b, either = played(*lead, y, x), played(y, x) or played(x, y)
        applied = [
            e.name
            for e in (either.events if either else [])
            if e.event == "resolving" or (e.event == "declared" and e.timing in ("check", "damage"))
        ]
        cancelled = [e.name for e in (b.events if b else []) if e.event == "affected" and e.change == "cancelled"]
        shapes = {
            f"can i use {x} after {y} on the same attack": bool(b),
            f"can {x} cancel {y}": y in cancelled,
            f"does {x} stack with {y}": bool(either),
            f"does {x} resolve before {y}": x in applied and y in applied and applied.index(x) < applied.index(y),
        }
        # A Damage maneuver comes after a Check maneuver, but in another window, so it is no answer to it.
        apart = {catalogue.maneuvers()[x].timing, catalogue.maneuvers()[y].timing} == {"check", "damage"}
        shapes[f"can {x} answer {y}"] = y in cancelled if x == "Anticipate" else bool(b) and not apart
        for question, truth in shapes.items():
            verdict = ask(question)
            assert verdict in (None, truth), question
            answered += verdict is not None
    assert answered >= 5


@pytest.mark.parametrize("x", SAMPLES)
def test_timings_agree_with_play(x):
    b = played(*(("Waltz",) if x == "Anticipate" else ()), x)
    timing = next(e.timing for e in b.events if e.event == "declared" and e.name == x)
    for step in ("rapid", "check", "damage"):
        assert ask(f"can i use {x} in {step} timing") in (step == timing, *([None] if x == "Anticipate" else []))


def test_the_tables_settings_decide():
    assert [ask("can anticipate cancel a defend", anticipate=on) for on in (False, True)] == [False, True]
    assert ask("can i flee from limbo", **{"escape_from": "Limbo"}) is True
    dying = "does my attack still go off if his action kills me on the same count"
    assert [ask(dying, dying_blows=on) for on in (True, False)] == [True, False]
    assert ask("can i flee from eden", escape=False) is False


def test_anticipates_entry_gives_the_wider_reading_and_the_setting():
    (entry,) = (each for each in RULESETS["nechronica"].lookups.entries() if each.title == "Anticipate")
    assert "more widely than the Resolution Guide" in entry.text and "setting anticipate" in entry.text


def test_what_depends_says_on_what():
    verdict = RULESETS["nechronica"].lookups.verdict("does waltz resolve before hopper", None)
    assert verdict.yes is None and "declared last" in verdict.reason
