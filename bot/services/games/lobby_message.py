"""The lobby's one message: who is in, with what, and on what terms. Between battles it is the story's card."""

from bot.messages import GUEST, REFEREE, Button, Control, Item, Menu
from bot.services.games import rated_games
from bot.services.games.loaded_game import CHALLENGE_LASTS, LoadedGame
from engine.common.durations import spell
from engine.common.language import later, listing, tr
from engine.common.markup import HOUSE, bold, detail, player
from engine.game import lobby, snapshot
from engine.game.clock_settings import PACES
from engine.parts.campaigns import Panel

_SET_UP = later("Join or set up")
_RATED = later("Rated: the result counts for /ladder.")
_NEVER_RATED = later("Not rated: a game against the bot or on one phone never is.")
_FAR_APART = 1.25
"""One force is flagged if it costs this many times the other."""


def asking(loaded: LoadedGame) -> str:
    panel, referee = _panel(loaded), loaded.ruleset.referee
    if not panel.phase:
        return tr("**{ruleset} lobby.** {next_step}", ruleset=loaded.ruleset.title, next_step=_next_step(loaded))
    if loaded.game.proposal:
        return ""  # The request is the one thing that is wanted.
    if referee is not None and referee == loaded.game.practice_seat:
        title = loaded.ruleset.seat_title(referee)
        return tr(
            "{heading} I am the {title}, so press her buttons for me. I bring my own side.",
            heading=panel.heading,
            title=title,
        )
    return panel.heading


def situation(loaded: LoadedGame) -> list[str]:
    panel, ruleset, game = _panel(loaded), loaded.ruleset, loaded.game
    if not panel.phase:
        return [*_seats(loaded), *panel.lines, *_terms(loaded)]
    late = [seat for seat in game.seats if seat != ruleset.referee and not ruleset.rosters.units(game.state, seat)]
    waiting = [
        tr("{player} has no units yet. {set_up} has a starter force.", player=player(seat), set_up=tr(_SET_UP))
        for seat in late
    ]
    return [*panel.lines, *waiting, detail(" ".join(_terms(loaded)))]


def controls(loaded: LoadedGame) -> list[Control]:
    panel = _panel(loaded)
    deeds = [
        Button(label=label, press=loaded.press("campaign", what=deed), style="primary" if panel.phase else "secondary")
        for label, deed in panel.deeds.items()
    ]
    rulings = [
        Button(
            label=label,
            press=loaded.press("ref", what=what, value=value),
            style="success" if panel.phase else "secondary",
        )
        for label, (what, value) in panel.rulings.items()
    ]
    if not panel.phase:
        # Against the bot nobody tells a story, so a newcomer is not offered one.
        offered = rulings if loaded.game.practice_seat is None else []
        return [*_set_up_buttons(loaded), *deeds, *offered, *_settings_menus(loaded)]
    set_up = Button(label=tr(_SET_UP), press=loaded.press("set-up"))
    if not panel.leads_to_battle or loaded.game.proposal:
        return [*deeds, set_up, *rulings]
    return [
        *deeds,
        Button(label=tr("Call a check"), press=loaded.press("call-check")),
        set_up,
        *rulings,
        _start(loaded),
    ]


def set_up(loaded: LoadedGame) -> tuple[str, list[Control]]:
    """Give the lobby that the story's card leaves out, for whoever joins late or prepares the next battle."""
    lines = [
        *_seats(loaded),
        *_terms(loaded),
        tr("New here? Press Starter force, or bring your own with /roster import."),
    ]
    return "\n".join(lines), [*_set_up_buttons(loaded), *_settings_menus(loaded)]


def _panel(loaded: LoadedGame) -> Panel:
    return loaded.ruleset.campaigns.panel(loaded.game.state)


def _next_step(loaded: LoadedGame) -> str:
    ruleset, game = loaded.ruleset, loaded.game
    needed, mine = ruleset.rosters.needed(game.state), game.practice_seat
    if loaded.challenged:
        return tr(
            "{challenged}, you are challenged: Accept or Decline within {spell}.",
            challenged=loaded.challenged.mention,
            spell=spell(CHALLENGE_LASTS),
        )
    bringing = (seat for seat in game.seats if needed and seat != mine)
    if len(game.seats) > 1 and all(ruleset.rosters.units(game.state, seat) for seat in bringing):
        starter = (
            "Press"
            if ruleset.referee in (None, mine)
            else tr("The {seat_title} presses", seat_title=ruleset.seat_title(ruleset.referee or 0))
        )
        more = tr(" More players can still Join.") if mine is None and len(game.seats) < ruleset.max_seats else ""
        return tr(
            "{value}{starter} Start.{more}", value=tr("Everyone has units. ") * needed, starter=starter, more=more
        )
    alone = any(user in (REFEREE, GUEST) for user in loaded.players.values())
    steps = [] if alone or len(game.seats) == ruleset.max_seats else ["Join"]
    if needed:
        steps.append(tr("Starter force (or use /roster import)"))
    return tr("Press {value}.", value=", then ".join([*steps, "Start"]))


def _seats(loaded: LoadedGame) -> list[str]:
    ruleset, game = loaded.ruleset, loaded.game
    lines = []
    for seat in game.seats:
        line = f"{bold(ruleset.seat_title(seat))}, {player(seat)}"
        if units := ruleset.rosters.visible_units(game.state, seat, viewer=None):
            line += f": {listing(units)}"
            if cost := ruleset.rosters.cost(game.state, seat):
                line += f" ({ruleset.rosters.currency}: {cost})"
        elif seat == ruleset.referee and ruleset.rosters.units(game.state, seat):
            line += tr(": ready, behind the screen")
        elif ruleset.rosters.needed(game.state):
            line += tr(": no units yet")
        lines.append(line)
    return [*lines, *_mismatch(loaded)]


def _mismatch(loaded: LoadedGame) -> list[str]:
    """Warn of forces far apart in cost. One that gives no costs cannot be compared."""
    ruleset, game = loaded.ruleset, loaded.game
    costs = {seat: cost for seat in game.seats if (cost := ruleset.rosters.cost(game.state, seat))}
    if not costs or max(costs.values()) < _FAR_APART * min(costs.values()):
        return []
    weakest, *_, strongest = sorted(costs, key=lambda seat: costs[seat])
    return [
        tr(
            "⚠ **Uneven forces:** {seat_title} has {costs} {currency} and {other_seat_title} has "
            "{other_costs}. You can still start.",
            seat_title=ruleset.seat_title(strongest),
            costs=costs[strongest],
            currency=ruleset.rosters.currency,
            other_seat_title=ruleset.seat_title(weakest),
            other_costs=costs[weakest],
        )
    ]


def _terms(loaded: LoadedGame) -> list[str]:
    """The time to answer, and whatever is not as usual."""
    ruleset, known = loaded.ruleset, lobby.settings(loaded.ruleset, loaded.game)
    usual = lobby.settings(ruleset, snapshot.new_game(ruleset, ""))
    lines = [tr("Time to answer: {known}.", known=known["window"].value)]
    for name, setting in known.items():
        if name not in ("pace", "window", "rated") and setting.value != usual[name].value:
            house = setting.about.rule and ruleset.rules[setting.about.rule].house
            lines.append(f"{name.capitalize()}{HOUSE if house else ''}: {setting.value}.")
    if ruleset.rated(loaded.game.state):
        lines.append(tr(_RATED) if rated_games.can_be_rated(loaded) else tr(_NEVER_RATED))
    return lines


def _start(loaded: LoadedGame) -> Button:
    return Button(label=tr("Start"), press=loaded.press("game start"), style="success")


def _set_up_buttons(loaded: LoadedGame) -> list[Control]:
    ruleset, state = loaded.ruleset, loaded.game.state
    full = len(loaded.game.seats) + bool(loaded.challenged) >= ruleset.max_seats
    found: list[Control] = []
    if loaded.challenged:
        found.append(Button(label=tr("Accept"), press=loaded.press("accept"), style="success"))
        found.append(Button(label=tr("Decline"), press=loaded.press("decline")))
    if not full:
        found.append(Button(label=tr("Join"), press=loaded.press("game join"), style="primary"))
    if ruleset.rosters.needed(state):
        found.append(Button(label=tr("Starter force"), press=loaded.press("roster starter")))
        found.append(Button(label=tr("My last roster"), press=loaded.press("roster load")))
    if not (loaded.challenged and len(loaded.game.seats) == 1):
        found.append(_start(loaded))
    has_room = ruleset.referee is not None or not full
    if loaded.game.practice_seat is None and ruleset.opponent.obstacle(state) is None:
        found += [Button(label=tr("Play the bot"), press=loaded.press("play-the-bot"))] if has_room else []
        if ruleset.referee is not None:
            found.append(Button(label=tr("Screen"), press=loaded.press("ref")))
            found.append(Button(label=tr("Estimate"), press=loaded.press("estimate")))
    return found


def _settings_menus(loaded: LoadedGame) -> list[Control]:
    found: list[Control] = []
    if loaded.game.practice_seat is not None:
        levels = [Item(label="easy", value="easy", note=tr("For a first game")), Item(label="best", value="best")]
        found.append(_menu(loaded, "level", levels))
    for name, offered in loaded.ruleset.views.lobby_menus().items():
        items = [Item(label=each.value, value=each.value, note=each.note) for each in offered]
        found.append(_menu(loaded, name, items))
    paces = [
        Item(label=name, value=name, note=tr("{spell} to answer", spell=spell(window)))
        for name, window in PACES.items()
    ]
    return [*found, _menu(loaded, "pace", paces)]


def _menu(loaded: LoadedGame, setting: str, items: list[Item]) -> Menu:
    press = loaded.press("game settings", setting=setting)
    return Menu(placeholder=f"{setting.capitalize()}…", press=press, field="value", items=items)
