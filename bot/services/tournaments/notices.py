"""What a tournament says in public."""

from bot.messages import Button, Control, Message, moment
from bot.services.tournaments import wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from engine.common.durations import spell
from engine.common.markup import bold, listing, player, plural
from engine.tournament.standings import champion, standings
from engine.tournament.state import Claim, Match

_NAMED, _PODIUM = 32, 4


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
        {
            "open": "Press Join. Rosters stay hidden until the organiser presses Start.",
            "playing": "It is under way.",
            "over": "It was cancelled." if state.cancelled else "It is over.",
        }[state.status],
    ]
    controls: list[Control] = [Button(label="Join", press=event.press("join"), style="primary")]
    if state.status == "open":
        controls += [Button(label="Start", press=event.press("start"), style="success")]
    else:
        controls = [*(controls if state.takes_late_entries else []), *_views(event)]
    controls += [Button(label="Settings", press=event.press("settings"))]
    return Message(text=event.named("\n".join(filter(None, lines))), controls=controls)


def round_opened(event: LoadedTournament, due: float) -> Message:
    state, number = event.state, len(event.state.rounds)
    scenario, byes = state.terms.scenario(number), [m for m in state.rounds[-1].matches if len(m.players) == 1]
    lines = [
        f"{bold(f'{event.name}: {wording.round_title(state, number)}')}{f' · {scenario}' if scenario else ''}",
        f"It ends {moment(due)}, or with its last result." if state.unfinished else "",
        f"A bye, which counts as a win: {listing(player(m.players[0]) for m in byes)}." if byes else "",
    ]
    text = event.named("\n".join(filter(None, lines)), mention=True)
    return Message(text=text, controls=_views(event), ping=event.ids([m.players[0] for m in byes[:20]]))


def pairing(event: LoadedTournament, match: Match) -> str:
    return event.named(f"{wording.table_title(event.state, match)}: {wording.versus(match)}")


def welcome(event: LoadedTournament, match: Match, due: float, clocks: dict[int, float]) -> Message:
    terms = event.state.terms
    lines = [f"{bold(wording.table_title(event.state, match))} of {event.name}: {wording.versus(match)}"]
    late = "is scored on victory points" if terms.mode == "full" and terms.at_deadline == "vp" else "goes to a judge"
    lines += [f"The round ends {moment(due)}. An unfinished game then {late}."]
    if clocks:
        each = listing(f"{player(entrant)} has {spell(seconds)}" for entrant, seconds in clocks.items())
        lines += [
            f"Round clocks: {each}. Yours runs while the game waits for you, except in your quiet hours.",
            "You lose if it runs out, or if you miss three activations in a row.",
        ]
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
    text = event.named(f"{player(claim.by)} reports: {wording.result(match, claim.result)}.\n")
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
    how = "/tournament report gives a result." if judges else "Name one who is not playing with /tournament judge."
    text = f"{event.named(called, mention=True)}: a judge is needed, since {why}.\n{pairing(event, match)}\n{how}"
    return Message(text=text, ping=event.ids(judges or [0]))


def finished(event: LoadedTournament) -> Message:
    ranked = [row for row in standings(event.state) if row.rank]
    if event.state.cancelled or not ranked:
        return Message(text=f"{bold(event.name)} has been called off.")
    winner = champion(event.state)
    if winner is None:
        text = f"{bold(event.name)} is over, with no champion: nobody won the deciding game.\n"
    else:
        text = event.named(f"{player(winner)} wins {bold(event.name)}!\n", mention=True)
    text += event.named("\n".join(wording.standing(event.state, row) for row in ranked[:_PODIUM]))
    return Message(text=text, controls=_views(event)[:1], ping=event.ids([] if winner is None else [winner]))


def _views(event: LoadedTournament) -> list[Control]:
    return [Button(label=name.title(), press=event.press(name)) for name in ("standings", "status")]
