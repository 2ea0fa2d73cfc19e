"""/rule, /timing, /why and /roll. Each answer is private, with a button that gives it again in public."""

import asyncio
import secrets
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.declaration_options import Suggested
from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Command, OneOf, Options, Word, Words, continuing
from bot.commands.lobby import RulesetName
from bot.commands.roster import visible_units
from bot.messages import Button, Control, Item, Message, Press, menus
from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.services.lookup import answers, dice_notation, timing_questions, verdicts
from bot.services.lookup.search import Found, Index
from bot.services.lookup.translations import asked_in, worded
from bot.services.workers import thinking
from bot.store import queries
from engine.common.answers import Declaration, Suggestion
from engine.common.language import ENGLISH, later, spoken, tr
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.common.typed_text import split_list
from engine.explain import why as reasons
from engine.log.chain import finished, standing
from engine.parts.lookups import Verdict
from rules import RULESETS

_RUNNERS_UP = 3


class Shareable(Options):
    shared: Annotated[bool, BUTTON_ONLY] = False


def _args(options: Options) -> dict[str, str]:
    return {key: str(value) for key, value in options.model_dump(exclude_defaults=True).items()}


def _answer(call: Call, name: str, options: Shareable, text: str, *controls: Control, **more: str) -> Message:
    if options.shared:
        return Message(text=tr("{user} shares:\n{text}", user=call.user.mention, text=text), public=True)
    press = Press(command=name, args=_args(options) | more | {"shared": "True"}, game=call.game_id)
    return Message(text=text, controls=[*controls, Button(label=tr("Share"), press=press)], replace=name == "rule")


async def _home(call: Call) -> str | None:
    """The game played in this channel, or at its tournament's tables."""
    async with call.app.database.read() as sql:
        played = await queries.games.ruleset_in(sql, call.channel_id)
        return played or await queries.tournaments.ruleset_in(sql, call.channel_id)


def _named(ruleset: str | None) -> str | None:
    return match(ruleset, RULESETS, "game") if ruleset else None


class Ask(Shareable):
    query: Annotated[Words, SUGGESTED] = Field(description=later("A name or a question"))
    ruleset: RulesetName | None = Field(None, description=later("Search only this game"))
    anyway: Annotated[bool, BUTTON_ONLY] = False


class RuleAnswer(Message):
    shown: list[str]
    """The ids of the entries whose text it has, for scripts to read."""
    sure: bool
    verdict: bool | None = None
    """The yes or no that it opens with."""


async def _index(question: str) -> Index:
    """English's is built at launch. Another language's takes a moment on first use, which must hold up no game."""
    if asked_in(question) == spoken() == ENGLISH:
        return answers.index()
    return await asyncio.to_thread(answers.index, question)


async def _verdict(loaded: LoadedGame | None, question: str, home: str | None) -> Verdict | None:
    """In a game's channel, the question is played with that game's settings."""
    settings = None
    if loaded and loaded.ruleset.name == home:
        if loaded.ruleset.lookups.is_amended(loaded.game.state):
            return None
        settings = loaded.ruleset.settings(loaded.game.state)
    return await asyncio.to_thread(verdicts.decide, question, home, settings)


async def rule(call: Call, options: Ask) -> RuleAnswer:
    only = _named(options.ruleset)
    loaded = await call.load_game_if_any()
    home = only or (loaded.ruleset.name if loaded else await _home(call))
    found = (await _index(options.query)).find(options.query, home, only=bool(only))
    if verdict := await _verdict(loaded, options.query, home):
        found = verdicts.behind(verdict, found)
    elif options.anyway and not found.shown:
        found = Found(found.nearest[:_RUNNERS_UP], nearest=found.nearest[_RUNNERS_UP:])
    text = verdicts.explain(verdict) if verdict else answers.explain(options.query, found, home)
    if found.shown:
        answer = _answer(call, "rule", options, text, *_further(options.query, found, verdict is not None))
    else:
        # The judgement is a guess from the words, so a player who knows better can overrule it.
        again = Press(command="rule", args=_args(options) | {"anyway": "True"}, game=call.game_id)
        answer = Message(text=text, controls=[Button(label=tr("Search anyway"), press=again)] if found.nearest else [])
    shown = [each.rule.id for each in found.shown]
    return RuleAnswer(**dict(answer), shown=shown, sure=found.sure, verdict=verdict.yes if verdict else None)


def _further(query: str, found: Found, played: bool) -> list[Control]:
    """Buttons for the entries that are not shown whole and for the runners-up, and a menu of any others."""
    look_up, game = Press(command="rule"), found.shown[0].game
    offered = [*(found.shown if played or not found.sure else []), *answers.related(found)]
    buttons, others = offered[:_RUNNERS_UP], offered[_RUNNERS_UP:]
    one_game = all(each.game == game for each in buttons)
    controls: list[Control] = [
        Button(label=worded(each).title if one_game else answers.label(each), press=look_up.given(query=each.rule.id))
        for each in buttons
    ]
    # /timing may play the two another way than the verdict did, and so seem to contradict it.
    for exchange in [] if played else timing_questions.exchanges(query, game):
        press = Press(command="timing", args={"ruleset": exchange.game})
        command, response = map(RULESETS[exchange.game].views.shown, (exchange.command, exchange.response))
        label = tr("Timing: {command}, then {response}", command=command, response=response)
        controls.append(Button(label=label, press=press.given(command=exchange.command, response=exchange.response)))
    items = [Item(label=answers.label(each), value=each.rule.id) for each in others]
    return [*controls, *menus(tr("See also…"), look_up, "query", items)]


async def complete_rule(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    game = typed.get("ruleset") if typed.get("ruleset") in RULESETS else None
    so_far = str(typed.get(option) or "")[:100]
    entries = (await _index(so_far)).complete(so_far, game or await _home(call))
    return [Suggestion(each.rule.id, shown=answers.label(each)) for each in entries if game in (None, each.game)]


class Timing(Shareable):
    command: Annotated[Words | None, SUGGESTED] = Field(None, description=later("What is declared first"))
    response: Annotated[Words | None, SUGGESTED] = Field(
        None, description=later("The answer; in Nechronica, several with commas")
    )
    ruleset: RulesetName | None = Field(None, description=later("Which game"))
    edition: Annotated[Word | None, OneOf(("current", "rulebook"))] = Field(
        None, description=later("VoidSiege: which edition")
    )


async def timing(call: Call, options: Timing) -> Message:
    loaded = await call.load_game_if_any()
    home = loaded.ruleset.name if loaded else None
    setting = loaded.ruleset.settings(loaded.game.state).listed().get("edition") if loaded else None
    edition = options.edition or (setting.value if setting else None)
    text = await asyncio.to_thread(
        answers.timing, options.command, options.response, _named(options.ruleset), home, edition
    )
    return _answer(call, "timing", options, text)


async def complete_timing(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    first = next(iter(split_list(str(typed.get("command") or ""))), "")
    home = typed.get("ruleset") or await _home(call)
    games = sorted(
        RULESETS.values(),
        key=lambda each: (option == "response" and not each.lookups.knows(first), each.name != home),
    )
    offered = [Suggestion(each.views.shown(name), each.title) for each in games for name in each.lookups.timing_names()]
    return continuing(str(typed.get(option) or ""), offered)


class Why(Shareable):
    exchange: int | None = Field(None, ge=1, le=10**6, description=later("Which exchange; leave out for the last"))
    command: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Ask why you cannot declare this"))
    unit: Suggested = Field(None, description=later("With this unit"))
    target: Suggested = Field(None, description=later("At this target"))


async def why(call: Call, options: Why) -> Message:
    loaded = await call.load_game_if_any()
    if loaded is None or loaded.game.status == "lobby":
        raise Refusal(tr("No game is being played here. /timing and /rule answer without one."))
    if options.command:
        requested = Declaration(command=options.command, unit=options.unit, target=options.target)
        seat = call.acting(loaded)
        text = await thinking.think(loaded.large, reasons.why_not, loaded.ruleset, loaded.game, seat, requested)
        return _answer(call, "why", options, text)
    number, text = await _exchange(call, loaded, options.exchange)
    return _answer(call, "why", options, text, exchange=str(number))


async def _exchange(call: Call, loaded: LoadedGame, wanted: int | None) -> tuple[int, str]:
    latest = loaded.ruleset.exchange(loaded.game.state)
    if not latest or (wanted or 0) > latest:
        raise Refusal(
            tr("The latest exchange is number {latest}.", latest=latest)
            if latest
            else tr("Nothing has been declared yet.")
        )
    async with call.app.database.read() as sql:
        entries = await loading.entries(sql, loaded, exchange=wanted or latest)
        if entries and entries[-1].number - entries[0].number >= len(entries):
            # Only an undo leaves a gap, and its own entry belongs to the exchange that it went back to.
            kept = {entry.number for entry in standing(await loading.entries(sql, loaded, entries[0].number))}
            entries = [entry for entry in entries if entry.number in kept]
    if not (wanted or finished(entries)) and latest > 1:
        return await _exchange(call, loaded, latest - 1)
    return wanted or latest, reasons.explain(loaded.ruleset, standing(entries))


async def complete_why(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    if option == "command":
        return [Suggestion(name) for name in loaded.ruleset.lookups.timing_names()]
    names = (
        loaded.ruleset.rosters.units(loaded.game.state, call.seat(loaded))
        if option == "unit"
        else visible_units(call, loaded)
    )
    return [Suggestion(name) for name in names]


class Roll(Shareable):
    dice: Word = Field(description=later("Such as 4d6, 2d10+1, 6d6<=3, 2NC+1 or NA"))
    public: bool = Field(False, description=later("Roll where everyone can see"))
    faces: Annotated[str, BUTTON_ONLY] = Field("", pattern="^([0-9]{1,9}( |$))*$")


class RollAnswer(Message):
    totals: list[int]
    """One for each repeat, for scripts to read."""


async def roll(call: Call, options: Roll) -> RollAnswer:
    """These dice are never a game's."""
    earlier, faces = [int(face) for face in options.faces.split()], []

    def die(sides: int) -> int:
        fresh = call.app.scripted_dice or (lambda sides: secrets.randbelow(sides) + 1)
        faces.append(earlier.pop(0) if earlier else fresh(sides))
        return faces[-1]

    request = dice_notation.read(options.dice)
    text, totals = answers.roll_all(request, die, await _home(call))
    if request.secret:
        return RollAnswer(text=tr("{text}\nA secret roll: only you see it.", text=text), totals=totals)
    if options.public:
        return RollAnswer(text=tr("{user} rolls {text}", user=call.user.mention, text=text), public=True, totals=totals)
    if options.shared:
        text = tr("{text} (rolled in private)", text=text)
    answer = _answer(call, "roll", options, text, faces=" ".join(map(str, faces)))
    return RollAnswer(**dict(answer), totals=totals)


COMMANDS: list[Command[Any]] = [
    Command("rule", later("Look up a rule, command, maneuver or enemy"), Ask, rule, complete_rule, anywhere=True),
    Command("timing", later("May I, and what resolves first?"), Timing, timing, complete_timing, anywhere=True),
    Command("why", later("Explain an exchange, or why you cannot do something"), Why, why, complete_why, anywhere=True),
    Command("roll", later("Roll dice"), Roll, roll, anywhere=True),
]
