import pytest

from bot.services.lookup import answers


@pytest.mark.parametrize(
    "query", ["can I fly", "can my doll fly", "can I jump", "can I eat", "can I bite", "queen", "what is a ball"]
)
def test_one_word_of_an_entry_is_never_the_answer(query):
    found = answers.index(query).find(query)
    assert (found.shown or found.nearest) and not found.sure


@pytest.mark.parametrize(
    ("query", "title"), [("can I use a flying guillotine", "Flying Guillotine"), ("do I have a tail", "Tail")]
)
def test_a_whole_name_inside_a_question_is_sure(query, title):
    found = answers.index(query).find(query)
    assert found.sure and found.shown[0].rule.title == title


@pytest.mark.parametrize("game", [None, "voidsiege", "nechronica"])
@pytest.mark.parametrize(
    "query", ["is there an anime", "how do I charge my laptop", "can I shoot after advancing in 40k", "作者は誰ですか"]
)
def test_another_subject_gets_no_entry_though_it_shares_a_word_with_one(query, game):
    found = answers.index(query).find(query, game)
    assert not found.shown and not answers.related(found)


def test_a_question_about_the_rules_may_mention_another_game():
    found = answers.index().find("do rapids resolve like the stack in mtg, last in first out")
    assert found.shown[0].rule.id == "nc.rapid.reverse-order"


def test_a_rule_and_the_maneuver_of_its_name_are_offered_once():
    found = answers.index().find("what does meat shield actually cancel", "nechronica")
    offered = [each.rule for each in [*found.shown, *found.nearest]]
    assert [rule.id for rule in offered if rule.title == "Meat Shield"] == ["nc.fx.meat-shield"]


def test_everyday_words_alone_are_enough_only_as_a_whole_way_of_asking():
    assert answers.index().find("who starts", "voidsiege").shown[0].rule.id == "vs.turn.first"
    assert not answers.index().find("thanks buddy", "voidsiege").shown


def first(query, game=None):
    return answers.index(query).find(query, game).shown[0]


@pytest.mark.parametrize(
    "query", ["can I use scales before he shoots", "can he defend against instantaneous", "can I regen twice"]
)
def test_a_name_that_one_game_has_outweighs_words_of_the_other(query):
    assert first(query).game == "nechronica"


def test_the_clause_that_asks_names_the_subject():
    assert first("she used Judgment, can I use Embalming").rule.title == "Embalming"
    assert first("she used Embalming, can I use Judgment").rule.title == "Judgment"


def test_an_enemy_in_the_story_is_not_the_answer():
    assert first("the hound just waited, can I react to that").rule.id == "nc.count.wait"
    assert first("what parts does a hound have").rule.id == "nc.pawn.hound"


@pytest.mark.parametrize(
    ("query", "title"), [("regen", "Regeneration"), ("how far can I throw a nade", "Hand Grenade")]
)
def test_a_short_name_finds_its_maneuver(query, title):
    assert first(query, "nechronica").rule.title == title


def test_names_are_enough_to_show_that_a_question_is_about_the_rules():
    assert first("can immovable shrug off caress").rule.title in ("Immovable", "Caress")
