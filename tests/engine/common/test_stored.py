"""What is in play is saved and checked like any other saved data."""

from dataclasses import field
from functools import cached_property

import pytest
from pydantic import ValidationError

from engine.common.copying import deep_copy
from engine.common.stored import InPlay, Stored


class Token(InPlay):
    at: float
    marks: list[str] = field(default_factory=list)

    @cached_property
    def count(self):
        return len(self.marks)


class Board(Stored):
    tokens: list[Token]


@pytest.mark.parametrize("token", ['{"at": 1, "secret": 2}', '{"at": "secret"}', '{"at": NaN}', "{}"])
def test_bad_saved_data_is_refused_and_not_quoted(token):
    with pytest.raises(ValidationError) as error:
        Board.model_validate_json(f'{{"tokens": [{token}]}}')
    assert "input_value" not in str(error.value)


def test_what_was_cached_is_neither_saved_nor_copied_deeply():
    board = Board(tokens=[Token(at=1, marks=["a"])])
    assert board.tokens[0].count == 1
    assert board.model_dump_json() == '{"tokens":[{"at":1.0,"marks":["a"]}]}'
    copy = deep_copy(board)
    copy.tokens[0].marks.append("b")
    assert (copy.tokens[0].count, board.tokens[0].marks) == (2, ["a"])


def test_a_changed_copy_leaves_the_original_alone():
    token = Token(at=1)
    assert (token.but(at=2), token.dump(exclude_defaults=True)) == (Token(at=2), {"at": 1})
