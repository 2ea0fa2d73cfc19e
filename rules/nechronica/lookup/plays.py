"""The few moves that settle each of the scenes."""

from collections.abc import Callable

from engine.common.answers import Choice
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER, Stage
from rules.nechronica.model import events
from rules.nechronica.model.terms import NECROMANCER, REROLL, WAIT

Staging = Callable[..., Stage]
"""`Stage`, with its ruleset and settings given."""
_ASSASSIN_BLADE = "Assassin Blade"  # not shown
_BONE_SPEAR = "Bone Spear"  # not shown
_DISTORTED_POWER = "Distorted Power"  # not shown
_GOD_OF_DEATH = "God of Death"  # not shown
_MACHINE_GUN = "Machine Gun"  # not shown
_MEAT_SHIELD = "Meat Shield"  # not shown
_METAL_CASE = "Metal Case"  # not shown
_REMAIN_DEAD = "Remain Dead"  # not shown
_ROCKET_PACK = "Rocket Pack"  # not shown
_ONE_ARM = {"broken": ["Forearm", "Shoulder"]}


def pawns_declare_first(staging: Staging) -> bool:
    return list(staging([PAWN, DOLL]).game.waiting) == [NECROMANCER]


def dolls_resolve_first(staging: Staging) -> bool:
    return staging([PAWN, DOLL]).use(PAWN, "Spine").use(DOLL, "Spine").until().order()[0][0] == DOLL


def last_rapid_first(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Spine").use(DOLL, "Concentration").use(PAWN, "Concentration")
    return stage.until().order()[0][0] == PAWN


def rapid_at_once(staging: Staging) -> bool:
    return bool(staging([DOLL]).use(DOLL, "Spine").use(DOLL, "Concentration").order())


def checks_at_once(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Axe", PAWN).until("check")
    return bool(stage.use(DOLL, "Forearm").told(events.Rolled)[-1].bonuses)


def damage_at_once(staging: Staging) -> bool:
    stage = staging([PAWN]).use(PAWN, "Axe", DOLL).until("damage").use(DOLL, _METAL_CASE)
    return (DOLL, _METAL_CASE) in stage.order()


def rapid_disarms(staging: Staging) -> bool:
    stage = staging([PAWN], [_ASSASSIN_BLADE], Pawn=_ONE_ARM).use(PAWN, "Fist", DOLL)
    return not stage.use(DOLL, _ASSASSIN_BLADE, PAWN).until().hurt(DOLL)


def effect_gets_through(staging: Staging, guard: str) -> bool:
    stage = staging([PAWN], ["Shotgun", guard]).use(PAWN, "Shotgun", DOLL).until("damage").use(DOLL, guard)
    return len(stage.until().told(events.Broke)) > 1


def meat_shield_stops_damage(staging: Staging) -> bool:
    stage = staging([PAWN], ["Shotgun", _MEAT_SHIELD]).use(PAWN, "Shotgun", DOLL).until("damage")
    return not stage.use(DOLL, _MEAT_SHIELD).until().hurt(DOLL)


def dodged(staging: Staging) -> Stage:
    return staging([PAWN], ["Hopper"]).use(PAWN, "Axe", DOLL).use(DOLL, "Hopper", to="Elysium").until()


def aims_ahead(staging: Staging) -> bool:
    stage = staging([PAWN, DOLL], Pawn={"area": "Hades"}).use(PAWN, "Bone", to="Limbo")
    return not stage.refusal(DOLL, "Axe", PAWN)


def hits_allies(staging: Staging) -> bool:
    return staging([DOLL], ["Dynamite"]).use(DOLL, "Dynamite", "Limbo").until().hurt(SISTER)


def guards(staging: Staging, attack: str, target: str, unit: str, guard: str) -> bool:
    stage = staging([PAWN], [attack, guard]).use(PAWN, attack, target).until("damage")
    return not stage.refusal(unit, guard)


def rerolls(staging: Staging, roller: str, unit: str, **changes: dict[str, bool]) -> bool:
    stage = staging([roller], **changes).use(roller, "Axe", DOLL if roller == PAWN else PAWN)
    return not stage.until("check").refusal(unit, REROLL)


def rerolls_twice(staging: Staging) -> bool:
    return not staging([DOLL]).use(DOLL, "Axe", PAWN).until("check").use(DOLL, REROLL).refusal(DOLL, REROLL)


def reroll_keeps(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Axe", PAWN).until("check").use(DOLL, "Forearm").use(DOLL, REROLL)
    return bool(stage.told(events.Rolled)[-1].bonuses)


def supports_herself(staging: Staging) -> bool:
    return not staging([DOLL]).use(DOLL, "Axe", PAWN).until("check").refusal(DOLL, "Forearm", DOLL)


def overspends(staging: Staging) -> bool:
    return not staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0}).refusal(DOLL, "Axe", PAWN)


def debt_carries(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": -2}, Sister={"ap": 1}, Pawn={"ap": 0}).use(SISTER, WAIT).until_due(SISTER)
    return stage.battle.units[DOLL].ap < stage.battle.units[SISTER].ap


def spills(staging: Staging) -> bool:
    stage = staging([DOLL], Pawn=_ONE_ARM).use(DOLL, "Axe", PAWN).until()
    return any(event.location != "Arms" for event in stage.told(events.Broke))


def horror_rolls(staging: Staging) -> bool:
    stage = staging([DOLL], ["Katana"], Pawn={"kind": "horror", "parts": ["Entrails"] * 6})
    return any(event.kind == "dismemberment" for event in stage.use(DOLL, "Katana", PAWN).until().told(events.Rolled))


def reuses_repaired(staging: Staging) -> bool:
    stage = staging([DOLL], [_REMAIN_DEAD], Doll={"broken": ["Forearm"], "spent": ["Forearm"]})
    return not stage.use(DOLL, "Axe", PAWN).use(DOLL, _REMAIN_DEAD).until("check").refusal(DOLL, "Forearm")


def repairs_treasure(staging: Staging) -> bool:
    lost = {"parts": [{"name": "Treasure", "location": "Legs"}], "broken": ["Treasure"]}
    return not staging([DOLL], [_REMAIN_DEAD], Doll=lost).use(DOLL, "Axe", PAWN).refusal(DOLL, _REMAIN_DEAD)


def auto_works(staging: Staging) -> bool:
    """In the middle of her attack, which has left her below 0 AP."""
    stage = staging([], [_GOD_OF_DEATH], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0})
    return not stage.use(DOLL, "Axe", PAWN).until("check").refusal(DOLL, _GOD_OF_DEATH)


def chain_retargets(staging: Staging) -> bool:
    stage = staging([PAWN], [_BONE_SPEAR]).use(PAWN, _BONE_SPEAR, DOLL)
    while stage.same_count and not stage.offers(SISTER):
        stage.advance()
    return stage.same_count


def chain_has_check_timing(staging: Staging) -> bool:
    return _follow_up(staging([PAWN], [_BONE_SPEAR]).use(PAWN, _BONE_SPEAR, DOLL)).prompt == "check"


def _follow_up(stage: Stage) -> Stage:
    """Go on until the pawn has rolled its Chain attack."""
    while stage.same_count and sum(event.first for event in stage.told(events.Rolled)) < 2:
        if stage.offers(SISTER):
            stage.answer(NECROMANCER, Choice(option=SISTER))
        else:
            stage.advance()
    return stage


def rapid_destroys(staging: Staging) -> bool:
    frail = {"kind": "horror", "skills": [], "parts": ["Jaw"]}
    stage = staging([PAWN], [_ASSASSIN_BLADE], Pawn=frail, Sister={"ap": 0}).use(PAWN, "Jaw", DOLL)
    return not stage.use(DOLL, _ASSASSIN_BLADE, PAWN).until().hurt(DOLL)


def hindered(staging: Staging, face: int, support: str | None = None) -> int:
    stage = staging([PAWN], face=face).use(PAWN, "Axe", DOLL).until("check")
    if support:
        stage.use(PAWN, support)
    rolled = stage.use(DOLL, "Foot").told(events.Rolled)[-1]
    return int(max(rolled.dice) + sum(bonus.by for bonus in rolled.bonuses))


def spirit_crit_adds(staging: Staging) -> bool:
    def madness(support: bool) -> int:
        stage = staging([PAWN], ["Moan"], 10).use(PAWN, "Moan", DOLL).until("check")
        if support:
            stage.use(PAWN, "Forearm")
        return sum(fetter.madness for fetter in stage.until().battle.units[DOLL].fetters)

    return madness(True) > madness(False)


def dependents_stack(staging: Staging) -> bool:
    mad = [{"toward": toward, "type": "Dependent", "madness": 4} for toward in (SISTER, "Treasure")]
    one, two = (staging([DOLL], Doll={"fetters": mad[:n]}).max_ap(DOLL) for n in (1, 2))
    return two < one


def defends_a_cost(staging: Staging) -> bool:
    stage = staging([DOLL], [_DISTORTED_POWER]).use(DOLL, _DISTORTED_POWER, PAWN).until("damage")
    return not stage.refusal(PAWN, _METAL_CASE)


def open_check(staging: Staging, kind: str) -> Stage | None:
    """The Doll has just rolled a check of this kind."""
    if kind in ("madness", "action"):
        return staging([DOLL], face=3).correct(f"{kind}-check", DOLL)
    if kind == "dismemberment":
        stage = staging([PAWN], ["Katana"]).use(PAWN, "Katana", DOLL)
    elif kind == "escape":
        edge = {"area": staging([DOLL]).battle.settings.escape_from}
        stage = staging([DOLL], Doll=edge, Sister=edge, Pawn=edge).use(DOLL, "Bone", to="escape")
    else:
        stage = staging([DOLL], ["Maiden"]).use(DOLL, "Maiden", SISTER)
    while stage.same_count and not any(event.kind == kind for event in stage.told(events.Rolled)):
        stage.advance()
    return stage if stage.told(events.Rolled) else None


def acts_again_if_free(staging: Staging) -> bool:
    return not staging([DOLL], [_ROCKET_PACK]).use(DOLL, _ROCKET_PACK, to="Eden").refusal(DOLL, "Spine")


def _struck_first(staging: Staging, **pawn: object) -> bool:
    """Whether the pawn's Fist still lands, after the Doll's Axe has resolved ahead of it."""
    return staging([PAWN, DOLL], Pawn=pawn).use(PAWN, "Fist", DOLL).use(DOLL, "Axe", PAWN).until().hurt(DOLL)


def dying_blow(staging: Staging) -> bool:
    return _struck_first(staging, kind="horror", skills=[], parts=["Fist"])


def broken_this_count(staging: Staging) -> bool:
    return _struck_first(staging)


def chains(staging: Staging, face: int) -> bool:
    """Any damage is Defended away."""
    stage = staging([PAWN], [_BONE_SPEAR], face).use(PAWN, _BONE_SPEAR, DOLL)
    while stage.same_count and not stage.offers(SISTER):
        if stage.prompt != "damage" or stage.refusal(DOLL, _METAL_CASE):
            stage.advance()
    return stage.same_count


def support_reaches_chain(staging: Staging) -> bool:
    stage = staging([PAWN], [_BONE_SPEAR], 8).use(PAWN, _BONE_SPEAR, DOLL).until("check").use(PAWN, "Forearm")
    return bool(_follow_up(stage).told(events.Rolled)[-1].bonuses)


def defends_any_location(staging: Staging) -> bool:
    """A 9 hits the Arms."""
    stage = staging([PAWN], Doll={"parts": [{"name": "Scales", "location": "Torso"}]}).use(PAWN, "Jaw", DOLL)
    return not stage.until("damage").use(DOLL, "Scales").until().hurt(DOLL)


def spines_add_up(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Spine").until().until_due(DOLL).use(DOLL, "Spine").until_due(DOLL)
    return bool(stage.use(DOLL, "Fist", PAWN).told(events.Declared)[-1].cost == 0)


def acts_on_count_zero(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, WAIT).until_due(DOLL)
    return stage.battle.round == 1


def two_rapids_on_one_action(staging: Staging) -> bool:
    return not staging([PAWN]).use(PAWN, "Spine").use(DOLL, "Concentration").refusal(SISTER, "Concentration")


def hinders_a_sister(staging: Staging) -> bool:
    return not staging([SISTER]).use(SISTER, "Axe", PAWN).until("check").refusal(DOLL, "Foot", SISTER)


def area_doubles(staging: Staging, kind: str) -> bool:
    """A Machine Gun deals 1 damage."""
    body: dict[str, object] = {"members": 9} if kind == "legion" else {"parts": ["Entrails"] * 6}
    stage = staging([DOLL], [_MACHINE_GUN], Pawn=body | {"kind": kind, "area": "Hades"})
    stage.use(DOLL, _MACHINE_GUN, "Hades").until()
    return bool(sum(event.count for event in stage.told(events.Broke)) > 1)


def _losses(staging: Staging, weapon: str, target: str, kind: str) -> int:
    body: dict[str, object] = {"members": 30} if kind == "legion" else {"parts": ["Entrails"] * 20}
    stage = staging([DOLL], [weapon], Pawn=body | {"kind": kind}).use(DOLL, weapon, target).until()
    return sum(event.count for event in stage.told(events.Broke) if event.unit == PAWN)


def doublings_multiply(staging: Staging) -> bool:
    """Dynamite is Explosive and Area, and only the first of them doubles against a Horror."""
    return _losses(staging, "Dynamite", "Limbo", "legion") == 2 * _losses(staging, "Dynamite", "Limbo", "horror")


def dismember_doubles(staging: Staging) -> bool:
    """A Katana deals 1 damage."""
    return all(_losses(staging, "Katana", PAWN, kind) == 2 for kind in ("horror", "legion"))


def stops_escape(staging: Staging) -> bool:
    edge = {"area": staging([DOLL]).battle.settings.escape_from}
    stage = staging([DOLL], ["Tentacles"], Doll=edge, Sister=edge, Pawn=edge).use(DOLL, "Bone", to="escape")
    return not stage.use(PAWN, "Tentacles", DOLL).until().told(events.Rolled)


def redeclares(staging: Staging) -> bool:
    stage = staging([PAWN], ["Hopper"]).use(PAWN, "Axe", DOLL).use(DOLL, "Hopper", to="Elysium")
    return not stage.refusal(PAWN, "Axe", SISTER)


def extra_damage(staging: Staging, supported: bool) -> bool:
    """A Jaw deals 1 damage."""
    stage = staging([DOLL], face=10).use(DOLL, "Jaw", PAWN).until("check")
    if supported:
        stage.use(DOLL, "Forearm")
    return bool(sum(event.count for event in stage.until().told(events.Broke)) > 1)


def refreshes(staging: Staging) -> bool:
    stage = staging([], Doll={"ap": 1, "spent": ["Forearm"]}, Sister={"ap": 0}, Pawn={"ap": 0}).use(DOLL, WAIT)
    return not any(part.spent for part in stage.until_due(DOLL).battle.units[DOLL].parts)


def keeps_old_die(staging: Staging) -> bool:
    stage = staging([DOLL]).use(DOLL, "Axe", PAWN).until("check")
    stage.face = 3
    return stage.use(DOLL, REROLL).until().hurt(PAWN)
