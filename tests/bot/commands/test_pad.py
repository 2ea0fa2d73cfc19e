"""Choosing a place by tapping."""

from tests.support.simulated_discord import buttons, simulated


async def begin(server, scenario):
    await server.ann.slash("game new", ruleset="voidsiege", scenario=scenario)
    for player in (server.ann, server.bob):
        await player.slash("roster starter")
    await server.ann.slash("game start", first=server.ann)
    return next(iter((await server.game()).state.units))


async def where(server, unit):
    return (await server.game()).state.units[unit].at


@simulated
async def test_a_place_is_picked_nudged_and_played(server):
    unit = await begin(server, "none")
    x, y = await where(server, unit)
    question = await server.ann.follow(server.last(), "Declare", "Move", unit)
    assert len(buttons(question)) <= 9
    preview = await server.ann.press(question, "Where it stands")
    rows = [[button.label for button in row.children] for row in preview.components]
    assert rows[:3] == [["↖️", "⬆️", "↗️"], ["⬅️", '1"', "➡️"], ["↙️", "⬇️", "↘️"]] and rows[3][0] == "Confirm"
    preview = await server.ann.follow(preview, "⬆️", '1"', "➡️", "⬇️")
    assert len(preview.attachments) == 1
    await server.ann.press(preview, "Confirm")
    await server.bob.slash("pass")
    assert await where(server, unit) == (x + 3, y + 2)


@simulated
async def test_a_place_that_is_too_far_offers_the_nearest(server):
    unit = await begin(server, "none")
    x, y = await where(server, unit)
    reach = (await server.game()).state.units[unit].profile.move
    refusal = await server.ann.slash("declare", command="Move", unit=unit, to="east 20")
    preview = await server.ann.press(refusal, f"Preview {x + reach:g},{y:g}")
    assert [each.label for each in preview.components[1].children if each.disabled] == ["➡️"]
    await server.ann.press(preview, "Confirm")
    await server.bob.slash("pass")
    assert await where(server, unit) == (x + reach, y)


@simulated
async def test_a_move_is_planned_ahead_on_the_pad(server):
    await begin(server, "none")
    unit = list((await server.game()).state.units)[-1]
    x, y = await where(server, unit)
    question = await server.bob.follow(server.last(), "Plan ahead", "Move", unit)
    refusal = await server.bob.fill(question, "Type it…", "north 30")
    await server.bob.follow(refusal, buttons(refusal)[0], "⬇️", "Queue it")
    await server.ann.slash("declare", command="Discard")
    await server.ann.slash("pass")
    assert await where(server, unit) == (x, y + 1 - (await server.game()).state.units[unit].profile.move)


@simulated
async def test_deployment_and_its_plan_use_the_pad(server):
    unit = await begin(server, "6")
    for player in (server.ann, server.bob):
        await player.slash("pass")
    theirs = list((await server.game()).state.units)[-1]
    question = await server.bob.follow(server.last(), "Plan ahead", "Place", theirs)
    north = next(each for each in buttons(question) if "North flank" in each)
    await server.bob.follow(question, north, "➡️", "Queue it")

    x, y = await where(server, unit)
    await server.ann.slash("declare", command="Place", unit=unit, to="west 4")
    question = await server.ann.follow(server.last(), "Place", unit)
    await server.ann.follow(question, "Where it stands", "↙️", "Confirm")
    assert await where(server, unit) == (x - 5, y + 1)
    await server.ann.slash("pass")
    assert await where(server, theirs) == (37, 8)


async def test_a_script_may_answer_where_to_with_any_destination(local):
    await local.do("a: /game new ruleset:voidsiege scenario:8\na: /roster starter\nb: /roster starter")
    await local.do("a: /game start first:a")
    unit = next(iter((await local.game()).game.state.units))
    shown = await local.do(f"a: Declare\na: Move\na: {unit}\na: toward C1 2")
    assert 'Moves 2"' in shown and "Confirm" in shown
