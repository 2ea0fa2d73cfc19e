"""What a game costs to read and to tap through: python -m tests.benchmarks.reading [GAMES [RULESET]]

Players choose as in the waiting benchmark, with no orders, and reach each choice by the fewest taps. Opening a menu
and picking from it is one tap.
"""

import asyncio
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median

from bot.commands import dispatch
from bot.config import sqlite_url
from bot.formatting import plain
from bot.messages import Button
from bot.services.games.prompt_message import MY_OPTIONS
from engine import Declaration, Pass
from engine.common.answers import DRAFT_FIELDS
from tests.benchmarks import waiting
from tests.support.live_game import as_slash
from tests.support.local_bot import Local

SIDEWAYS = ("Start over", MY_OPTIONS)


class Counting(Local):
    """Keeps each public message as it was sent, and as it was left."""

    def __init__(self, folder):
        super().__init__(folder, sqlite_url(folder / "table.db"))
        self.sent, self.left, self.pictured = [], {}, set()
        send = self.screen.send

        async def record(place, message, nonce):
            number = await send(place, message, nonce)
            self.sent.append(message)
            await edit(place, number, message)
            return number

        async def edit(place, number, message):
            self.left[number] = message
            if message.files:
                self.pictured.add(number)

        async def delete(place, number):
            del self.left[number]

        self.screen.send, self.screen.edit, self.screen.delete = record, edit, delete
        self.screen.may_draw = lambda: True


def presses(message):
    for control in message.controls:
        if isinstance(control, Button):
            yield control.label, control.press
        else:
            for item in control.items:
                yield item.label, control.press.given(**{control.field: item.value})


async def taps(local, user, loaded, step, seat, answer):
    """From the prompt to Confirm."""
    if not isinstance(answer, Declaration):
        return 1 if isinstance(answer, Pass) or len(loaded.game.waiting) == 1 else 2
    wanted = [getattr(answer, field) for field in DRAFT_FIELDS[:3]]
    for _, ready in step.shortcuts(loaded.game.state, seat):
        if [getattr(ready, field) for field in DRAFT_FIELDS[:3]] == wanted:
            return 3
    direct = step.kind != "action" and len(loaded.game.waiting) == 1
    args, count = {"command": answer.command} if direct else {}, 1
    while True:
        offered = list(presses((await dispatch.run(local.call(user), "guide", args)).response))
        count += 1
        if any(label == "Confirm" for label, _ in offered):
            return count
        onward = [press.args for label, press in offered if press.command == "guide" and label not in SIDEWAYS]
        agreeing = [each for each in onward if all(getattr(answer, k, 0) in (v, None) for k, v in each.items())]
        args = (agreeing or onward)[0]


async def play(name, seed):
    rng, people = random.Random(seed), [f"p{seat}" for seat in range(waiting.PEOPLE[name])]
    with tempfile.TemporaryDirectory() as folder:
        local = Counting(Path(folder))
        await local.open()
        await local.do(f"p0: /game new ruleset:{name}")
        await local.do("\n".join(f"{each}: /roster starter" for each in [*people[1:], people[0]]))
        local.app.scripted_dice = lambda sides: rng.randint(1, sides)
        await local.do("p0: /game start")
        tapped = 0
        while (loaded := await local.game()).game.status == "playing":
            game, seat = loaded.game, loaded.game.waiting[0]
            step = game.asking.facing(game.state, seat)
            answer = waiting.unplanned_answer(name, game, step, seat, rng)
            tapped += await taps(local, loaded.players[seat], loaded, step, seat, answer)
            assert (await dispatch.run(local.call(loaded.players[seat]), *as_slash(game, answer))).ok
            await local.app.sender.idle()
        await local.close()
    posted = local.left.values() if loaded.ruleset.views.in_chapters else local.sent
    cards = [size(each) for each in posted if any(label == "Why this order?" for label, _ in presses(each))]
    return Counter(
        exchanges=loaded.ruleset.exchange(loaded.game.state),
        sent=len(local.sent),
        left=len(local.left),
        characters=sum(map(size, local.sent)),
        characters_left=sum(map(size, local.left.values())),
        pictures=len(local.pictured),
        taps=tapped,
        card=median(cards),
    )


def size(message):
    return len(plain(message.unframed))


async def main(games=10, only=None):
    for name in [only] if only else waiting.PEOPLE:
        results = [await play(name, seed) for seed in range(int(games))]
        whole = {key: mean(each[key] for each in results) for key in results[0]}
        each = {key: value / whole["exchanges"] for key, value in whole.items()}
        print(
            f"{name}: {whole['exchanges']:.0f} exchanges, {whole['sent']:.0f} messages, {whole['characters']:.0f} "
            f"characters, {whole['taps']:.0f} taps. An exchange: {each['sent']:.2f} messages ({each['left']:.1f} left "
            f"standing), {each['characters']:.0f} characters ({each['characters_left']:.0f}), {each['taps']:.1f} taps. "
            f"Pictures: {whole['pictures']:.0f}, on {whole['pictures'] / whole['sent']:.0%} of the messages sent and "
            f"{whole['pictures'] / whole['left']:.0%} of those left standing. "
            f"Median card: {whole['card']:.0f} characters.",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
