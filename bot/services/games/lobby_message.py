"""The lobby's one message: who is in, with what, and on what terms."""

from bot.messages import GUEST, REFEREE, Button, Control, Item, Menu
from bot.services.games.loaded_game import LoadedGame
from engine.common.durations import spell
from engine.common.markup import HOUSE, bold, listing, player
from engine.game import lobby, snapshot
from engine.game.clock_settings import PACES


def asking(loaded: LoadedGame) -> str:
    if heading := loaded.ruleset.campaigns.panel(loaded.game.state).heading:
        return _between_battles(loaded, heading)
    return f"{bold(f'{loaded.ruleset.title} lobby.')} {_next_step(loaded)}"


def _between_battles(loaded: LoadedGame, heading: str) -> str:
    mine, referee = loaded.game.practice_seat, loaded.ruleset.referee
    text = f"{listing(player(seat) for seat in loaded.game.seats if seat != mine)}: {heading}"
    if referee is not None and referee == mine:
        text += f" I am the {loaded.ruleset.seat_title(referee)}, so press that for me. I bring my own side."
    return text


def _next_step(loaded: LoadedGame) -> str:
    ruleset, game = loaded.ruleset, loaded.game
    needed, mine = ruleset.rosters.needed(game.state), game.practice_seat
    bringing = (seat for seat in game.seats if needed and seat != mine)
    if len(game.seats) > 1 and all(ruleset.rosters.visible_units(game.state, seat, viewer=None) for seat in bringing):
        starter = (
            "Press" if ruleset.referee in (None, mine) else f"The {ruleset.seat_title(ruleset.referee or 0)} presses"
        )
        more = " More players can still Join." if mine is None and len(game.seats) < ruleset.max_seats else ""
        return f"{'Everyone has units. ' * needed}{starter} Start.{more}"
    alone = any(user in (REFEREE, GUEST) for user in loaded.players.values())
    steps = [] if alone or len(game.seats) == ruleset.max_seats else ["Join"]
    if needed:
        steps.append("Starter force (or use /roster import)")
    return f"Press {', then '.join([*steps, 'Start'])}."


def situation(loaded: LoadedGame) -> list[str]:
    ruleset, game = loaded.ruleset, loaded.game
    lines = []
    for seat in game.seats:
        line = f"{bold(ruleset.seat_title(seat))}, {player(seat)}"
        if units := ruleset.rosters.visible_units(game.state, seat, viewer=None):
            line += f": {listing(units)}"
        elif ruleset.rosters.needed(game.state):
            line += ": no units yet"
        lines.append(line)
    return [*lines, *ruleset.campaigns.panel(game.state).lines, *_terms(loaded)]


def _terms(loaded: LoadedGame) -> list[str]:
    """The time to answer, and whatever is not as usual."""
    ruleset, known = loaded.ruleset, lobby.settings(loaded.ruleset, loaded.game)
    usual = lobby.settings(ruleset, snapshot.new_game(ruleset, ""))
    lines = [f"Time to answer: {known['window'].value}."]
    for name, setting in known.items():
        if name not in ("pace", "window") and setting.value != usual[name].value:
            house = setting.about.rule and ruleset.rules[setting.about.rule].house
            lines.append(f"{name.capitalize()}{HOUSE if house else ''}: {setting.value}.")
    return lines


def controls(loaded: LoadedGame) -> list[Control]:
    ruleset, state = loaded.ruleset, loaded.game.state
    found = [*_campaign_buttons(loaded), Button(label="Join", press=loaded.press("game join"), style="primary")]
    if ruleset.rosters.needed(state):
        found.append(Button(label="Starter force", press=loaded.press("roster starter")))
        found.append(Button(label="My last roster", press=loaded.press("roster load")))
    found.append(Button(label="Start", press=loaded.press("game start"), style="success"))
    has_room = ruleset.referee is not None or len(loaded.game.seats) < ruleset.max_seats
    if loaded.game.practice_seat is None and ruleset.opponent.obstacle(state) is None:
        found += [Button(label="Play the bot", press=loaded.press("play-the-bot"))] if has_room else []
        found += [Button(label="Estimate", press=loaded.press("estimate"))] if ruleset.referee is not None else []
    if loaded.game.practice_seat is not None:
        levels = [Item(label="easy", value="easy", note="For a first game"), Item(label="best", value="best")]
        found.append(_menu(loaded, "level", levels))
    for name, offered in ruleset.views.lobby_menus().items():
        items = [Item(label=each.value, value=each.value, note=each.note) for each in offered]
        found.append(_menu(loaded, name, items))
    paces = [Item(label=name, value=name, note=f"{spell(window)} to answer") for name, window in PACES.items()]
    return [*found, _menu(loaded, "pace", paces)]


def _campaign_buttons(loaded: LoadedGame) -> list[Control]:
    panel = loaded.ruleset.campaigns.panel(loaded.game.state)
    found: list[Control] = []
    for label, deed in panel.deeds.items():
        found.append(Button(label=label, press=loaded.press("campaign", what=deed), style="primary"))
    for label, (what, value) in panel.rulings.items():
        found.append(Button(label=label, press=loaded.press("ref", what=what, value=value)))
    return found


def _menu(loaded: LoadedGame, setting: str, items: list[Item]) -> Menu:
    press = loaded.press("game settings", setting=setting)
    return Menu(placeholder=f"{setting.capitalize()}…", press=press, field="value", items=items)
