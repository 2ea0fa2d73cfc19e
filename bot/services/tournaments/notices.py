"""What a tournament says in public."""

from bot.messages import Button, Control, Message, moment
from bot.services.tournaments import wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from engine.common.durations import spell
from engine.common.markup import bold, listing, mark, player, plural
from engine.tournament import fairness, registration
from engine.tournament.state import Claim, Match, Tournament

_NAMED = 32


def poster(event: LoadedTournament) -> Message:
    """The message with the Join button, which is kept current."""
    state, terms = event.state, event.state.terms
    names = [player(entrant) for entrant in state.active[:_NAMED]]
    if len(state.active) > _NAMED:
        names.append("others")
    lines = [
        f"{bold(event.name)}, a {event.ruleset.title} tournament run by {player(0)}",
        wording.outline(state),
        {
            "full": "I referee every game, each in its own thread.",
            "table": "You play at a real table. I keep the timing, and you report the result.",
            "elsewhere": "You play elsewhere and report the result here.",
        }[terms.mode],
        f"Scenarios: {', '.join(terms.scenarios)}." if terms.scenarios else "",
        f"Rosters may cost {terms.limit} {event.ruleset.rosters.currency}." if terms.limit else "",
        f"Judges: {listing(player(each.number) for each in event.judges()[:8])}.",
        plural(len(state.active), "player") + (f": {listing(names)}." if names else " so far."),
        _check_ins(state),
        "Some rosters cost far more than others." if state.status == "open" and fairness.far_apart(state) else "",
        {
            "open": "Press Join. Rosters stay hidden until the organiser presses Start.",
            "playing": "It is under way.",
            "over": "It was cancelled." if state.cancelled else "It is over.",
        }[state.status],
    ]
    controls: list[Control] = [Button(label="Join", press=event.press("join"), style="primary")]
    if state.status == "open":
        if terms.check_in:
            controls += [Button(label="Check in", press=event.press("check-in"), style="primary")]
        controls += [Button(label="Start", press=event.press("start", careful=True), style="success")]
    else:
        controls = [*(controls if state.takes_late_entries else []), *_views(event)]
    controls += [Button(label="Settings", press=event.press("settings"))]
    return Message(text=event.named("\n".join(filter(None, lines))), controls=controls)


def _check_ins(state: Tournament) -> str:
    if state.status != "open" or not state.terms.check_in:
        return ""
    here = len(state.active) - len(registration.not_checked_in(state))
    return f"Check-in is open: {here} of {len(state.active)} so far. Press Check in to be paired."


def check_in_opened(event: LoadedTournament) -> Message:
    awaited = registration.not_checked_in(event.state)[:_NAMED]
    text = f"Check-in for {bold(event.name)} is open. Press Check in, or it may start without you."
    text += f"\n{listing(map(player, awaited))}" if awaited else ""
    button = Button(label="Check in", press=event.press("check-in"), style="primary")
    return Message(text=event.named(text, mention=True), controls=[button], ping=event.ids(awaited))


def roster_rejected(event: LoadedTournament, entrant: int) -> Message:
    text = f"{player(entrant)}: a judge has rejected your roster. Bring another with /tournament roster."
    why = Button(label="See why", press=event.press("why-rejected", entrant=entrant), style="primary")
    return Message(text=event.named(text, mention=True), controls=[why], ping=event.ids([entrant]))


def round_opened(event: LoadedTournament, due: float) -> Message:
    state, number = event.state, len(event.state.rounds)
    scenario, byes = (
        state.terms_of(number).scenario(number),
        [m for m in state.rounds[-1].matches if len(m.players) == 1],
    )
    lines = [
        f"{bold(f'{event.name}: {wording.round_title(state, number)}')}{f' · {scenario}' if scenario else ''}",
        f"It ends {moment(due)}, or with its last result." if state.unfinished else "",
        f"A bye, which counts as a win: {listing(player(m.players[0]) for m in byes)}." if byes else "",
    ]
    text = event.named("\n".join(filter(None, lines)), mention=True)
    return Message(text=text, controls=_views(event), ping=event.ids([m.players[0] for m in byes[:20]]))


def paired_again(event: LoadedTournament, fresh: list[Match], gone: list[Match], due: float) -> Message:
    state = event.state
    seated = {entrant for match in state.rounds[-1].matches for entrant in match.players}
    moved = list(dict.fromkeys(entrant for match in [*gone, *fresh] for entrant in match.players))
    out = [entrant for entrant in moved if entrant not in seated and entrant in state.active]
    lines = [
        bold(f"{event.name}: {wording.round_title(state, len(state.rounds))}, paired again"),
        *wording.pairs([match.players for match in fresh]),
        f"No longer playing in it: {listing(map(player, out[:_NAMED]))}." if out else "",
        "Each new table gets a new thread. Any other table stands.",
        f"It ends {moment(due)}, or with its last result." if state.unfinished else "",
    ]
    text = event.named("\n".join(filter(None, lines)), mention=True)
    return Message(text=text, controls=_views(event), ping=event.ids(moved[:_NAMED]))


def tables_wait(until: float) -> Message:
    return Message(
        text=f"The remaining tables open {moment(until)} or soon after, since Discord limits how fast I make threads. "
        "You will be pinged at yours, and none of your time runs until then."
    )


def table_off(event: LoadedTournament, match: Match) -> Message:
    where = mark("channel", event.place.channel_id)
    text = (
        f"{listing(map(player, match.players))}: this game no longer counts. The round was paired again: see {where}."
    )
    return Message(text=event.named(text, mention=True), ping=event.ids(match.players))


def pairing(event: LoadedTournament, match: Match) -> str:
    return event.named(f"{wording.table_title(event.state, match)}: {wording.versus(match)}")


def welcome(event: LoadedTournament, match: Match, due: float, clocks: dict[int, float]) -> Message:
    terms = event.state.terms_of(match.round)
    lines = [f"{bold(wording.table_title(event.state, match))} of {event.name}: {wording.versus(match)}"]
    late = "is scored on victory points" if terms.mode == "full" and terms.at_deadline == "vp" else "goes to a judge"
    lines += [f"The round ends {moment(due)}. An unfinished game then {late}."]
    if clocks:
        each = listing(f"{player(entrant)} has {spell(seconds)}" for entrant, seconds in clocks.items())
        lines += [
            f"Round clocks: {each}. Yours runs while the game waits for you, except in your quiet hours.",
            "You lose if it runs out, or if you miss three activations in a row.",
        ]
    if clocks and terms.no_show and terms.no_show < terms.deadline:
        lines += [f"Make your first move within {spell(terms.no_show)}, or you forfeit."]
    if guests := [player(entrant) for entrant in match.players if entrant in event.state.guests]:
        who = "a judge reports" if len(guests) == 2 else "your report stands without confirmation"
        lines += [f"{listing(guests)} cannot press buttons here, so {who}."]
    if event.state.is_knockout(match):
        lines += [f"If it ends level, {player(match.players[0])} goes through as the higher seed."]
    controls: list[Control] = [Button(label="Call a judge", press=event.press("call", match=match.id))]
    if terms.mode != "full":
        lines += ["Afterwards press a button, or use /tournament report to give victory points too."]
        endings = {"I won": "win", "I lost": "loss"} | ({} if event.state.is_knockout(match) else {"Draw": "draw"})
        controls[:0] = [
            Button(label=label, press=event.press("report", match=match.id, result=ending), style="primary")
            for label, ending in endings.items()
        ]
    return Message(text=event.named("\n".join(lines), mention=True), controls=controls, ping=event.ids(match.players))


def claimed(event: LoadedTournament, match: Match, claim: Claim, due: float | None) -> Message:
    others = [entrant for entrant in match.players if entrant != claim.by]
    silence = f" Silence confirms it {moment(due)}." if due else " Until you confirm it, the game goes on."
    text = event.named(f"{player(claim.by)} reports: {wording.score(match, claim.result)}.\n")
    text += event.named(f"{player(others[0])}, is that right?{silence}", mention=True)
    press = event.press("confirm", match=match.id, claim=claim.id)
    controls: list[Control] = [
        Button(label="Confirm", press=press.given(yes="True"), style="success"),
        Button(label="Dispute", press=press.given(yes="False"), style="danger"),
    ]
    return Message(text=text, controls=controls, ping=event.ids(others))


def judge_called(event: LoadedTournament, match: Match, why: str) -> Message:
    judges = [each.number for each in event.judges(match) if each.user.id][:20]
    called = listing(map(player, judges or [0]))
    how = "Name one who is not playing with /tournament judge."
    if judges:
        how = "To set the result, use /tournament report with `player` and `result`."
    text = f"{event.named(called, mention=True)}: a judge is needed, since {why}.\n{pairing(event, match)}\n{how}"
    return Message(text=text, ping=event.ids(judges or [0]))


def _views(event: LoadedTournament) -> list[Control]:
    return [Button(label=name.title(), press=event.press(name)) for name in ("standings", "status")]
