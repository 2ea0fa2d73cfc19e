"""Events for a card: each exchange as a headline and its numbered steps. `narration` has all that this leaves out."""

from collections.abc import Callable, Sequence

from engine.common.language import later
from engine.common.markup import HOUSE, bold, detail, faces, player, quote
from engine.timing.events import Event
from rules.voidsiege.mechanics.battlefield import passes_test
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.events import Why
from rules.voidsiege.model.geometry import inches, square
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import listing, tr, trn
from rules.voidsiege.views import narration, obstacles, odds
from rules.voidsiege.views.exchange_story import attacks, in_contact, is_charge, length, without_idle_reasons
from rules.voidsiege.views.headlines import headline

_WHY: dict[Why, str] = {
    "alone": "",
    "original-first": "",
    "movement-first": later(", moving first"),
    "exception": later(", ahead of the attack"),
    "continues": "",
    "after": later(", in response"),
    "moves-first": later(", before any attack"),
    "snap-first": later(", before the move"),
    "together": later(", at the same time"),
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
    title = bold(f"{event.unit}: {event.command}" if event.unit else event.command) + mark
    details = [tr("at {target}", target=event.target)] if event.target else []
    if event.distance is not None:
        details.append(narration.how_far(event.command, event.distance))
    if event.to:
        fires_there = event.target and not is_charge(event.command)
        details.append(
            tr("from {square}", square=square(event.to)) if fires_there else tr("to {square}", square=square(event.to))
        )
    declaration = f"{title} {', '.join(details)}".strip()
    return f"{declaration}. {_why_short(event, attacking=bool(event.target))}".strip()


def _why_short(event: events.Moved | events.CommandDeclared, attacking: bool) -> str:
    """Nobody needs telling that a unit closing in to attack went as far as it could."""
    return "" if attacking and event.limit == "reach" else narration.why_short(event)


def _asides(event: events.CommandDeclared) -> list[str]:
    """What a declaration says that its resolution does not."""
    notes = []
    if own := [words for words in (event.remark, event.named_weapon) if words]:
        notes.append(f"{event.unit}: {', '.join(own)}.")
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
    discards = [f"{player(each.seat)}: {bold(each.command)}." for each in declared if each.unit is None]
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
            lines.append(f"{number}{event.unit} {bold(command)}{_reason(event, marks)}.")
            in_step = True
        elif isinstance(event, events.Restricted):
            spent.append(event)
        elif isinstance(event, events.Moved) and event.unit in fighting_on and not length(event):
            continue
        elif isinstance(event, events.Initiative):
            if event.unit in with_criticals:
                lines.append(
                    tr(
                        "{unit} had the initiative{once}: its criticals land first.",
                        unit=event.unit,
                        once=marks.once("initiative"),
                    )
                )
        elif (words := _briefly(event, marks, fired)) and in_step:
            lines[-1] += f" {words}"
        elif words:
            lines.append(words)
        if isinstance(event, _IN_NO_HEADLINE):
            newsworthy.add(len(lines) - 1)
    lines += [_spent(spent, marks)] if spent else []
    return [detail(line) if under_headline and place not in newsworthy else line for place, line in enumerate(lines)]


def _spent(spent: list[events.Restricted], marks: _Marks) -> str:
    each_unit = [f"{listing(each.restrictions)} ({each.unit})" for each in spent]
    if len(spent) > 1 and all(house(each.rule) for each in spent):
        mark = max(marks.of(each.rule) for each in spent)
        return tr("Spent{mark}: {each_unit}.", mark=mark, each_unit=", ".join(each_unit))
    marked = [words + marks.of(each.rule) for words, each in zip(each_unit, spent, strict=True)]
    return tr("Spent: {marked}.", marked=", ".join(marked))


def _reason(step: events.Resolving, marks: _Marks) -> str:
    if step.why == "exception" and step.rule not in ("vs.time.x-defend", "vs.time.x-covering", "vs.time.x-intervene"):
        return tr(", ahead of the original{of}", of=marks.of(step.rule))
    return _WHY[step.why]


def _briefly(event: Event, marks: _Marks, fired: set[str]) -> str:
    match event:
        case events.Moved() if length(event):
            moves = tr(
                "Goes {inches}{of} to {square}.",
                inches=inches(length(event)),
                of=marks.of(event.rule),
                square=square(event.end),
            )
            return f"{moves} {_why_short(event, attacking=event.unit in fired)}".strip()
        case events.Moved():
            return f"Stays put. {narration.why_short(event)}".strip()
        case events.Guarded():
            cover = tr(" (cover +{cover})", cover=event.cover) if event.cover else ""
            return tr(
                "Resolve {before} → {after}{cover}, no criticals.", before=event.before, after=event.after, cover=cover
            )
        case events.Failed():
            return tr("**Fails**{of}: {reason}", of=marks.of(event.rule), reason=obstacles.reason(event.obstacle))
        case events.Locked(needs=needs):
            shown = _dice(event.dice, lambda die: passes_test(die, needs))
            return tr(
                "Target Lock, {value}{of}: {shown}.",
                value=tr("1 only") if needs == 1 else tr("{needs} or less", needs=needs),
                of=marks.of(event.rule),
                shown=shown,
            )
        case events.DamageRolled(needs=needs):
            named = odds.modifiers(event.resolve) if event.resolve else ""
            shown = _dice(event.dice, lambda die: die >= needs)
            return tr(
                "Damage, {needs}+{value}{of}: {shown}.",
                needs=needs,
                value=f" ({named})" if named else "",
                of=marks.of(event.rule),
                shown=shown,
            )
        case events.Grievous():
            return tr(
                "Force {force} on Resolve {resolve}{of}: {damage} damage.",
                force=event.force,
                resolve=event.resolve,
                of=marks.of(event.rule),
                damage=event.damage,
            )
        case events.Damaged():
            return _casualties(event, marks)
    return marks.line(event)


def _dice(dice: list[int], succeeds: Callable[[int], bool]) -> str:
    if len(dice) > _MOST_DICE or not dice:
        return trn("{sum} of {n} die", "{sum} of {n} dice", len(dice), sum=sum(map(succeeds, dice)))
    return faces(dice, succeeds)


def _casualties(event: events.Damaged, marks: _Marks) -> str:
    lead = tr("Critical{once}: ", once=marks.once("critical")) if event.critical else ""
    if not event.models:
        return lead + bold(tr("{unit} destroyed.", unit=event.unit))
    if not event.lost:
        return tr("{lead}{amount} damage{wounded}.", lead=lead, amount=event.amount, wounded=narration.wounded(event))
    return tr(
        "{lead}**{lost} down**, {models} left{wounded}.",
        lead=lead,
        lost=event.lost,
        models=event.models,
        wounded=narration.wounded(event),
    )
