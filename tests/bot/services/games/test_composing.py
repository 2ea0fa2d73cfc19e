"""A card is a pure function of its story and of what is live as it is posted."""

import json
import shutil
import sqlite3

import pytest

from bot import formatting
from bot.config import sqlite_url
from bot.discord_ui import render
from bot.messages import Button, Press
from bot.services.games import cards
from bot.services.games.cards import Live, Story
from bot.store.backups import migrate_safely
from engine.common.markup import mark
from tests.releases.record import HERE
from tests.support.local_bot import Local

WHY = Button(label="Why this order?", press=Press(command="why"), lasting=True)
PASS = Button(label="Pass", press=Press(command="pass"))
STORY = Story(settled="Two fell.", for_now="A shot is coming.", asking=f"Answer {mark('due', 1)}.", standing="Turn 1")


def test_only_what_is_settled_stays_once_the_card_rests():
    live = Live(deadlines={1: 500}, outlook=["If you pass†: 80%."], controls=[PASS])
    message, resting = cards.compose(STORY.model_copy(update={"buttons": [WHY]}), live)
    assert message.content == f"Two fell.\nA shot is coming.\nAnswer {mark('time', 500)}."
    assert (message.card.small, message.controls) == ("Turn 1 · † house ruling", [PASS, WHY])
    assert (resting.content, resting.card.details, resting.controls) == ("Two fell.", "", [WHY])


def test_an_added_story_follows_the_earlier_one_and_repeats_no_button():
    story = STORY.model_copy(update={"buttons": [WHY]})
    _, earlier = cards.compose(story, Live())
    message, resting = cards.compose(story.model_copy(update={"settled": "One rose."}), Live(), earlier)
    assert resting.content == "Two fell.\nOne rose." and message.controls == [WHY]


@pytest.mark.parametrize("long", ["settled", "for_now", "asking"])
def test_a_long_story_loses_no_line(long):
    lines = [f"Line {number} of a very long story." for number in range(200)]
    leading, rest = cards.split(STORY.model_copy(update={long: "\n".join(lines), "amends": True}))
    posted = [*leading, cards.compose(rest, Live()).message]
    assert all(formatting.fits(each.unframed) for each in posted) and not rest.amends
    assert [line for each in posted for line in each.unframed.split("\n") if line.startswith("Line")] == lines


def test_the_odds_need_no_room_in_a_full_message_unless_it_cannot_be_framed():
    full = STORY.model_copy(update={"settled": "x" * 1880})
    message, _ = cards.compose(full, Live(outlook=["odds " * 60]))
    assert cards.split(full)[0] == [] and "odds" in message.card.details
    assert formatting.fits(render.unframed(message).text) and "x" * 1880 in render.unframed(message).text


QUEUED = {
    "0001": {
        "message": {"text": "Two fell.\n\nYour move.", "controls": [], "ping": []},
        "resting": {"text": "Two fell."},
    },
    "0002": {
        "message": {
            "text": "Your move.",
            "card": {"text": "Two fell.\nA shot is coming.", "small": "Turn 1", "colour": 1},
            "controls": [],
            "ping": [],
        },
        "resting": {"text": "", "card": {"text": "Two fell."}},
        "draws": True,
        "amends": False,
    },
}


@pytest.mark.parametrize("release", QUEUED)
async def test_a_prompt_that_a_release_left_in_the_outbox_is_posted_with_its_buttons(release, tmp_path):
    file = shutil.copy(HERE / f"{release}.db", tmp_path / "table.db")
    with sqlite3.connect(file) as old:
        game, entries = old.execute("SELECT id, entries FROM games WHERE channel_id = 102").fetchone()
        payload = json.dumps(QUEUED[release] | {"anchor": "prompt", "prompt": 2, "entry": entries})
        columns = "kind, urgent, guild_id, channel_id, game_id, at, nonce, payload"
        old.execute(f"INSERT INTO outbox ({columns}) VALUES ('post', 1, 1, 102, ?, 0, 'n', ?)", (game, payload))
    old.close()
    await migrate_safely(sqlite_url(file), tmp_path)
    local = Local(tmp_path, sqlite_url(file))
    await local.app.sender.resume()
    shown = await local.do("!wait 1s")
    await local.close()
    assert shown.count("Two fell.") == shown.count("Your move.") == 1 and "] Pass" in shown
