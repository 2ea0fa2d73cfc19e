import pytest

from bot.services.lookup import answers


@pytest.mark.parametrize(
    "query", ["can I fly", "can my doll fly", "can I jump", "can I eat", "can I bite", "queen", "what is a ball"]
)
def test_one_word_of_an_entry_is_offered_but_never_sure(query):
    found = answers.index().find(query)
    assert found.shown and not found.sure


@pytest.mark.parametrize(
    ("query", "title"), [("can I use a flying guillotine", "Flying Guillotine"), ("do I have a tail", "Tail")]
)
def test_a_whole_name_inside_a_question_is_sure(query, title):
    found = answers.index().find(query)
    assert found.sure and found.shown[0].rule.title == title
