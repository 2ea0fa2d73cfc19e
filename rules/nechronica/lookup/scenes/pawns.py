"""Legions, Horrors and Savants."""

from engine.common.language import later
from rules.nechronica.lookup.question import Question, has, place
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, PAWN, Staging
from rules.nechronica.model import events


def horror_rolls(staging: Staging) -> bool:
    stage = staging([DOLL], ["Katana"], Pawn={"kind": "horror", "parts": ["Entrails"] * 6})
    return any(event.kind == "dismemberment" for event in stage.use(DOLL, "Katana", PAWN).until().told(events.Rolled))


def savant_rolls(staging: Staging) -> bool:
    return staging([DOLL], ["Katana"]).use(DOLL, "Katana", PAWN).until().rolls("dismemberment") > 0


def area_doubles(staging: Staging, kind: str) -> bool:  # not shown
    """A Machine Gun deals 1 damage."""
    body: dict[str, object] = {"members": 9} if kind == "legion" else {"parts": ["Entrails"] * 6}
    stage = staging([DOLL], ["Machine Gun"], Pawn=body | {"kind": kind, "area": "Hades"})
    stage.use(DOLL, "Machine Gun", "Hades").until()
    return bool(sum(event.count for event in stage.told(events.Broke)) > 1)


def _losses(staging: Staging, weapon: str, target: str, kind: str) -> int:
    body: dict[str, object] = {"members": 30} if kind == "legion" else {"parts": ["Entrails"] * 20}
    stage = staging([DOLL], [weapon], Pawn=body | {"kind": kind}, Sister={"area": "Eden"}).use(DOLL, weapon, target)
    while stage.same_count and not stage.hurt(PAWN):
        stage.advance()
    return sum(event.count for event in stage.told(events.Broke) if event.unit == PAWN)


def doublings_multiply(staging: Staging) -> bool:
    """Dynamite is Explosive and Area, and only the first of them doubles against a Horror."""
    return _losses(staging, "Dynamite", "Limbo", "legion") == 2 * _losses(staging, "Dynamite", "Limbo", "horror")


def dismember_doubles(staging: Staging) -> bool:
    """A Katana deals 1 damage."""
    return all(_losses(staging, "Katana", PAWN, kind) == 2 for kind in ("horror", "legion"))


def defends_before_doubling(staging: Staging) -> bool:  # not shown
    """A Katana's 1 damage would be gone before it could be doubled."""
    stage = staging([DOLL], ["Katana"], Pawn={"kind": "horror", "parts": ["Entrails"] * 6})
    return not stage.use(DOLL, "Katana", PAWN).then(PAWN, "Metal Case").until().hurt(PAWN)


def legion_attacks_each(staging: Staging) -> bool:
    return staging([PAWN], Pawn={"kind": "legion", "members": 5}).use(PAWN, "Axe", DOLL).until().rolls("attack") > 1


def _defend_comes_first(question: Question) -> bool:
    return (place(question.asked, "@defend") or 0) < (place(question.asked, "double") or 0)


def _pawn_is_the_victim(question: Question) -> bool:
    """Not so in “does a Legion's Area attack do double”, or “do I roll for Dismember when a Horror hits”."""
    attacks = question.has_in_a_row("horror|legion|savant", "hit|@attack|area")
    return not (attacks or question.has_in_a_row("me", "#dismemberment") or has(question.asked[-1:], "me", "we"))


SCENES = (  # not shown
    Scene(
        "does ?@defend ?double ?before|first",
        later("Is Defend taken off before the damage is doubled?"),
        defends_before_doubling,
        later("The damage is doubled first, and Defend comes off afterwards."),
        "nc.enemy.multiply",
        may="reduce effect",
        only_if=_defend_comes_first,
    ),
    Scene(
        "does ?@defend ?double ?before|first, does ?@defend after double -?double",
        later("Is Defend taken off after the damage is doubled?"),
        lambda staging: not defends_before_doubling(staging),
        later("The damage is doubled first, and Defend comes off afterwards."),
        "nc.enemy.multiply",
        may="reduce effect",
    ),
    Scene(
        "area explosive|dismember legion ?stack|twice",
        later("Do Area and another doubling both count against a Legion?"),
        doublings_multiply,
        later("Each doubling applies on top of the last."),
        "nc.enemy.multiply",
        may="double stack",
        only_if=_pawn_is_the_victim,
    ),
    Scene(
        "area ?double horror -explosive -dismember",
        later("Does Area double the damage to a Horror?"),
        lambda staging: area_doubles(staging, "horror"),
        later("Only Dismember and Explosive double a Horror's damage."),
        "nc.enemy.horror",
        only_if=_pawn_is_the_victim,
    ),
    Scene(
        "area ?double legion",
        later("Does Area double the damage to a Legion?"),
        lambda staging: area_doubles(staging, "legion"),
        later("Dismember, Explosive and Area each double a Legion's damage."),
        "nc.enemy.legion",
        only_if=_pawn_is_the_victim,
    ),
    Scene(
        "explosive|dismember ?double horror|legion",
        later("Do Dismember and Explosive double the damage to a Horror or a Legion?"),
        dismember_doubles,
        later("Neither has locations, so it takes double damage instead."),
        "nc.enemy.multiply",
        only_if=_pawn_is_the_victim,
    ),
    Scene(
        "explosive|dismember|area ?double savant",
        later("Do added effects double the damage to a Savant?"),
        lambda staging: _losses(staging, "Katana", PAWN, "savant") > 1,
        later("A Savant takes damage just as a Doll does."),
        "nc.enemy.savant",
        only_if=_pawn_is_the_victim,
    ),
    Scene(
        "horror|legion ?#dismemberment, horror|legion dismember effect ?roll",
        later("Does a Horror or a Legion roll a dismemberment check?"),
        horror_rolls,
        later("It takes double damage instead."),
        "nc.fx.dismember",
        may="must",
        only_if=_pawn_is_the_victim,
    ),
    Scene(
        "savant ?dismember",
        later("Does a Savant roll a dismemberment check?"),
        savant_rolls,
        later("A Savant takes damage just as a Doll does."),
        "nc.enemy.savant",
        may="must",
    ),
    Scene(
        "legion ?@attack|different ?different -?aim -?retarget -chain -?me -?we",
        later("Does each member of a Legion attack?"),
        legion_attacks_each,
        later("A Legion is one combatant, and attacks once."),
        "nc.enemy.legion-one-unit",
        only_if=lambda question: question.asks("does"),
    ),
)
