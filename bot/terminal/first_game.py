"""`make run` with no token: one keypress, and a game against the bot."""

from prompt_toolkit import PromptSession
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from bot.terminal import hot_seat, parse_line
from bot.terminal.local_table import LocalTable
from engine.common.language import later, tr
from rules import RULESETS

PLAYER = "Player"
_HOW = later("Type a choice's number and press Enter. Suggest shows a good move. Ctrl-D leaves; nothing is saved.")


async def play(table: LocalTable) -> int:
    games = [name for name, ruleset in RULESETS.items() if ruleset.opponent.plays]
    choices = [
        *(tr("{game}, against the bot", game=RULESETS[name].title) for name in games),
        tr("A hot seat, for two or more"),
    ]
    print(tr("No DISCORD_TOKEN is set, so let us play here."))
    print("\n".join(f"  [{number}] {choice}" for number, choice in enumerate(choices, 1)))
    try:
        picked = await _keypress(len(choices))
    except (EOFError, KeyboardInterrupt):
        return 0
    if picked == len(games):
        return await hot_seat.play(table)
    board = hot_seat.Board(table)
    print(f"\n{tr(_HOW)}\n\n{await board.before(await begin(table, games[picked]))}")
    return await hot_seat.play(table, board)


async def begin(table: LocalTable, game: str) -> str:
    """Returns the first prompt."""
    player = parse_line.user(PLAYER)
    for line in (  # not shown
        f"/game new ruleset:{game} opponent:bot window:off",
        "/game settings setting:level value:easy",
        "/roster starter",
    ):
        await table.enter(line, player)
    table.screen.take()
    await table.enter("/game start", player)  # not shown
    prompt = table.screen.shown[-1]
    table.screen.take()
    return prompt


async def _keypress(choices: int) -> int:
    keys = KeyBindings()

    @keys.add("<any>")
    def pick(event: KeyPressEvent) -> None:
        if event.data in [str(number) for number in range(1, choices + 1)]:
            event.app.exit(result=event.data)

    session: PromptSession[str] = PromptSession(key_bindings=keys)
    return int(await session.prompt_async(tr("Press a number:") + " ") or 1) - 1
