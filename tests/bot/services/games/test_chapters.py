"""Nechronica's channel as a spectator reads it: one card for each Count, and messages that stay around them."""

import re

from bot.services.games import cards
from bot.services.outbox.front_end import Undelivered
from bot.services.transaction import Place
from bot.store import queries
from tests.support.simulated_discord import buttons, simulated, words_of

DAY = 86_401


async def begin(server, **aps):
    """Butcher faces Ada and Bea in one area, and every die is a 6."""
    server.load_dice(lambda sides: 6)
    await server.ann.slash("game new", ruleset="nechronica")
    await server.ann.slash("roster add", template="Butcher", at="Limbo")
    await server.bob.slash("roster add", name="Ada", parts="Scales", at="Limbo")
    await server.cat.slash("roster add", name="Bea", parts="Axe", at="Limbo")
    await server.ann.slash("game start")
    for unit, ap in aps.items():
        await server.ann.slash("ref", what="ap", unit=unit, value=str(ap))


def saying(server, words):
    return [post for post in server.posts() if words in words_of(post)]


async def wait_until(server, reached):
    players = [server.ann, server.bob, server.cat]
    while not reached(game := await server.game()):
        player = players[game.waiting[0]]
        if game.prompt.kind == "action":
            await player.slash("declare", command="Wait")
        elif game.prompt.kind == "choice":
            await server.advance_time(DAY)
        else:
            await player.slash("pass")


@simulated
async def test_the_opening_stays_with_its_picture_and_a_seal_that_wraps(server):
    await begin(server)
    await wait_until(server, lambda game: game.state.count < 9)
    (opening,) = saying(server, "Nechronica begins")
    assert opening.attachments and not buttons(opening)
    assert re.search(r"Dice seal: \w{8} \w{8} \w{8} \w{8}$", opening.embeds[0].footer.text)
    assert "Board" in buttons(server.last()) and not server.last().attachments


@simulated
async def test_waits_are_one_line_and_counts_of_waiting_fold_into_the_next(server):
    await begin(server)
    standing = len(server.posts())
    await wait_until(server, lambda game: game.state.count == 5)
    assert len(server.posts()) == standing
    (line,) = [line for line in server.last().content.splitlines() if re.search(r"Waits?\.", line)]
    assert all(name in line for name in ("Butcher", "Ada", "Bea"))


@simulated
async def test_a_ping_takes_the_place_of_the_counts_last_card_even_after_a_restart(server):
    await begin(server, Butcher=7, Ada=7, Bea=7)
    await wait_until(server, lambda game: game.state.count == 7 and game.waiting == [0])
    await server.ann.slash("declare", command="Meat Cleaver", target="Ada")
    (first,) = saying(server, "Butcher declares")
    await server.restart()
    await wait_until(server, lambda game: game.prompt.kind == "check")
    (card,) = saying(server, "Butcher declares")
    assert card.id == server.last().id != first.id and server.bob.id in server.pinged()
    assert "**Possible answers:**\n• " in card.embeds[0].description

    await wait_until(server, lambda game: game.state.count < 7)
    (card,) = saying(server, "Butcher declares")
    assert "Count 7. Butcher's Meat Cleaver tears" in card.content
    assert buttons(card) == ["Why this order?"] and not card.attachments


@simulated
async def test_a_timeout_is_told_once_on_its_counts_card_before_what_followed(server):
    await begin(server, Butcher=7, Ada=3, Bea=3)
    await wait_until(server, lambda game: game.state.count == 7)
    await server.ann.slash("declare", command="Meat Cleaver", target="Ada")
    while (await server.game()).prompt.kind != "action":
        await server.advance_time(DAY)
    (card,) = saying(server, "Time ran out for Bob")
    told = card.content
    assert told.count("Time ran out for Bob") == 1
    assert told.index("Count 7.") < told.index("Time ran out for Bob") < told.index("Ada loses")


@simulated
async def test_a_round_ends_with_a_picture_and_a_summary(server):
    await begin(server, Butcher=1, Ada=1, Bea=1)
    await server.ann.slash("ref", what="break", unit="Ada", value="Scales")
    await wait_until(server, lambda game: game.state.round == 2)
    (summary,) = saying(server, "Round 1 ends")
    assert summary.attachments and summary.id != server.last().id
    assert re.search(r"Hurt:\*\* Ada \(\d+ of \d+ parts left\)\.", summary.content)
    assert "Left to beat:** Butcher (" in summary.content


@simulated
async def test_a_move_brings_a_picture(server):
    await begin(server, Butcher=3, Ada=7, Bea=3)
    await wait_until(server, lambda game: game.state.count == 7)
    await server.bob.slash("declare", command="Bone", to="Hades")
    await wait_until(server, lambda game: game.state.count < 7)
    (card,) = saying(server, "Ada goes from Limbo to Hades")
    assert card.attachments


@simulated
async def test_a_player_who_has_yet_to_answer_is_not_pinged_again(server):
    await begin(server, Butcher=7, Ada=3, Bea=3)
    await wait_until(server, lambda game: game.state.count == 7)
    server.load_dice(lambda sides: 7)
    await server.ann.slash("declare", command="Meat Cleaver", target="Ada")
    window, sent = server.last(), len(server.sent())
    await server.cat.slash("respond", command="Foot")
    assert "Bea uses **Foot**" in server.last().content and "Bob" in server.last().content
    assert server.last().id == window.id and len(server.sent()) == sent


@simulated
async def test_an_undo_begins_a_card_that_names_the_count_it_went_back_to(server):
    await begin(server, Butcher=3, Ada=7, Bea=3)
    await wait_until(server, lambda game: game.state.count == 7)
    await server.bob.slash("declare", command="Bone", to="Hades")
    await server.bob.slash("undo")
    await server.bob.slash("declare", command="Bone", to="Elysium")
    (card,) = saying(server, "Undone")
    assert card.content.startswith("**Undone") and "Count 7. Ada goes from Limbo to Elysium" in card.content


async def test_edits_of_a_chapter_that_queue_up_are_merged(local, monkeypatch):
    await local.do(
        """
        ann: /game new ruleset:nechronica
        ann: /roster add template:Butcher at:Limbo
        bob: /roster add name:Ada parts:Scales at:Limbo
        ann: /game start
        ann: /ref what:ap unit:Ada value:4
        """
    )
    edits = []

    async def edit(place, message_id, message):
        edits.append(message)

    monkeypatch.setattr(local.screen, "edit", edit)
    with monkeypatch.context() as asleep:
        asleep.setattr(local.app.sender, "wake", lambda *lane: None)
        await local.do("\n".join(f"ann: /ref what:ap unit:Ada value:{ap}" for ap in (1, 2, 3)))
    await local.do("!restart")
    await local.app.sender.resume()
    await local.app.sender.idle()
    (told,) = edits
    assert told.controls and all(change in told.card.text for change in ("4 → 1", "1 → 2", "2 → 3"))


async def test_a_refused_edit_that_became_a_message_unrecorded_stands_once(local):
    await local.do(
        "nc: /game new ruleset:nechronica\nnc: /roster add template:Hound number:2 at:Limbo\n"
        "kit: /roster add name:Ada parts:Axe at:Limbo\nnc: /game start"
    )
    by_nonce, edited = {}, []

    async def refuse_an_edit(place, message_id, message):
        local.screen.edit = edit
        raise Undelivered("busy")

    async def edit(place, message_id, message):
        edited.append(message.unframed)

    async def send(place, message, nonce):
        if nonce not in by_nonce:
            by_nonce[nonce] = 5000
            raise Undelivered("busy")
        return by_nonce[nonce]

    local.screen.edit, local.screen.send = refuse_an_edit, send
    await local.enter("nc: /declare command:Wait unit:Hound say:Hush")
    await local.app.sender.idle()
    local.app.sender.wake(Place(1, local.channel_id), urgent=True)
    await local.app.sender.idle()
    async with local.app.database.read() as sql:
        assert (await queries.outbox.anchor(sql, local.channel_id, cards.ANCHOR)).message_id == 5000
    assert not any("Hush" in text for text in edited)


@simulated
async def test_a_borrowed_card_keeps_its_two_counts_apart(server):
    await begin(server, Butcher=8, Ada=1, Bea=1)
    await server.ann.slash("roster add", template="Hound", at="Limbo")
    await server.ann.slash("ref", what="ap", unit="Hound", value="5")
    await wait_until(server, lambda game: game.state.count == 8)
    await server.ann.slash("declare", command="Bone", to="Hades")
    assert "to Hades.\n────────\nAnn: Round 1, Count 5." in server.last().content
    await server.ann.slash("declare", command="Bone", unit="Butcher", to="Limbo")
    assert "to Hades.\n────────\n**Count 5.**" in server.last().content
    assert server.last().embeds[0].description == "Butcher declares **Bone** to Limbo. AP 5 → 2."

    await server.ann.slash("undo")
    (rested,) = saying(server, "Count 8.")
    assert "─" not in rested.content and rested.embeds[0].description.endswith("to Hades. AP 8 → 5.")


@simulated
async def test_the_ending_says_that_the_fighting_is_over_and_leads_with_the_result(server):
    await begin(server)
    await server.ann.slash("ref", what="end", value="victory")
    assert server.last().embeds[0].footer.text.endswith("the fighting is over")
    await wait_until(server, lambda game: game.status == "over")
    result, repairs, _ = server.last().content.splitlines()
    assert result.startswith("**Game over.**") and repairs.startswith("Repairs earned")
    await server.ann.press(server.last(), "Next battle")
    assert "**End Phase.** Converse if you wish." in server.last().content


@simulated
async def test_a_partys_check_that_nobody_changes_has_one_line_for_each_doll(server):
    await begin(server)
    await server.ann.slash("ref", what="madness-check")
    await wait_until(server, lambda game: game.prompt.kind == "action")
    (card,) = saying(server, "a madness check for")
    assert card.content.count("for her madness check: success.") == 2 and "stands" not in card.content


@simulated
async def test_whoever_ends_a_count_and_opens_the_next_is_asked_on_the_same_card(server):
    await begin(server, Butcher=8, Ada=5, Bea=1)
    await wait_until(server, lambda game: game.state.count == 8)
    await server.ann.slash("declare", command="Bone", to="Hades")
    (moved,) = saying(server, "Count 8.")
    assert moved.id == server.last().id and "Count 5. Declare for Butcher" in moved.content
    assert {"Declare", "Why this order?"} <= set(buttons(moved))

    await server.restart()
    await server.ann.slash("declare", command="Bone", to="Limbo")
    (rested,) = saying(server, "Count 8.")
    assert rested.id == moved.id and "Count 5" not in words_of(rested)
    assert buttons(rested) == ["Why this order?"] and rested.attachments
    assert "Count 5." in server.last().content and server.pinged() == [server.bob.id]
