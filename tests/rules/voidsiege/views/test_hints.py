"""A first game explains its words as they come up."""

from tests.support.voidsiege_forces import ASH, MISSES, TIDE, skirmish


async def test_a_first_game_explains_a_token_target_lock_and_spoils_of_war_once_each(local):
    await local.do("ann: /game new ruleset:voidsiege opponent:bot\nann: /roster starter")
    cards = [await local.do("ann: /game start first:ann")]
    while (state := await local.state())["status"] == "playing" and (await local.game()).game.state.turn < 3:
        cards.append(await local.do("ann: /declare command:Discard" if state["prompt"] == "action" else "ann: /pass"))
    for words, lesson in [("token", "A unit gets a token"), ("Target Lock", "Target Lock is"), ("Spoils", "Spoils")]:
        first_met = [card for card in cards if words in card][:1]
        assert [card for card in cards if f"💡 {lesson}" in card] == first_met
        assert first_met, lesson


def test_each_lesson_comes_with_its_event_and_movement_only_with_a_move():
    table, red, blue = skirmish(points=2)
    red.declare("Advance", ASH, TIDE, to="stay")
    table.dice(*MISSES)
    blue.respond("Defend", TIDE)
    red.declare("Move", ASH, to="stay")
    table.skip()
    blue.declare("Move", TIDE, to="stay")
    topics = {hint.topic for hint in table.ruleset.opponent.teach(table.state, table.events, {})}
    assert {"token", "target-lock", "spoils-of-war"} <= topics and "vs.time.move-first" not in topics
