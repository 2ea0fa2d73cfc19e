"""Each way of asking is read as the same question, whichever two commands it names."""

from itertools import product

import pytest

from rules.voidsiege.lookup.questions import Answers, Follows
from rules.voidsiege.lookup.shapes import question_in

TENSES = {
    "Move": ("move", "moved", "moves", "moving"),
    "Run": ("run", "ran", "runs", "running"),
    "Shoot": ("shoot", "shot", "shoots", "shooting"),
    "Defend": ("defend", "defended", "defends", "defending"),
    "Assault": ("assault", "assaulted", "assaults", "assaulting"),
    "Rally": ("rally", "rallied", "rallies", "rallying"),
    "Snap Fire": ("snap fire", "snap fired", "snap fires", "snap firing"),
}
FOLLOWING = [
    "my squad {a[1]} earlier, can it still {b[0]}",
    "can a unit that {a[1]} {b[0]}",
    "{a[0]} then {b[0]}, allowed?",
    "can a unit {b[0]} in the same turn it {a[1]}",
    "i used {a[0]} on my squad, can i order them to {b[0]}",
    "does {a[3]} still let me {b[0]}",
    "can i follow {a[0]} with {b[0]}",
    "i want to {b[0]} but they already {a[1]}, can i",
]
ANSWERING = [
    "he {a[2]}, can i {b[0]} in response",
    "is {b[0]} a legal response to {a[0]}",
    "if i {a[0]} can he respond with {b[0]}",
    "can {a[0]} be answered with {b[0]}",
    "enemy {a[2]} and i respond with {b[0]}, is that allowed",
    "when a unit {a[2]} can i {b[0]} in response",
]


def readings(wording):
    for one, other in product(TENSES, repeat=2):
        yield one, other, question_in(wording.format(a=TENSES[one], b=TENSES[other]))


@pytest.mark.parametrize("wording", FOLLOWING)
def test_one_command_after_another(wording):
    for first, second, asked in readings(wording):
        assert asked == Follows(first, second)


@pytest.mark.parametrize("wording", ANSWERING)
def test_one_command_in_response_to_another(wording):
    for original, response, asked in readings(wording):
        assert asked == Answers(original, response)
