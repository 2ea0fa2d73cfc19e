"""A campaign of two battles through the Discord front end, by buttons wherever there are any."""

from tests.support.simulated_discord import buttons, menu_items, simulated, words_of


async def close_prompts(server):
    while (await server.game()).prompt:
        await server.ann.slash("ref", what="close")


async def win(server, broken):
    await server.ann.follow(server.last(), "Join or set up", "Starter force")
    await server.ann.press(server.last(), "Start")
    await server.ann.slash("ref", what="break", unit="Wren", value=broken)
    await server.ann.slash("ref", what="end", value="victory")
    await close_prompts(server)


@simulated
async def test_two_battles_with_checks_repairs_and_favor_between_them(server):
    nc, bob, cat = server.ann, server.bob, server.cat
    server.load_dice(lambda sides: 7)
    await nc.slash("game new", ruleset="nechronica")
    for player in (bob, cat):
        await player.press(server.last(), "Starter force")
    await bob.slash("orders", do="recommended")
    await nc.slash("ref", what="karma", value="Find the *nursery* @everyone")
    await nc.slash("narrate", words="The stairs end in dark water.")
    assert "dark water" in words_of(server.last()) and server.pinged() == []
    await win(server, "Jaw, Foot, Brain")

    first_ending = server.last()
    await bob.press(first_ending, "Next battle")
    assert "End Phase" in words_of(server.last()) and len(server.pinged()) == 3
    await nc.slash("ref", what="karma-met", value="Find the *nursery* @everyone")
    await nc.slash("ref", what="favor", value="+3")
    await nc.slash("ref", what="repairs", value="2, 0")
    menu = await bob.press(server.last(), "Repair")
    assert sorted(menu_items(menu)) == ["Brain", "Foot", "Jaw"]
    await server.restart()
    await bob.pick(menu, "Brain", "Jaw")
    assert "Repair" not in buttons(server.last())
    await bob.follow(await bob.press(server.last(), "Spend Favor"), "buy-repair", "Foot")
    wren = (await server.game()).state.units["Wren"]
    assert wren.favor == 1 and not any(part.broken for part in wren.parts)

    end_phase = server.last()
    await nc.press(end_phase, "Adventure Phase")
    assert server.last().id != end_phase.id
    strain = wren.fetter("Odile").madness
    await bob.follow(await bob.press(server.last(), "Converse"), "Odile")
    assert server.pinged() == [nc.id]
    await nc.press(server.last(), "Agree")
    await close_prompts(server)
    assert (await server.game()).state.units["Wren"].fetter("Odile").madness == strain - 1
    server.load_dice(lambda sides: 2)
    await nc.follow(server.last(), "Call a check", "Action check", "Odile", "No modifier")
    assert server.pinged() == [cat.id]
    await server.restart()
    await cat.pick(server.last(), "Eyeballs")
    await cat.press(server.last(), "Roll 2 dice")
    await cat.press(server.last(), "Pass")

    await win(server, "Jaw")
    second_ending = server.last()
    await cat.press(first_ending, "Next battle")  # An old card goes on from the latest battle too.
    assert "has gone on already" in words_of(await cat.press(second_ending, "Next battle"))
    game = await server.game()
    assert game.state.campaign.battles == 2 and game.orders[1].standing
    assert [part.name for part in game.state.units["Wren"].parts if part.broken] == ["Jaw"]


@simulated
async def test_stakes_are_named_on_one_card_and_both_who_go_mad_are_in_the_headline(server):
    nc, bob, cat = server.ann, server.bob, server.cat
    server.load_dice(lambda sides: 3)
    await nc.slash("game new", ruleset="nechronica")
    for player in (bob, cat):
        await player.press(server.last(), "Starter force")
    await nc.press(server.last(), "Adventure Phase")
    assert buttons(server.last()) == ["Converse", "Action check", "Call a check", "Join or set up", "Start"]

    await nc.follow(server.last(), "Call a check", "Action check", "Every Doll", "+1")
    sent = len(server.sent())
    menu = await bob.follow(server.last(), "Choose", "Jaw", "Fist")
    assert "Roll 3 dice" in buttons(menu)
    await bob.press(menu, "Roll 3 dice")
    assert len(server.sent()) == sent and "Wren stakes Jaw and Fist" in words_of(server.last())
    await close_prompts(server)

    await nc.follow(server.last(), "Call a check", "Madness check", "Every Doll", "No modifier")
    await close_prompts(server)
    assert "Wren and Odile go mad." in words_of(server.last())
