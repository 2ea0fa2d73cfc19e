"""Events for a card: each exchange as a headline and its numbered steps. `narration` has all that this leaves out."""

from collections.abc import Callable, Sequence

from engine.common.language import labelled, later, noted, sentences
from engine.common.markup import HOUSE, bold, detail, faces, player, quote
from engine.timing.events import Event
from rules.voidsiege.mechanics.battlefield import passes_test
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.events import Why
from rules.voidsiege.model.geometry import inches, square
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import listing, series, shown, stop, tr, trn
from rules.voidsiege.views import narration, obstacles, odds
from rules.voidsiege.views.exchange_story import attacks, in_contact, is_charge, length, without_idle_reasons
from rules.voidsiege.views.headlines import headline

_WHY: dict[Why, str] = {
    "movement-first": later("moving first"),
    "exception": later("ahead of the attack"),
    "after": later("in response"),
    "moves-first": later("before any attack"),
    "snap-first": later("before the move"),
    "together": later("at the same time"),
}
_UNSAID = (events.Passed, events.TokenAssigned, events.ExchangeEnded)
_IN_NO_HEADLINE = (
    events.Moved,
    events.Failed,
    events.Instructed,
    special_events.Dragged,
    special_events.HordeReturned,
    special_events.ToxicTested,
)
_MOST_DICE = 30


class _Marks:
    """The rulings that a card has marked so far. Each gets its † where it first shows, and not again."""

    def __init__(self) -> None:
        self._marked: set[str] = set()

    def once(self, ruling: str) -> str:
        """Mark a ruling that no event cites."""
        mark = "" if ruling in self._marked else HOUSE
        self._marked.add(ruling)
        return mark

    def of(self, rule: str | None) -> str:
        return self.once(rule) if rule and house(rule) else ""

    def line(self, event: Event) -> str:
        """Word an event as `narration` does, which marks whatever ruling the event cites."""
        words = narration.line(event)
        if HOUSE in words and house(event.rule) and not self.of(event.rule):
            return narration.line(event.model_copy(update={"rule": None}))
        return words


def tell(told: Sequence[Event]) -> list[str]:
    """An exchange's outcome leads, so whatever came between its declaration and its resolution is held back."""
    lines: list[str] = []
    declared: list[events.CommandDeclared] = []
    held_back: list[str] = []
    exchange: list[Event] | None = None
    marks = _Marks()
    for event in without_idle_reasons(told):
        if isinstance(event, events.ExchangeBegan):
            exchange = []
        elif exchange is not None and not isinstance(event, events.ExchangeEnded):
            exchange.append(event)
        elif exchange is not None:
            lines += _exchange(declared, held_back, exchange, marks, over=True)
            declared, held_back, exchange = [], [], None
        elif isinstance(event, events.CommandDeclared):
            declared.append(event)
        elif isinstance(event, events.Placed) and lines[-1:] == [narration.line(event)]:
            continue  # Keeping what was just placed tells nothing new.
        elif not isinstance(event, _UNSAID) and not _goes_without_saying(event):
            (held_back if declared else lines).append(marks.line(event))
    if exchange is not None:
        lines += _exchange(declared, held_back, exchange, marks, over=False)
    else:
        lines += [*(line for each in declared for line in [_declaration(each, marks), *_asides(each)]), *held_back]
    return [line for line in lines if line]


def _goes_without_saying(event: Event) -> bool:
    if isinstance(event, events.RolledOff):
        return event.dice[0] == event.dice[1]
    return isinstance(event, events.NoResponse) and event.cause == "no-trigger"


def _declaration(event: events.CommandDeclared, marks: _Marks) -> str:
    mark = marks.of(event.rule)
    if is_charge(event.command) and event.distance is not None and in_contact(event.distance):
        return tr(
            "**{unit}: fight on**{mark} against {target}. It counts as a {command}.",
            unit=event.unit,
            mark=mark,
            target=event.target,
            command=event.command,
        )
    title = bold(labelled(shown(event.unit), shown(event.command)) if event.unit else shown(event.command)) + mark
    details = [tr("at {target}", target=event.target)] if event.target else []
    if event.distance is not None:
        details.append(narration.how_far(event.command, event.distance))
    if event.to:
        fires_there = event.target and not is_charge(event.command)
        details.append(
            tr("from {square}", square=square(event.to)) if fires_there else tr("to {square}", square=square(event.to))
        )
    declaration = tr("{command} {aim}", command=title, aim=series(details)) if details else title
    return sentences(stop(declaration), _why_short(event, attacking=bool(event.target)))


def _why_short(event: events.Moved | events.CommandDeclared, attacking: bool) -> str:
    """Nobody needs telling that a unit closing in to attack went as far as it could."""
    return "" if attacking and event.limit == "reach" else narration.why_short(event)


def _asides(event: events.CommandDeclared) -> list[str]:
    """What a declaration says that its resolution does not."""
    notes = []
    if own := [words for words in (event.remark, event.named_weapon) if words]:
        notes.append(stop(labelled(shown(event.unit or ""), series(own))))
    if event.waived:
        notes.append(tr("Played anyway, against a house ruling†."))
    if event.tags:
        notes.append(tr("Yours to apply, for {unit}: {tags}.", unit=event.unit, tags=listing(event.tags)))
    said = [f"{quote(event.say)} — {player(event.seat)}"] if event.say else []
    return [*notes, *said]


def _exchange(
    declared: list[events.CommandDeclared], before: list[str], told: list[Event], marks: _Marks, over: bool
) -> list[str]:
    notes = [*before, *(line for each in declared for line in _asides(each))]
    discards = [stop(labelled(player(each.seat), bold(shown(each.command)))) for each in declared if each.unit is None]
    if outcome := headline(told, over):
        return [bold(outcome), *notes, *_steps(told, marks, under_headline=over)]
    return [*discards, *_steps(told, marks, under_headline=False), *notes]


def _steps(told: list[Event], marks: _Marks, under_headline: bool) -> list[str]:
    """Under a headline a step is only detail, unless it tells something that no headline does."""
    lines = []
    newsworthy = set()
    steps = [event for event in told if isinstance(event, events.Resolving)]
    made = attacks(told)
    with_criticals = {attack.attacker for attack in made if any(roll.criticals for roll in attack.rolled)}
    fired = {attack.attacker for attack in made if attack.rolled}
    fighting_on = {attack.attacker for attack in made if attack.fights_on}
    spent = []
    in_step = False
    for event in told:
        if isinstance(event, events.Resolving):
            number = f"{event.number}. " if len(steps) > 1 else ""
            command = tr("fight on") if event.unit in fighting_on and is_charge(event.command) else event.command
            step = tr("{unit} **{command}**", unit=event.unit, command=command)
            lines.append(number + stop(_with_reason(step, _reason(event, marks))))
            in_step = True
        elif isinstance(event, events.Restricted):
            spent.append(event)
        elif isinstance(event, events.Moved) and event.unit in fighting_on and not length(event):
            continue
        elif isinstance(event, events.Initiative):
            if event.unit in with_criticals:
                lines.append(
                    tr(
                        "{unit} had the initiative{mark}: its criticals land first.",
                        unit=event.unit,
                        mark=marks.once("initiative"),
                    )
                )
        elif (words := _briefly(event, marks, fired)) and in_step:
            lines[-1] = sentences(lines[-1], words)
        elif words:
            lines.append(words)
        if isinstance(event, _IN_NO_HEADLINE):
            newsworthy.add(len(lines) - 1)
    lines += [_spent(spent, marks)] if spent else []
    return [detail(line) if under_headline and place not in newsworthy else line for place, line in enumerate(lines)]


def _spent(spent: list[events.Restricted], marks: _Marks) -> str:
    each_unit = [noted(listing(each.restrictions), shown(each.unit)) for each in spent]
    if len(spent) > 1 and all(house(each.rule) for each in spent):
        mark = max(marks.of(each.rule) for each in spent)
        return tr("Spent{mark}: {restrictions}.", mark=mark, restrictions=series(each_unit))
    marked = [words + marks.of(each.rule) for words, each in zip(each_unit, spent, strict=True)]
    return tr("Spent{mark}: {restrictions}.", mark="", restrictions=series(marked))


def _with_reason(step: str, reason: str) -> str:
    return tr("{step}, {reason}", step=step, reason=reason) if reason else step


def _reason(step: events.Resolving, marks: _Marks) -> str:
    if step.why == "exception" and step.rule not in ("vs.time.x-defend", "vs.time.x-covering", "vs.time.x-intervene"):
        return tr("ahead of the original") + marks.of(step.rule)
    return tr(_WHY[step.why]) if step.why in _WHY else ""


def _briefly(event: Event, marks: _Marks, fired: set[str]) -> str:
    match event:
        case events.Moved() if length(event):
            moves = tr(
                "Goes {inches}{mark} to {square}.",
                inches=inches(length(event)),
                mark=marks.of(event.rule),
                square=square(event.end),
            )
            return sentences(moves, _why_short(event, attacking=event.unit in fired))
        case events.Moved():
            return sentences(tr("Stays put."), narration.why_short(event))
        case events.Guarded():
            return tr("{resolve}, no criticals.", resolve=narration.guard(event))
        case events.Failed():
            return tr("**Fails**{mark}: {reason}", mark=marks.of(event.rule), reason=obstacles.reason(event.obstacle))
        case events.Locked(needs=needs):
            dice = _dice(event.dice, lambda die: passes_test(die, needs))
            return tr(
                "Target Lock, {needs}{mark}: {dice}.",
                needs=tr("1 only") if needs == 1 else tr("{needs} or less", needs=needs),
                mark=marks.of(event.rule),
                dice=dice,
            )
        case events.DamageRolled(needs=needs):
            named = odds.modifiers(event.resolve) if event.resolve else ""
            dice = _dice(event.dice, lambda die: die >= needs)
            return tr(
                "Damage, {needs}+{modifiers}{mark}: {dice}.",
                needs=needs,
                modifiers=noted("", named) if named else "",
                mark=marks.of(event.rule),
                dice=dice,
            )
        case events.Grievous():
            return tr(
                "Force {force} on Resolve {resolve}{mark}: every lock damages.",
                force=event.force,
                resolve=event.resolve,
                mark=marks.of(event.rule),
            )
        case events.Damaged():
            return _casualties(event, marks)
    return marks.line(event)


def _dice(dice: list[int], succeeds: Callable[[int], bool]) -> str:
    if len(dice) > _MOST_DICE or not dice:
        return trn("{sum} of {n} die", "{sum} of {n} dice", len(dice), sum=sum(map(succeeds, dice)))
    return faces(dice, succeeds)


def _casualties(event: events.Damaged, marks: _Marks) -> str:
    if not event.models:
        toll = bold(tr("{unit} destroyed.", unit=event.unit))
    elif event.lost:
        down = bold(tr("{models} down", models=event.lost))
        toll = stop(series([down, tr("{models} left", models=event.models), *narration.wounded(event)]))
    else:
        toll = stop(series([tr("{damage} damage", damage=event.amount), *narration.wounded(event)]))
    return tr("Critical{mark}: {toll}", mark=marks.once("critical"), toll=toll) if event.critical else toll
