"""What only a league says in public."""

from bot.messages import Button, Control, Message, moment
from bot.services.tournaments import wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from engine.common.markup import bold, listing, player
from engine.tournament.state import Entrant, Match


def play_button(tournament: LoadedTournament) -> Button:
    return Button(label="Play a game", press=tournament.press("play"), style="primary")


def opened(tournament: LoadedTournament, due: float) -> Message:
    state = tournament.state
    lines = [
        f"{bold(tournament.name)} has begun, and ends {moment(due)}. Play everyone once, in any order.",
        listing(map(player, state.active)),
        "Press Play a game to ask an opponent. You may have several games open.",
    ]
    if state.terms.mode == "elsewhere":
        lines[-1] = "After each game, use /tournament report with `against`. Play a game opens a thread for one."
    return Message(
        text=tournament.named("\n".join(lines), mention=True),
        controls=[play_button(tournament)],
        ping=tournament.ids(state.active),
    )


def invitation(tournament: LoadedTournament, match: Match, invited: Entrant) -> Message:
    (asker,) = (tournament.names[entrant] for entrant in match.players if entrant != invited)
    text = f"{player(invited)}: {asker} is ready for your league game. Its table opens when you are too."
    press = tournament.press("play", match=match.id)
    controls: list[Control] = [
        Button(label="I'm ready", press=press, style="success"),
        Button(label="Not now", press=press.given(later="True")),
    ]
    return Message(text=tournament.named(text, mention=True), controls=controls, ping=tournament.ids([invited]))


def put_off(tournament: LoadedTournament, match: Match) -> Message:
    return Message(text=tournament.named(f"{wording.versus(match)} is put off for now. Either player may ask again."))


def reminder(tournament: LoadedTournament, behind: list[Entrant], due: float) -> Message:
    text = (
        f"{listing(map(player, behind))}: you have yet to begin most of your games in {bold(tournament.name)}, "
        f"which ends {moment(due)}. This is the only reminder."
    )
    return Message(
        text=tournament.named(text, mention=True), controls=[play_button(tournament)], ping=tournament.ids(behind)
    )


def unplayed(tournament: LoadedTournament, matches: list[Match]) -> Message:
    """One message for all the games that had no table at the deadline."""
    games = tournament.named("\n".join(wording.pairs([match.players for match in matches])))
    if matches[0].result:
        return Message(text=f"Time is up in {bold(tournament.name)}. These unplayed games score nothing:\n{games}")
    impartial = [each.number for each in tournament.judges() if each.number not in tournament.state.active]
    judges = impartial[:20] or [0]
    called = tournament.named(listing(map(player, judges)), mention=True)
    lines = [
        f"{called}: time is up in {bold(tournament.name)}, and these unplayed games need a judge:",
        games,
        "Rule on one with /tournament report, `player` and `against`, or give more time with /tournament extend."
        if impartial
        else "Name a judge who is not playing with /tournament judge.",
    ]
    button = Button(label="The rest score nothing", press=tournament.press("write-off"), style="danger")
    return Message(text="\n".join(lines), controls=[button], ping=tournament.ids(judges))
