import pytest

from engine import Refusal
from engine.common import durations


@pytest.mark.parametrize(
    ("typed", "seconds"), [("90s", 90), ("10 M", 600), ("1h30m", 5400), ("３d", 259200), ("1.5 hours", 5400)]
)
def test_a_duration_is_read_and_spelt_back(typed, seconds):
    assert durations.parse(typed) == seconds == durations.parse(durations.spell(seconds))


@pytest.mark.parametrize("typed", ["", "10", "-5m", "some minutes", "5 parsecs"])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="not a length of time"):
        durations.parse(typed)
