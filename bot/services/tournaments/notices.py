"""What a tournament says in public."""

from bot.messages import Button, Control, Message, moment
from bot.services.tournaments import wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from engine.common.durations import spell
from engine.common.language import listing, sentences, tr, trc, trn
from engine.common.markup import bold, mark, player
from engine.tournament import fairness, registration
from engine.tournament.state import Claim, Entrant, Match, Tournament

_NAMED = 32


def poster(tournament: LoadedTournament) -> Message:
    """The message with the Join button, which is kept current."""
    state, terms = tournament.state, tournament.state.terms
    scenarios = terms.scenarios[:1] if terms.format == "league" and not terms.cut else terms.scenarios
    lines = [
        tr(
            "**{tournament}**, a {ruleset} tournament run by {player}",
            tournament=tournament.name,
            ruleset=tournament.ruleset.title,
            player=player(0),
        ),
        wording.outline(state),
        {
            "full": tr("I referee every game, each in its own thread."),
            "table": tr("You play at a real table. I keep the timing, and you report the result."),
            "elsewhere": tr("You play elsewhere and report the result here."),
        }[terms.mode],
        tr("Scenarios: {scenarios}.", scenarios=wording.scenarios(tournament.ruleset, scenarios)) if scenarios else "",
        tr("Rosters may cost {limit} {currency}.", limit=terms.limit, currency=tr(tournament.ruleset.rosters.currency))
        if terms.limit
        else "",
        tr("Judges: {judges}.", judges=listing(player(each.number) for each in tournament.judges()[:8])),
        _field(state),
        _check_ins(state),
        tr("Some rosters cost far more than others.") if state.status == "open" and fairness.far_apart(state) else "",
        {
            "open": tr("Press Join. Rosters stay hidden until the organiser presses Start."),
            "playing": tr("It is under way."),
            "over": tr("It was cancelled.") if state.cancelled else tr("It is over."),
        }[state.status],
    ]
    controls: list[Control] = [Button(label=tr("Join"), press=tournament.press("join"), style="primary")]
    if state.status == "open":
        if terms.check_in:
            controls += [Button(label=tr("Check in"), press=tournament.press("check-in"), style="primary")]
        controls += [Button(label=tr("Start"), press=tournament.press("start", careful=True), style="success")]
    else:
        controls = [*(controls if state.takes_late_entries else []), *_views(tournament)]
    controls += [Button(label=tr("Settings"), press=tournament.press("settings"))]
    return Message(text=tournament.named("\n".join(filter(None, lines))), controls=controls)


def _field(state: Tournament) -> str:
    if not state.active:
        return tr("0 players so far.")
    names = wording.some(state.active, _NAMED)
    return trn("{n} player: {names}.", "{n} players: {names}.", len(state.active), names=names)


def _check_ins(state: Tournament) -> str:
    if state.status != "open" or not state.terms.check_in:
        return ""
    here = len(state.active) - len(registration.not_checked_in(state))
    return tr(
        "Check-in is open: {here} of {active} so far. Press Check in to be paired.", here=here, active=len(state.active)
    )


def check_in_opened(tournament: LoadedTournament) -> Message:
    awaited = registration.not_checked_in(tournament.state)[:_NAMED]
    text = tr(
        "Check-in for **{tournament}** is open. Press Check in, or it may start without you.",
        tournament=tournament.name,
    )
    text += f"\n{listing(map(player, awaited))}" if awaited else ""
    button = Button(label=tr("Check in"), press=tournament.press("check-in"), style="primary")
    return Message(text=tournament.named(text, mention=True), controls=[button], ping=tournament.ids(awaited))


def roster_rejected(tournament: LoadedTournament, entrant: int) -> Message:
    text = tr(
        "{player}: a judge has rejected your roster. Bring another with /tournament roster.", player=player(entrant)
    )
    why = Button(label=tr("See why"), press=tournament.press("why-rejected", entrant=entrant), style="primary")
    return Message(text=tournament.named(text, mention=True), controls=[why], ping=tournament.ids([entrant]))


def round_opened(tournament: LoadedTournament, due: float) -> Message:
    state, number = tournament.state, len(tournament.state.rounds)
    scenario, byes = (
        state.terms_of(number).scenario(number),
        [m for m in state.rounds[-1].matches if len(m.players) == 1],
    )
    heading = bold(wording.headed(tournament.name, wording.round_title(state, number)))
    lines = [
        f"{heading} · {tournament.ruleset.views.shown(scenario)}" if scenario else heading,
        tr("It ends {moment}, or with its last result.", moment=moment(due)) if state.unfinished else "",
        tr("A bye, which counts as a win: {byes}.", byes=listing(player(m.players[0]) for m in byes)) if byes else "",
    ]
    text = tournament.named("\n".join(filter(None, lines)), mention=True)
    return Message(text=text, controls=_views(tournament), ping=tournament.ids([m.players[0] for m in byes[:20]]))


def paired_again(tournament: LoadedTournament, fresh: list[Match], gone: list[Match], due: float) -> Message:
    state = tournament.state
    seated = {entrant for match in state.rounds[-1].matches for entrant in match.players}
    moved = list(dict.fromkeys(entrant for match in [*gone, *fresh] for entrant in match.players))
    out = [entrant for entrant in moved if entrant not in seated and entrant in state.active]
    lines = [
        bold(
            tr(
                "{tournament}: {round}, paired again",
                tournament=tournament.name,
                round=wording.round_title(state, len(state.rounds)),
            )
        ),
        *wording.pairs([match.players for match in fresh]),
        tr("No longer playing in it: {out}.", out=listing(map(player, out[:_NAMED]))) if out else "",
        tr("Each new table gets a new thread. Any other table stands."),
        tr("It ends {moment}, or with its last result.", moment=moment(due)) if state.unfinished else "",
    ]
    text = tournament.named("\n".join(filter(None, lines)), mention=True)
    return Message(text=text, controls=_views(tournament), ping=tournament.ids(moved[:_NAMED]))


def tables_wait(until: float) -> Message:
    return Message(
        text=tr(
            "The remaining tables open {moment} or soon after, since Discord limits how fast I make "
            "threads. You will be pinged at yours, and none of your time runs until then.",
            moment=moment(until),
        )
    )


def table_off(tournament: LoadedTournament, match: Match) -> Message:
    where = mark("channel", tournament.place.channel_id)
    text = tr(
        "{players}: this game no longer counts. The round was paired again: see {where}.",
        players=listing(map(player, match.players)),
        where=where,
    )
    return Message(text=tournament.named(text, mention=True), ping=tournament.ids(match.players))


def anchor(tournament: LoadedTournament, match: Match) -> str:
    """The name of a match's latest question, whose buttons last until the next one."""
    return f"claim:{tournament.id}:{match.id}"


def pairing(tournament: LoadedTournament, match: Match) -> str:
    return tournament.named(wording.headed(wording.table_title(tournament.state, match), wording.versus(match)))


def ends(state: Tournament, due: float) -> str:
    if state.in_league:
        return tr("The league ends {moment}.", moment=moment(due))
    return tr("The round ends {moment}.", moment=moment(due))


def welcome(tournament: LoadedTournament, match: Match, due: float, clocks: dict[int, float]) -> Message:
    terms = tournament.state.terms_of(match.round)
    lines = [
        tr(
            "**{table}** of {tournament}: {versus}",
            table=wording.table_title(tournament.state, match),
            tournament=tournament.name,
            versus=wording.versus(match),
        )
    ]
    late = (
        tr("An unfinished game then is scored on victory points.")
        if terms.mode == "full" and terms.at_deadline == "vp"
        else tr("An unfinished game then goes to a judge.")
    )
    lines += [sentences(ends(tournament.state, due), late)]
    if clocks:
        each = listing(
            tr("{player} has {time}", player=player(entrant), time=spell(seconds))
            for entrant, seconds in clocks.items()
        )
        lines += [
            tr("Round clocks: {each}. Yours runs while the game waits for you, except in your quiet hours.", each=each),
            tr("You lose if it runs out, or if you miss three activations in a row."),
        ]
    if clocks and terms.no_show and terms.no_show < terms.deadline:
        lines += [tr("Make your first move within {time}, or you forfeit.", time=spell(terms.no_show))]
    if guests := [player(entrant) for entrant in match.players if entrant in tournament.state.guests]:
        lines += [
            tr("{guests} cannot press buttons here, so a judge reports.", guests=listing(guests))
            if len(guests) == 2
            else tr("{guest} cannot press buttons here, so your report stands without confirmation.", guest=guests[0])
        ]
    if tournament.state.is_knockout(match):
        lines += [tr("If it ends level, {player} goes through as the higher seed.", player=player(match.players[0]))]
    controls: list[Control] = [Button(label=tr("Call a judge"), press=tournament.press("call", match=match.id))]
    if terms.mode != "full":
        lines += [tr("Afterwards press a button, or use /tournament report to give victory points too.")]
        endings = {tr("I won"): "win", tr("I lost"): "loss"}
        if not tournament.state.is_knockout(match):
            endings[trc("result", "Draw")] = "draw"
        controls[:0] = [
            Button(label=label, press=tournament.press("report", match=match.id, result=ending), style="primary")
            for label, ending in endings.items()
        ]
    return Message(
        text=tournament.named("\n".join(lines), mention=True), controls=controls, ping=tournament.ids(match.players)
    )


def claimed(tournament: LoadedTournament, match: Match, claim: Claim, due: float | None) -> Message:
    others = [entrant for entrant in match.players if entrant != claim.by]
    silence = (
        tr("Silence confirms it {moment}.", moment=moment(due))
        if due
        else tr("Until you confirm it, the game goes on.")
    )
    if match.unready and not due:
        silence = tr("It counts only once you confirm it.")
    text = tournament.named(
        tr("{player} reports: {score}.", player=player(claim.by), score=wording.score(match.players, claim.result))
    )
    question = sentences(tr("{player}, is that right?", player=player(others[0])), silence)
    text += "\n" + tournament.named(question, mention=True)
    press = tournament.press("confirm", match=match.id, claim=claim.id)
    controls: list[Control] = [
        Button(label=trc("result", "Confirm"), press=press.given(yes="True"), style="success"),
        Button(label=tr("Dispute"), press=press.given(yes="False"), style="danger"),
    ]
    return Message(text=text, controls=controls, ping=tournament.ids(others))


def judge_called(tournament: LoadedTournament, match: Match, asked_by: Entrant | None = None) -> Message:
    """Unless a player has asked for one, it is for the reason that the match was referred."""
    judges = [each.number for each in tournament.judges(match) if each.user.id][:20]
    called = tournament.named(listing(map(player, judges or [0])), mention=True)
    if asked_by is not None:
        call = tr(
            "{judges}: a judge is needed, since {player} asks for one.",
            judges=called,
            player=tournament.names[asked_by],
        )
    else:
        assert match.referred
        call = wording.judge_needed(match.referred, called)
    how = tr("Name one who is not playing with /tournament judge.")
    if judges and tournament.state.in_league:
        how = tr("To set the result, use /tournament report with `player`, `against` and `result`.")
    elif judges:
        how = tr("To set the result, use /tournament report with `player` and `result`.")
    return Message(text="\n".join([call, pairing(tournament, match), how]), ping=tournament.ids(judges or [0]))


def _views(tournament: LoadedTournament) -> list[Control]:
    return [
        Button(label=tr("Standings"), press=tournament.press("standings")),
        Button(label=trc("tournament", "Status"), press=tournament.press("status")),
    ]
