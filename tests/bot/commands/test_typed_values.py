"""Dice, time zones, quiet hours and lengths of time, as people type them."""

import random
from contextlib import suppress

import pytest

from bot.commands import dispatch
from bot.services.lookup import answers, dice_notation
from bot.services.players import quiet_hours, zones
from bot.terminal import parse_line, script
from engine import Refusal
from engine.common import durations


def totals(typed, roller=lambda sides: sides):
    return answers.roll_all(dice_notation.read(typed), roller, None)[1]


@pytest.mark.parametrize(("typed", "faces", "expected"), [
    ("1d8 + -1", [3], [2]), ("NC –1", [6], [5]), ("ＮＣー１", [6], [5]), ("4d6 kh3", [1, 4, 4, 4], [12]),
    ("2d20kl1+1", [9, 3], [4]), ("3d6 ≦3", [1, 2, 6], [2]), ("d66", [3, 5], [35]), ("NA+1【あご】", [6], [7]),
    ("1d6 - damage", [4], [4]), ("1d6 # then 1d4", [4], [4]), ("x2 d6", [1, 2], [1, 2]), ("d6 x2 hits", [1, 2], [1, 2]),
    ("S2NC", [3, 7], [7]), ("d6 - 2 damage", [5], [3]), ("d6 2nd attack", [5], [5]),
])  # fmt: skip
def test_dice(typed, faces, expected):
    queue = iter(faces)
    assert totals(typed, lambda sides: next(queue)) == expected
    assert not list(queue)


@pytest.mark.parametrize("typed", [
    "1d6 1d4", "1d20 attack +5", "2d6 * 2", "2d6x3", "4d6 dl1", "4d6 drop lowest", "d20 + STR", "NA【あご】+1",
    "d6!", "2d6kh3", "x11 d6", "x2 60d6", "2 NC", "d6+1.5",
])  # fmt: skip
def test_dice_that_cannot_be_read_are_refused_before_any_die(typed):
    with pytest.raises(Refusal):
        totals(typed, lambda sides: pytest.fail("a die was rolled"))


async def test_a_secret_roll_is_never_public(local):
    await local.do("!dice 3 7\na: /roll dice:S2NC public:True")
    assert not local.answer.public and not local.answer.controls
    assert (await script.state(local))["roll"]["total"] == 7


@pytest.mark.parametrize(("typed", "zone"), [
    ("europe/berlin", "Europe/Berlin"), ("New York", "America/New_York"), ("GMT-5", "UTC-5"), ("+0530", "UTC+5:30"),
    ("EST", "America/New_York"), ("Germany", "Europe/Berlin"), ("日本", "Asia/Tokyo"), ("Etc/GMT-9", "UTC+9"),
])  # fmt: skip
def test_zones_and_their_first_suggestion(typed, zone):
    assert zones.meanings(typed) == [zone] == zones.suggest(typed)[:1]


def test_every_suggested_zone_means_itself():
    for zone in zones.suggest("") + zones.suggest("t") + zones.suggest("/"):
        assert zones.meanings(zone) == [zone] and "Etc" not in zone


def test_stored_and_misspelt_zones():
    assert zones.spell("Etc/GMT-9") == "UTC+9"
    assert zones.local_time("Etc/GMT-9", 0) == zones.local_time("UTC+9", 0) == "09:00 on Thursday"
    with pytest.raises(Refusal, match="Did you mean Europe/Berlin"):
        zones.meanings("Europe/Berlim")


async def test_an_ambiguous_zone_is_asked_about_and_keeps_the_quiet_hours(local):
    assert "Which is yours" in await local.do("a: /me set timezone:IST quiet:23-7")
    assert "Asia/Kolkata, where it is 17:30 on Monday. Quiet hours: 23:00-07:00" in await local.do("a: 1")
    offered = await dispatch.complete(local.call(parse_line.user("a")), "me set", "timezone", {"timezone": "GMT-5"})
    assert [each.value for each in offered] == ["UTC-5"]


@pytest.mark.parametrize(("typed", "spelt"), [
    ("11-7am", "23:00-07:00"), ("1-7am", "01:00-07:00"), ("midnight-8am", "00:00-08:00"), ("25時〜8時", "01:00-08:00"),
    ("from 10:30 p.m. until 6 a.m.", "22:30-06:00"), ("夜11時半から朝7時まで", "23:30-07:00"),
])  # fmt: skip
def test_quiet_hours(typed, spelt):
    assert quiet_hours.spell(*quiet_hours.hours(typed)) == spelt


@pytest.mark.parametrize(("typed", "hours"), [
    ("1 day, 12 hours", 36), ("1h30", 1.5), ("24時間", 24), ("1時間半", 1.5), ("半日", 12), ("二十四時間", 24),
    ("half an hour", 0.5), ("an hour and a half", 1.5), ("two and a half days", 60), ("a day and 2 hours", 26),
])  # fmt: skip
def test_lengths_of_time(typed, hours):
    assert durations.parse(typed) == hours * durations.HOUR


@pytest.mark.parametrize(("reader", "pieces", "sound"), [
    (totals, "d6 2d10 d nc na kh kl x s <= # 【 】 % [1]", lambda each: 1 <= len(each) <= 10),
    (durations.parse, "h m day 時間 半 十 half and a", lambda time: durations.parse(durations.spell(time)) == time),
    (zones.meanings, "UTC GMT Etc/ EST Japan / :30", lambda meant: all(zones.local_time(zone, 0) for zone in meant)),
    (
        quiet_hours.hours,
        "1- 23- am pm 時 半 夜 to noon :30",
        lambda hours: quiet_hours.hours(quiet_hours.spell(*hours)) == hours,
    ),
])  # fmt: skip
def test_any_text_gives_a_result_or_a_refusal(reader, pieces, sound):
    chance, results = random.Random(1), []
    alphabet = [*pieces.split(), *"0179+-. ,²٣\x00ー", "9" * 30]
    for _ in range(2000):
        with suppress(Refusal):
            results.append(reader("".join(chance.choices(alphabet, k=chance.randint(0, 5)))))
    assert results and all(map(sound, results))
