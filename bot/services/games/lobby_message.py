"""The lobby's one message: who is in, with what, and on what terms. Between battles it is the story's card."""

from bot.messages import GUEST, REFEREE, Button, Control, Item, Menu
from bot.services.games.loaded_game import CHALLENGE_LASTS, LoadedGame, can_be_rated
from engine.common.durations import spell
from engine.common.language import commas, keyword, labelled, later, listing, sentences, tr
from engine.common.markup import HOUSE, bold, detail, player
from engine.common.settings import Setting
from engine.common.stored import Seat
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
        return sentences(tr("**{ruleset} lobby.**", ruleset=loaded.ruleset.title), _next_step(loaded))
    if loaded.game.proposal:
        return ""  # The request is the one thing that is wanted.
    if referee is not None and referee == loaded.game.practice_seat:
        title = loaded.ruleset.seat_title(referee)
        return sentences(
            panel.heading, tr("I am the {title}, so press her buttons for me. I bring my own side.", title=title)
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
    return [*panel.lines, *waiting, detail(sentences(*_terms(loaded)))]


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
            "{challenged}, you are challenged: Accept or Decline within {time}.",
            challenged=loaded.challenged.mention,
            time=spell(CHALLENGE_LASTS),
        )
    bringing = (seat for seat in game.seats if needed and seat != mine)
    if len(game.seats) > 1 and all(ruleset.rosters.units(game.state, seat) for seat in bringing):
        press = tr("Press Start.")
        if ruleset.referee is not None and ruleset.referee != mine:
            press = tr("The {seat_title} presses Start.", seat_title=ruleset.seat_title(ruleset.referee))
        more = tr("More players can still Join.") if mine is None and len(game.seats) < ruleset.max_seats else ""
        return sentences(tr("Everyone has units.") if needed else "", press, more)
    alone = any(user in (REFEREE, GUEST) for user in loaded.players.values())
    if alone or len(game.seats) == ruleset.max_seats:
        return tr("Press Starter force (or use /roster import), then Start.") if needed else tr("Press Start.")
    if needed:
        return tr("Press Join, then Starter force (or use /roster import), then Start.")
    return tr("Press Join, then Start.")


def _seats(loaded: LoadedGame) -> list[str]:
    lines = []
    for seat in loaded.game.seats:
        who, force = commas([bold(loaded.ruleset.seat_title(seat)), player(seat)]), _force(loaded, seat)
        lines.append(labelled(who, force) if force else who)
    return [*lines, *_mismatch(loaded)]


def _force(loaded: LoadedGame, seat: Seat) -> str:
    ruleset, state = loaded.ruleset, loaded.game.state
    if units := ruleset.rosters.visible_units(state, seat, viewer=None):
        names, cost = listing(map(ruleset.views.shown, units)), ruleset.rosters.cost(state, seat)
        currency = tr(ruleset.rosters.currency)
        return tr("{units} ({currency}: {cost})", units=names, currency=currency, cost=cost) if cost else names
    if seat == ruleset.referee and ruleset.rosters.units(state, seat):
        return tr("ready, behind the screen")
    return tr("no units yet") if ruleset.rosters.needed(state) else ""


def _mismatch(loaded: LoadedGame) -> list[str]:
    """Warn of forces far apart in cost. One that gives no costs cannot be compared."""
    ruleset, game = loaded.ruleset, loaded.game
    costs = {seat: cost for seat in game.seats if (cost := ruleset.rosters.cost(game.state, seat))}
    if not costs or max(costs.values()) < _FAR_APART * min(costs.values()):
        return []
    weakest, *_, strongest = sorted(costs, key=lambda seat: costs[seat])
    return [
        tr(
            "⚠ **Uneven forces:** {stronger} has {more} {currency} and {weaker} has {less}. You can still start.",
            stronger=ruleset.seat_title(strongest),
            more=costs[strongest],
            currency=tr(ruleset.rosters.currency),
            weaker=ruleset.seat_title(weakest),
            less=costs[weakest],
        )
    ]


def _terms(loaded: LoadedGame) -> list[str]:
    """The time to answer, and whatever is not as usual."""
    ruleset, known = loaded.ruleset, lobby.settings(loaded.ruleset, loaded.game)
    usual = lobby.settings(ruleset, snapshot.new_game(ruleset, ""))
    lines = [tr("Time to answer: {time}.", time=known["window"].shown)]
    for name, setting in known.items():
        if name not in ("pace", "window", "rated") and setting.value != usual[name].value:
            house = setting.about.rule and ruleset.rules[setting.about.rule].house
            lines.append(_term(setting, HOUSE if house else ""))
    if ruleset.rated(loaded.game.state):
        lines.append(tr(_RATED) if can_be_rated(loaded) else tr(_NEVER_RATED))
    return lines


def _term(setting: Setting, mark: str) -> str:
    """A bare figure or switch says too little, so it comes with what the setting is for."""
    name, value = _heading(setting.name), setting.shown
    if isinstance(setting.raw, str):
        return tr("{setting}{mark}: {value}.", setting=name, mark=mark, value=value)
    return tr(
        "{setting}{mark}: {value} ({description}).",
        setting=name,
        mark=mark,
        value=value,
        description=setting.description,
    )


def _heading(setting: str) -> str:
    label = keyword(setting)
    return label[0].upper() + label[1:]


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
        levels = [
            Item(label=keyword("easy"), value="easy", note=tr("For a first game")),
            Item(label=keyword("best"), value="best"),
        ]
        found.append(_menu(loaded, "level", levels))
    for name, offered in loaded.ruleset.views.lobby_menus().items():
        items = [
            Item(label=keyword(loaded.ruleset.views.shown(each.value)), value=each.value, note=each.note)
            for each in offered
        ]
        found.append(_menu(loaded, name, items))
    paces = [
        Item(label=keyword(name), value=name, note=tr("{time} to answer", time=spell(window)))
        for name, window in PACES.items()
    ]
    return [*found, _menu(loaded, "pace", paces)]


def _menu(loaded: LoadedGame, setting: str, items: list[Item]) -> Menu:
    press = loaded.press("game settings", setting=setting)
    return Menu(placeholder=f"{_heading(setting)}…", press=press, field="value", items=items)
