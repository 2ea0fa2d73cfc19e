"""The organiser's commands."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, get_args

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Command, OneOf, Options, Word, Words, done
from bot.commands.settings import suggest_setting
from bot.commands.tournament import rosters
from bot.commands.tournament.access import (
    TournamentOptions,
    editing,
    impartial_official,
    is_playing,
    load_tournament,
    official,
    require_organiser,
)
from bot.messages import Button, Message, User
from bot.services.outbox import queuing
from bot.services.tournaments import game_settings, jobs, loaded_tournament, notices, open_tables, running, wording
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.transaction import Transaction
from bot.store import queries
from engine.common.answers import Suggestion
from engine.common.language import keyword, later, listing, tr, trn
from engine.common.markup import HOUSE, bold, player
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.explain.narration import footnote
from engine.tournament import fairness, registration, rounds
from engine.tournament.settings import Format, Mode
from engine.tournament.state import Amended, OnPlayers
from rules import RULESETS

_DUELS = {name: each for name, each in RULESETS.items() if each.max_seats == 2 and each.referee is None}


class Create(Options):
    name: Word = Field(description=later("What to call it"))
    format: Annotated[Word | None, OneOf(get_args(Format))] = Field(None, description=later("Swiss unless you say"))
    rounds: int | None = Field(None, ge=1, description=later("Swiss rounds; by default enough to find a winner"))
    cut: int | None = Field(None, description=later("How many go on to a knockout, such as 4"))
    deadline: Word | None = Field(None, description=later("How long a round, or a whole league, lasts (default 14d)"))
    scenarios: Words | None = Field(None, description=later("One for each round, with commas"))
    mode: Annotated[Word | None, OneOf(get_args(Mode))] = Field(
        None, description=later("full: refereed here (default); table: timing only; elsewhere: players report")
    )
    limit: int | None = Field(None, description=later("The most that a roster may cost"))
    advance: Annotated[Word | None, OneOf(("auto", "manual"))] = Field(
        None, description=later("manual: you release each round yourself")
    )
    settings: Words | None = Field(None, description=later("Any others, such as: window=12h, points=4, win=2"))
    judge: User | None = Field(None, description=later("A judge besides yourself"))
    ruleset: Annotated[Word | None, OneOf(tuple(_DUELS))] = Field(None, description=later("Which game"))


async def create(call: Call, options: Create) -> Message:
    place, ruleset = call.place, _DUELS[match(options.ruleset or next(iter(_DUELS)), _DUELS, tr("two-player game"))]
    if not call.has_threads:
        raise Refusal(tr("Each table gets a thread, so open the tournament in an ordinary text channel."))
    if lacking := (*call.lacking, *call.lacking_for_threads):
        raise Refusal(
            tr(
                "I cannot run a tournament here without these permissions: {lacking}.",
                lacking=listing(lacking),
            )
        )
    given = options.model_dump(exclude={"name", "settings", "judge", "ruleset"}, exclude_none=True)
    chosen = {"scenarios": ",".join(ruleset.event_scenarios)} | given | _assignments(options.settings or "")
    async with call.transaction() as tx:
        tournament = await loaded_tournament.create(tx, place, options.name, ruleset, call.user)
        for name, value in chosen.items():
            game_settings.change(ruleset, tournament.state.terms, name, str(value))
        tournament.state.terms.check()
        if options.judge:
            await loaded_tournament.enrol(tx, tournament, options.judge, judge=True)
        await loaded_tournament.save(tx, tournament)
        await queuing.post(tx, place, notices.poster(tournament), anchor=f"{jobs.POSTER}:{tournament.id}")
    return done(tr("Entries are open. When everyone has joined, press Start; from then on it runs itself."))


def _assignments(typed: str) -> dict[str, str]:
    """A value may have commas of its own, as in: tie-breaks=vp, sos, window=12h."""
    stray, *parts = re.split(r"(?:^|[,;\s、，；]+)([\w-]+)\s*[=:＝：]\s*", typed)
    if stray:
        raise Refusal(tr("I cannot read “{stray}”. Write settings as: window=12h, points=4", stray=stray))
    return {name: value.strip(",; 、") for name, value in zip(parts[::2], parts[1::2], strict=True)}


class Change(TournamentOptions):
    setting: Annotated[Word | None, SUGGESTED] = Field(None, description=later("What to change; leave out to list all"))
    value: Annotated[Words | None, SUGGESTED] = Field(None, description=later("Its new value"))


async def settings(call: Call, options: Change) -> Message:
    if options.setting and options.value:
        async with editing(call, options) as (tx, tournament):
            if tournament.state.status != "open":
                return await _amend(call, tx, tournament, options.setting, options.value)
            require_organiser(call, tournament)
            await _change(tx, tournament, options.setting, options.value)
        return done(tr("Changed."))
    tournament = await load_tournament(call, options)
    terms, known = tournament.state.terms, game_settings.settings(tournament.ruleset, tournament.state.terms)
    names = [name for name in known if name in (*terms.listed(), *terms.game, "window", "activation")]
    lines = []
    if options.setting:
        names = [match(options.setting, known, tr("tournament setting"))]
    for name in names:
        setting = known[name]
        house = HOUSE if setting.about.rule and tournament.ruleset.rules[setting.about.rule].house else ""
        lines.append(wording.headed(bold(setting.label), f"{setting.shown} · {setting.description}{house}"))
    lines.append(tr("The organiser can change these and the game's own with /tournament settings."))
    return Message(text="\n".join([*lines, *footnote("".join(lines))]))


async def _change(tx: Transaction, tournament: LoadedTournament, setting: str, value: str) -> None:
    state = tournament.state
    if state.status != "open":
        raise Refusal(tr("This tournament has already started."))
    was_open = state.terms.check_in
    name = game_settings.change(tournament.ruleset, state.terms, setting, value)
    state.terms.check()
    if state.terms.mode != "elsewhere" and any(guest in state.active for guest in state.guests):
        raise Refusal(tr("Guests can play only with mode:elsewhere. Drop them first."))
    await running.say(
        tx,
        tournament,
        tr(
            "{tournament}: {name} is now {value}.", tournament=tournament.name, name=keyword(name), value=keyword(value)
        ),
    )
    if state.terms.check_in and not was_open:
        await queuing.post(tx, tournament.place, notices.check_in_opened(tournament))


async def _amend(call: Call, tx: Transaction, tournament: LoadedTournament, setting: str, value: str) -> Message:
    by = await official(call, tx, tournament)
    if tournament.state.status == "over":
        raise Refusal(tr("This tournament is over."))
    terms = tournament.state.terms.model_copy(deep=True)
    name = game_settings.change(tournament.ruleset, terms, setting, value)
    terms.check()
    rounds.amend(tournament.state, terms)
    if name != "advance":  # Holding a round changes nobody's place.
        await impartial_official(call, tx, tournament)
    changed = game_settings.settings(tournament.ruleset, terms)[name]
    deed = Amended(setting=name, value=changed.value if changed.choices else value)
    await running.announce(tx, tournament, by, deed)
    return done(tr("Changed, and on the record. A round that is already paired keeps its settings."))


async def complete_setting(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    tournament = await load_tournament(call, TournamentOptions())
    return suggest_setting(game_settings.settings(tournament.ruleset, tournament.state.terms), option, typed)


class Begin(TournamentOptions):
    rounds: int | None = Field(None, ge=1, description=later("Change the number of Swiss rounds"))
    careful: Annotated[bool, BUTTON_ONLY] = False
    without: Annotated[bool, BUTTON_ONLY] = False


async def start(call: Call, options: Begin) -> Message:
    async with editing(call, options) as (tx, tournament):
        require_organiser(call, tournament)
        cautions = rosters.warnings(tournament, is_playing(call, tournament))
        if tournament.state.status == "open" and (question := _second_thoughts(tournament, options, cautions)):
            return question
        if options.rounds:
            await _change(tx, tournament, "rounds", str(options.rounds))
        if tournament.state.status == "open" and (absent := registration.not_checked_in(tournament.state)):
            for each in absent:
                registration.leave(tournament.state, each, "dropped")
            deed = OnPlayers(did="started-without", players=absent)
            await running.announce(tx, tournament, await official(call, tx, tournament), deed)
        rounds.start(tournament.state)
        if unready := [player(each) for each in tournament.state.active if not await _ready(tx, tournament, each)]:
            text = tr(
                "These players have no roster that is allowed: {players}. They can use /tournament roster, "
                "or you can /tournament drop them.",
                players=listing(unready[:30]),
            )
            raise Refusal(tournament.named(text))
    started = trn(
        "It has started, with {n} player. The tables are opening.",
        "It has started, with {n} players. The tables are opening.",
        len(tournament.state.active),
    )
    if tournament.state.terms.format == "league":
        started = tr("The league has started. Players now arrange their own games.")
    return done("\n".join([started, *cautions]))


def _second_thoughts(tournament: LoadedTournament, options: Begin, cautions: list[str]) -> Message | None:
    """Missing players always give pause. Uneven rosters hold up only the button, never a typed start."""
    state = tournament.state
    press = tournament.press("start", without=True, **({"rounds": options.rounds} if options.rounds else {}))
    if not options.without and (absent := registration.not_checked_in(state)):
        missing = tournament.named(tr("Not checked in: {absent}.", absent=listing(map(player, absent[:30]))))
        text = "\n".join([tr("It has not started yet."), missing, *cautions])
        return done(text, Button(label=tr("Start without them"), press=press, style="danger"))
    mixed = 0 < len(fairness.starters(state)) < len(state.active)
    if options.careful and (mixed or fairness.far_apart(state)):
        text = "\n".join([tr("It has not started yet."), *cautions])
        return done(text, Button(label=tr("Start anyway"), press=press, style="danger"))
    return None


async def _ready(tx: Transaction, tournament: LoadedTournament, entrant: int) -> bool:
    terms, has_roster = tournament.state.terms, tournament.members[entrant].has_roster
    if not (has_roster and terms.limit):
        return has_roster or terms.mode != "full"
    try:
        return bool(
            game_settings.vetted(tournament.ruleset, terms, await loaded_tournament.roster(tx.sql, tournament, entrant))
        )
    except Refusal:
        return False


class Appoint(TournamentOptions):
    user: User = Field(description=later("Who is to judge"))
    remove: bool = Field(False, description=later("Take the role away instead"))


async def judge(call: Call, options: Appoint) -> Message:
    async with editing(call, options) as (tx, tournament):
        require_organiser(call, tournament)
        if options.remove and options.user.id == tournament.organiser.id:
            raise Refusal(tr("The organiser is always a judge."))
        if options.remove and tournament.state.status != "open" and is_playing(call, tournament):
            raise Refusal(tr("You are playing, so you cannot dismiss a judge. A moderator who is not playing can."))
        member = await loaded_tournament.enrol(tx, tournament, options.user, judge=not options.remove)
        news = later("{player} is no longer a judge.") if options.remove else later("{player} is a judge.")
        await running.say(tx, tournament, tr(news, player=player(member.number)))
    return done(tr("Done."))


class Cancel(TournamentOptions):
    sure: Annotated[bool, BUTTON_ONLY] = False


async def cancel(call: Call, options: Cancel) -> Message:
    async with editing(call, options) as (_, tournament):
        require_organiser(call, tournament)
        if tournament.state.status == "over":
            raise Refusal(tr("This tournament is over."))
        tournament.state.cancelled = options.sure
    sure = Button(label=tr("Cancel the tournament"), press=tournament.press("cancel", sure=True), style="danger")
    return (
        done(tr("Cancelled."))
        if options.sure
        else done(tr("This ends {tournament} and its games, for good.", tournament=tournament.name), sure)
    )


async def retry(call: Call, options: TournamentOptions) -> Message:
    async with editing(call, options) as (tx, tournament):
        require_organiser(call, tournament)
        if until := await queries.deadlines.scheduled_for(tx.sql, open_tables.WAIT, tournament.id):
            return notices.tables_wait(until)
        count = await open_tables.retry(tx, tournament)
    return done(
        trn("I am trying {n} table again.", "I am trying {n} tables again.", count)
        if count
        else tr("Every table is open.")
    )


COMMANDS: list[Command[Any]] = [
    Command("tournament create", later("Open a tournament in this channel"), Create, create),
    Command("tournament settings", later("List or change its settings"), Change, settings, complete_setting),
    Command("tournament start", later("Lock the rosters and pair the first round"), Begin, start),
    Command("tournament judge", later("Name a judge"), Appoint, judge),
    Command("tournament cancel", later("Call the tournament off"), Cancel, cancel),
    Command("tournament retry", later("Try the unopened tables again"), TournamentOptions, retry, slash=False),
]
