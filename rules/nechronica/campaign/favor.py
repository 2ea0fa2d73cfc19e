"""What Favor buys besides repairs: changes to her fetters, new skills and new parts."""

from engine.common.answers import Suggestion
from engine.common.language import later
from engine.common.names import MAX_NAME, find
from engine.common.refusal import Refusal
from rules.nechronica.campaign import repairs
from rules.nechronica.campaign.conversation import fetter_toward
from rules.nechronica.campaign.deeds import FAVOR, DeedKind, Doing
from rules.nechronica.campaign.mending import refuse_if_fallen
from rules.nechronica.mechanics import parts_and_fetters
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.campaign_events import FetterDropped, Gained
from rules.nechronica.model.events import FetterRolled, tell
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import MAX_PARTS
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import TREASURE
from rules.nechronica.model.words import shown_class, tr, unknown
from rules.nechronica.timing.effects import madness_effects
from rules.nechronica.views import campaign as words

_RETYPE, _DROP, _NEW_FETTER, _CALM, _OWN_SKILL, _REINFORCEMENT, _OTHER_SKILL = 1, 2, 2, 4, 10, 10, 20
_MOST_FETTERS, _MOST_REINFORCEMENTS = 6, 9
_REINFORCEMENTS = ("armament", "mutation", "enhancement")


def _calm(doing: Doing) -> None:
    doll = doing.doll
    refuse_if_fallen(doing.play.state, doll)
    fetter = fetter_toward(doll, doing.value)
    if not fetter.madness:
        raise Refusal(tr("{doll} has no madness toward {toward}.", doll=doll.name, toward=fetter.toward))
    if fetter not in parts_and_fetters.soothable(doll):
        raise Refusal(words.at_limit(doll), "nc.ruling.favor-and-the-limit")
    doing.pay(_CALM)
    madness_effects.shift(doing.play, doll, fetter, -1, FAVOR)


_CATEGORIES = {"armament": later("Armament"), "mutation": later("Mutation"), "enhancement": later("Enhancement")}


def _strained(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return [words.fetter(fetter) for fetter in parts_and_fetters.soothable(doll)]


def _retype(doing: Doing) -> None:
    fetter, new = fetter_toward(doing.doll, doing.value), _fetter_type(doing.to)
    if fetter.toward == TREASURE:
        raise Refusal(tr("The fetter toward her Treasure is always Dependent."), FAVOR)
    if fetter.type == new:
        raise Refusal(tr("It is {new} already.", new=new))
    doing.pay(_RETYPE)
    fetter.type = new
    tell(doing.play, FetterRolled(unit=doing.doll.name, toward=fetter.toward, type=new, new=False, rule=FAVOR))


def _toward_people(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return [words.fetter(fetter) for fetter in doll.fetters if fetter.toward != TREASURE]


def _fetter_type(typed: str) -> str:
    if entry := catalogue.find_fetter(typed):
        return entry.name
    raise unknown(typed, catalogue.fetters(), tr("type of fetter"))


def _fetter_types(doll: Combatant, toward: str) -> list[Suggestion]:
    return [Suggestion(entry.name, tr(entry.text)) for entry in catalogue.fetters().values()]


def _drop_fetter(doing: Doing) -> None:
    fetter = fetter_toward(doing.doll, doing.value)
    if not _droppable(doing.play.state, fetter):
        raise Refusal(tr("A fetter toward a sister or her Treasure cannot be dropped."), FAVOR)
    doing.pay(_DROP)
    doing.doll.fetters.remove(fetter)
    tell(doing.play, FetterDropped(unit=doing.doll.name, toward=fetter.toward, rule=FAVOR))


def _droppable(battle: Battle, fetter: Fetter) -> bool:
    return fetter.toward not in [TREASURE, *(doll.name for doll in battle.dolls())]


def _toward_others(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return [words.fetter(fetter) for fetter in doll.fetters if _droppable(battle, fetter)]


def _new_fetter(doing: Doing) -> None:
    doll, new = doing.doll, _fetter_type(doing.to)
    toward = find(doing.value, [each.name for each in doing.play.state.dolls()], other_names) or doing.value
    if len(toward) > MAX_NAME:
        raise Refusal(tr("A name can have at most {max_name} characters.", max_name=MAX_NAME))
    if toward == doll.name or find(toward, [fetter.toward for fetter in doll.fetters]):
        raise Refusal(
            tr(
                "{doll} cannot take a new fetter toward {toward}. It must be somebody new to her.",
                doll=doll.name,
                toward=toward,
            )
        )
    if len(doll.fetters) >= _MOST_FETTERS:
        raise Refusal(
            tr(
                "{doll} has {fetters} fetters, and {most_fetters} is the most.",
                doll=doll.name,
                fetters=len(doll.fetters),
                most_fetters=_MOST_FETTERS,
            ),
            FAVOR,
        )
    doing.pay(_NEW_FETTER)
    doll.fetters.append(Fetter(toward=toward, type=new, madness=3))
    tell(doing.play, FetterRolled(unit=doll.name, toward=toward, type=new, new=True, rule=FAVOR))


def _skill_price(doll: Combatant, skill: Maneuver) -> int | None:
    """If her sheet names no classes, her skills show them. A doubled class then shows as the only one."""
    classes = doll.classes
    if not classes:
        known = [part.maneuver for part in doll.parts if part.skill and part.maneuver.group]
        positions = {each.group for each in known if each.category == "position"}
        own = {each.group for each in known if each.category == "class"}
        classes = [*positions, *own, *(own if len(own) == 1 else [])]
    if skill.special:
        return _OWN_SKILL if classes.count(skill.group) > 1 else None
    return _OWN_SKILL if skill.group in classes else _OTHER_SKILL


def _learn(doing: Doing) -> None:
    skill = _new_entry(doing, ("position", "class"), tr("skill"))
    price = _skill_price(doing.doll, skill)
    if price is None:
        raise Refusal(
            tr(
                "{skill} is only for a Doll who has {group} as both of her classes.",
                skill=skill.name,
                group=shown_class(skill.group or ""),
            ),
            FAVOR,
        )
    doing.pay(price)
    _gain(doing, Part(name=skill.name, skill=True))


def _skills(battle: Battle, doll: Combatant) -> list[Suggestion]:
    skills = [each for each in repairs.lacking(doll) if each.category in ("position", "class")]
    priced = [(price, skill) for skill in skills if (price := _skill_price(doll, skill)) and price <= doll.favor]
    return [words.entry(skill, words.price(price)) for price, skill in sorted(priced, key=lambda each: each[0])]


def _reinforce(doing: Doing) -> None:
    new = _new_entry(doing, _REINFORCEMENTS, tr("Armament, Mutation or Enhancement"))
    if sum(part.maneuver.category == new.category for part in doing.doll.parts) >= _MOST_REINFORCEMENTS:
        raise Refusal(
            tr(
                "{doll}'s {category} is at {most_reinforcements}, the most.",
                doll=doing.doll.name,
                category=tr(_CATEGORIES[new.category]),
                most_reinforcements=_MOST_REINFORCEMENTS,
            ),
            FAVOR,
        )
    doing.pay(_REINFORCEMENT)
    _gain(doing, Part(name=new.name, location=new.location or "Torso"))


def _reinforcements(battle: Battle, doll: Combatant) -> list[Suggestion]:
    lacking = [each for each in repairs.lacking(doll) if each.category in _REINFORCEMENTS]
    return [words.entry(each) for each in sorted(lacking, key=lambda each: each.tier)]


def _new_entry(doing: Doing, categories: tuple[str, ...], noun: str) -> Maneuver:
    entry = catalogue.find_maneuver(doing.value)
    if entry is None or entry.category not in categories:
        known = [each.name for each in catalogue.maneuvers().values() if each.category in categories]
        raise unknown(doing.value, known, noun)
    if entry not in repairs.lacking(doing.doll):
        raise Refusal(tr("{doll} has {entry} already.", doll=doing.doll.name, entry=entry.name))
    return entry


def _gain(doing: Doing, part: Part) -> None:
    if sum(each.skill == part.skill for each in doing.doll.parts) >= MAX_PARTS:
        raise Refusal(tr("A Doll can have at most {max_parts} parts, and as many skills.", max_parts=MAX_PARTS))
    doing.doll.refit([*doing.doll.parts, part])
    tell(doing.play, Gained(unit=doing.doll.name, name=part.name, rule=FAVOR))


DEEDS = {
    "calm": DeedKind(_calm, _strained, price=_CALM),
    "change-fetter": DeedKind(_retype, _toward_people, _fetter_types, price=_RETYPE),
    "drop-fetter": DeedKind(_drop_fetter, _toward_others, price=_DROP),
    "new-fetter": DeedKind(_new_fetter, None, _fetter_types, price=_NEW_FETTER, needs_consent=True),
    "learn": DeedKind(_learn, _skills, price=_OWN_SKILL),
    # Which tier the new point earns is character building, so the Necromancer is asked.
    "reinforce": DeedKind(_reinforce, _reinforcements, price=_REINFORCEMENT, needs_consent=True),
}
