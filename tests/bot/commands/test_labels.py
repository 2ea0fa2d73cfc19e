"""A client may send back the label of any suggestion, in place of its value."""

import random
from dataclasses import replace

import pytest

from bot.commands import COMMANDS, dispatch, labels
from bot.commands.framework import SUGGESTED, notes
from bot.commands.labels import SEPARATOR
from bot.messages import Message
from bot.terminal.parse_line import user
from engine.common.answers import Suggestion
from engine.common.markup import tidy
from engine.timing.prompts import DeclareStep
from tests.support.live_game import as_slash
from tests.support.random_play import legal_reply
from tests.support.simulated_discord import simulated, words_of
from tests.support.tournament import Cup

SUGGESTING = {
    command.name: [name for name, field in command.options.model_fields.items() if SUGGESTED in notes(field)]
    for command in COMMANDS.values()
    if command.slash
}
LOBBY = "red: /game new ruleset:{}\nred: /roster starter\nblue: /roster starter\nred: /roster save name:Mine"
SHOT = LOBBY.format("voidsiege") + "\nred: /game start first:red"
SHOT += '\nred: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries"'
WOUNDED = """
nc: /game new ruleset:nechronica
nc: /roster add template:Nemesis at:Limbo
kit: /roster add name:Ada parts:"Meat Cleaver" at:Limbo
nc: /game start
!dice 9 9 9 9
nc: /declare command:"Meat Cleaver"
!skip choice
"""
HOST = """
[[units]]
name = "Choir (left)"
models = 3
move = 5
resolve = 3
hp = 1
lock = 3
host = 2
weapons = [{ name = "Gun (long)", range = 48, rof = 1, force = 2, rules = ["Schism"] }]
"""


class Walk:
    """Fills in each command from left to right, once with values and once with labels."""

    def __init__(self, local):
        self.local, self.seen, self.rng = local, set(), random.Random(1)

    async def commands(self, player, names=SUGGESTING):
        for name in names:
            await self.command(player, name)

    async def command(self, player, name, **start):
        call, values, shown = self.local.call(user(player)), dict(start), dict(start)
        for option in SUGGESTING[name]:
            if option in start:
                continue
            offered = await dispatch.complete(call, name, option, values)
            assert await dispatch.complete(call, name, option, shown) == offered
            for each in offered:
                sent = shown | {option: labels.label(each)}
                assert len(sent[option]) <= 100
                assert await labels.to_values(call, COMMANDS[name], sent) == values | {option: each.value}
            if offered:
                self.seen.add((name, option))
                picked = self.rng.choice(offered)
                values[option], shown[option] = picked.value, labels.label(picked)

    async def game(self, moves):
        """Walk the first prompt of each kind."""
        kinds = set()
        for _ in range(moves):
            table = await self.local.game()
            if table.game.status == "over":
                break
            reply = legal_reply(table.game, self.rng)
            name, args = as_slash(table.game, reply.answer)
            player, step = table.players[reply.seat], table.game.asking.facing(table.game.state, reply.seat)
            if step.kind not in kinds:
                kinds.add(step.kind)
                await self.command(player.name, "choose" if not isinstance(step, DeclareStep) else "respond")
            assert (await dispatch.run(self.local.call(player), name, args)).ok
            await self.local.app.sender.idle()


async def test_every_label_of_every_option_stands_for_its_value(local):
    walk = Walk(local)
    await local.do(LOBBY.format("voidsiege"))
    await walk.commands("red")
    (local.folder / "host.toml").write_text(HOST)
    await local.do("red: /roster import file:host.toml\nred: /game start first:red")
    for name in ("declare", "respond", "odds"):
        await walk.command("red", name)
        await walk.command("red", name, command="Advance")
        await walk.command("red", name, command="Shoot", unit="Choir (left)")
    await walk.command("red", "orders", do="queue", command="Advance")
    await walk.command("red", "orders", do="use")
    await walk.game(6)

    local.channel_id = 2
    await local.do(LOBBY.format("nechronica") + "\nred: /ref what:favor value:20")
    await walk.command("blue", "campaign", what="learn")
    await walk.command("blue", "campaign", what="new-fetter", value="The Cat")
    await local.do("red: /game start")
    await walk.commands("red")
    await walk.command("blue", "orders", do="break-order")
    await walk.command("red", "ref", what="break")
    await walk.game(25)

    local.channel_id = 3
    await Cup(local).open("format:league mode:elsewhere")
    await walk.commands("org", [name for name in SUGGESTING if name.startswith("tournament")])
    await local.do("org: /tournament start")
    await walk.command("a", "tournament play")

    # Random play need not come to a choice, so loaded dice force one.
    local.channel_id = 4
    await local.do(WOUNDED)
    await walk.command((await local.state())["waiting"][0], "choose")
    assert {(name, option) for name in SUGGESTING for option in SUGGESTING[name]} - walk.seen == set()


@pytest.mark.parametrize("typed", ["Defend (first)", f"defend{SEPARATOR}after, 3 in 4", f"Defend{SEPARATOR}cut sho…"])
async def test_a_label_is_played_whatever_its_note_was(local, typed):
    await local.do(SHOT)
    assert "Defend" in await local.do(
        f'blue: /respond command:"{typed}" unit:"Brine Sentries{SEPARATOR}a note that has gone"'
    )


async def test_a_label_that_is_no_longer_offered_is_refused_for_the_real_reason(local):
    await local.do(SHOT)
    assert await local.refused(f'red: /respond command:"Defend{SEPARATOR}first"') == await local.refused(
        "red: /respond command:Defend"
    )


async def test_an_ordinary_value_costs_no_look_up(local, monkeypatch):
    async def handler(call, options):
        return Message(text=options.command)

    async def complete(call, option, typed):
        raise AssertionError("suggestions were computed")

    monkeypatch.setitem(COMMANDS, "declare", replace(COMMANDS["declare"], handler=handler, complete=complete))
    assert await local.do('red: /declare command:Shoot to:"3,4" say:"Fire (now)"') == "Shoot"


async def test_brackets_of_the_players_own_are_kept(local):
    await local.do(LOBBY.format("voidsiege") + '\nred: /roster save name:"Mine (v2)"')
    await local.refused('red: /roster delete name:"Mine (v3)"')
    saved = await dispatch.complete(local.call(user("red")), "roster load", "name", {"name": "Mine"})
    assert {each.value for each in saved} == {"Mine", "Mine (v2)"}

    await local.do('red: /roster add name:"Brine Sentries (ours)" template:"Gull Scouts"\nred: /game start first:red')
    await local.refused('red: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries (ours)"')
    played = await local.do(f'red: /declare command:Move unit:"Brine Sentries (ours){SEPARATOR}old note" to:stay')
    assert "Brine Sentries (ours)" in played


async def test_a_new_name_at_a_real_table_is_no_label(local):
    await local.do("red: /game new ruleset:voidsiege mode:table\nblue: /game join\nred: /roster starter")
    await local.do('red: /game start first:red\nred: /declare command:Shoot unit:"Kiln Rifles" target:"Guard (left)"')
    assert "Guard (left)" in (await local.game()).game.state.units


async def test_a_list_offers_no_notes(local):
    await local.do("red: /game new ruleset:nechronica")
    first, *_ = await dispatch.complete(local.call(user("red")), "roster add", "parts", {"parts": "Axe, shot"})
    assert first.value == labels.label(first) == "Axe, Shotgun"


@pytest.mark.parametrize("length", [5, 88, 90, 91, 99, 100])
async def test_a_clipped_label_still_tells_which_value_it_is(local, length):
    offered = [Suggestion("x" * (length - 1) + last, "long, " * 30) for last in "ab"]

    async def complete(call, option, typed):
        return offered

    command = replace(COMMANDS["declare"], complete=complete)
    for each in offered:
        sent = {"command": labels.label(each)}
        assert len(sent["command"]) <= 100
        assert await labels.to_values(local.call(user("red")), command, sent) == {"command": each.value}


def test_no_label_is_another_suggestions_value():
    offered = labels.distinct([Suggestion("Guard", "left"), Suggestion("Guard (left)")])
    assert [labels.label(each) for each in offered] == [f"Guard{SEPARATOR}left", "Guard (left)"]


def test_no_name_can_hold_the_separator():
    assert SEPARATOR not in tidy(f"Guard{SEPARATOR}left")


async def test_a_rule_is_found_by_its_label(local):
    call = local.call(user("red"))
    for typed in "acdms":
        for each in await dispatch.complete(call, "rule", "query", {"query": typed}):
            sent = {"query": labels.label(each)}
            assert await labels.to_values(call, COMMANDS["rule"], sent) == {"query": each.value}


async def test_an_order_that_is_used_at_once_says_so(local):
    await local.do(SHOT)
    said = await local.do("blue: /orders do:pass lasts:activation")
    assert "Your order was used at once: I passed for you." in said and "You have none" not in said
    assert "at once" not in await local.do("blue: /orders do:recommended")


@simulated
async def test_only_whoever_is_pinged_is_mentioned_in_posts_edits_and_replies(server):
    ann, bob = server.ann, server.bob
    await ann.slash("game new", ruleset="voidsiege")
    for player in (ann, bob):
        await player.slash("roster starter")
    await ann.slash("game start", first=ann)
    await ann.slash("declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries")
    assert server.pinged() == [bob.id] and ann.mention not in words_of(server.last())
    refusal = await ann.slash("pass")
    assert "<@" not in words_of(refusal) and "bob" in words_of(refusal).lower()
    await bob.slash("respond", command=(await bob.suggestions("respond", "command"))["Defend"])
    edits = server.requests("PATCH")
    assert edits and not any("<@" in (edit["content"] or "") for edit in edits)
