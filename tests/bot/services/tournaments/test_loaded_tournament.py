"""Who is who in a tournament, and how many one person may open."""

from bot.commands import dispatch
from bot.commands.tournament.access import complete_entrant
from bot.messages import User
from bot.services.tournaments import loaded_tournament
from bot.terminal import parse_line
from engine.tournament import namesakes
from tests.support.tournament import Cup


async def test_a_member_and_a_guest_with_one_name_differ_everywhere(local):
    cup, both = Cup(local), ("eve #1 (guest)", "Eve #2")
    await cup.open("mode:elsewhere format:elimination", "")
    await local.do("org: /tournament add name:eve")
    assert "you are listed as Eve #2" in await local.do("Eve: /tournament join")
    for command in ("start", "status", "standings"):
        shown = await local.do(f"org: /tournament {command}")
        assert all(name in shown for name in both), shown
    assert all(name in local.answer.files[0].alt for name in both)
    offered = await complete_entrant(local.call(User(id=9, name="x")), "name", {})
    assert tuple(each.value for each in offered) == both
    assert "Did you mean" in await cup.refused("org: /tournament report name:eve result:win")
    assert "eve #1 (guest) beats Eve #2" in await local.do('org: /tournament report name:"eve #1" result:win')
    await local.do("org: /tournament export")
    assert all(name in file.content.decode() for name in both for file in local.answer.files)


async def test_a_substitute_with_the_opponents_name_is_told_apart_in_the_game(local):
    await Cup(local).start(players="ann bo")
    newcomer = {"player": User(id=78, name="Ann"), "replaces": "bo"}
    assert (await dispatch.run(local.call(parse_line.user("org")), "tournament add", newcomer)).ok
    assert {user.name for user in (await local.game()).players.values()} == {"ann #1", "Ann #2"}


def test_a_name_that_looks_like_a_tagged_one_is_tagged_too():
    names = {0: "org", 1: "eve", 2: "Ève", 3: "eve #2"}
    assert namesakes.tags(names, []) == {1: " #1", 2: " #2", 3: " #3"}


async def test_one_user_may_have_only_so_many_open(local, monkeypatch):
    monkeypatch.setattr(loaded_tournament, "MOST_OPEN", 2)
    create = "/tournament create name:Cup"
    await local.do(f"org: {create}\n!channel 2\norg: {create}\nbo: /tournament join\n!channel 3")
    assert "/tournament cancel" in await local.refused(f"org: {create}")
    await local.do(f"bo: {create}\n!channel 2\norg: /tournament cancel\norg: Cancel the tournament\norg: {create}")
