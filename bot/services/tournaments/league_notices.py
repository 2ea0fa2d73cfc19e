"""What only a league says in public."""

from bot.messages import Button, Control, Message, moment
from bot.services.tournaments import wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from engine.common.language import listing, tr
from engine.common.markup import player
from engine.tournament.state import Entrant, Match


def play_button(tournament: LoadedTournament) -> Button:
    return Button(label=tr("Play a game"), press=tournament.press("play"), style="primary")


def opened(tournament: LoadedTournament, due: float) -> Message:
    state = tournament.state
    lines = [
        tr(
            "**{tournament}** has begun, and ends {moment}. Play everyone once, in any order.",
            tournament=tournament.name,
            moment=moment(due),
        ),
        listing(map(player, state.active)),
        tr("Press Play a game to ask an opponent. You may have several games open."),
    ]
    if state.terms.mode == "elsewhere":
        lines[-1] = tr("After each game, use /tournament report with `against`. Play a game opens a thread for one.")
    return Message(
        text=tournament.named("\n".join(lines), mention=True),
        controls=[play_button(tournament)],
        ping=tournament.ids(state.active),
    )


def invitation(tournament: LoadedTournament, match: Match, invited: Entrant) -> Message:
    (asker,) = (tournament.names[entrant] for entrant in match.players if entrant != invited)
    text = tr(
        "{player}: {asker} is ready for your league game. Its table opens when you are too.",
        player=player(invited),
        asker=asker,
    )
    press = tournament.press("play", match=match.id)
    controls: list[Control] = [
        Button(label=tr("I'm ready"), press=press, style="success"),
        Button(label=tr("Not now"), press=press.given(not_now="True")),
    ]
    return Message(text=tournament.named(text, mention=True), controls=controls, ping=tournament.ids([invited]))


def put_off(tournament: LoadedTournament, match: Match, invited: Entrant | None) -> Message:
    """Whoever asked is pinged, since she is waiting for the answer."""
    text = tr("{versus} is put off for now. Either player may ask again.", versus=wording.versus(match))
    asker = None if invited is None else match.opponent(invited)
    return Message(text=tournament.named(text, mention=True), ping=[] if asker is None else tournament.ids([asker]))


def reminder(tournament: LoadedTournament, behind: list[Entrant], due: float) -> Message:
    text = tr(
        "{behind}: you have yet to begin most of your games in **{tournament}**, which ends "
        "{moment}. This is the only reminder.",
        behind=listing(map(player, behind)),
        tournament=tournament.name,
        moment=moment(due),
    )
    return Message(
        text=tournament.named(text, mention=True), controls=[play_button(tournament)], ping=tournament.ids(behind)
    )


def unplayed(tournament: LoadedTournament, matches: list[Match]) -> Message:
    """One message for all the games that had no table at the deadline."""
    games = tournament.named("\n".join(wording.pairs([match.players for match in matches])))
    if matches[0].result:
        return Message(
            text=tr(
                "Time is up in **{tournament}**. These unplayed games score nothing:\n{games}",
                tournament=tournament.name,
                games=games,
            )
        )
    impartial = [each.number for each in tournament.judges() if each.number not in tournament.state.active]
    judges = impartial[:20] or [0]
    called = tournament.named(listing(map(player, judges)), mention=True)
    lines = [
        tr(
            "{called}: time is up in **{tournament}**, and these unplayed games need a judge:",
            called=called,
            tournament=tournament.name,
        ),
        games,
        tr("Rule on one with /tournament report, `player` and `against`, or give more time with /tournament extend.")
        if impartial
        else tr("Name a judge who is not playing with /tournament judge."),
    ]
    button = Button(label=tr("The rest score nothing"), press=tournament.press("write-off"), style="danger")
    return Message(text="\n".join(lines), controls=[button], ping=tournament.ids(judges))
