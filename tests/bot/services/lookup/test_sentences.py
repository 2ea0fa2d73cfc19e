import pytest

from bot.services.lookup import answers, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["It adds 0.5 to 1.5. ", 'Stay within 2". ', "That is ours†. ", "So is this.† ", "Done"],
        ["One (a first. A second) goes on. ", "Two."],
        ["移動する。", "「はい。」と答える（任意。無料）。†", "終わり。"],
    ],
)
def test_a_text_is_split_only_where_a_sentence_ends(expected):
    assert sentences.split("".join(expected)) == expected


def test_no_word_of_any_entry_is_lost_by_leading_with_one_sentence():
    for entry in answers.index().entries:
        if entry.rule.questions:
            lead, rest = answers.index().lead(entry.rule.questions[0], entry, entry.rule.text)
            assert sorted(f"{lead} {rest}".split()) == sorted(entry.rule.text.split())


def test_a_sentence_that_leans_on_the_one_before_brings_it_along():
    assert sentences.lead("One. Run far. It is free. Four.", lambda _: [0, 0, 1, 0]) == (
        "Run far. It is free.",
        "One. Four.",
    )


def test_the_sentence_that_answers_leads_in_japanese_too():
    entry = answers.index().by_id["nc.fx.stagger"]
    text = "行動値が2減る。ダメージが0なら効果はない。"
    assert answers.index().lead("ダメージが0でも効果はある？", entry, text)[0] == "ダメージが0なら効果はない。"
