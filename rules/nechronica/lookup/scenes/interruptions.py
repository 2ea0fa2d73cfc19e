"""What becomes of a maneuver when something else resolves ahead of it."""

from engine.common.language import later
from rules.nechronica.lookup.question import Question, has, place, side
from rules.nechronica.lookup.scenes.scene import Scene
from rules.nechronica.lookup.stage import DOLL, ONE_ARM, PAWN, SISTER, Stage, Staging
from rules.nechronica.model import events


def dodged(staging: Staging) -> Stage:
    return staging([PAWN], ["Hopper"]).use(PAWN, "Axe", DOLL).use(DOLL, "Hopper", to="Elysium").until()


def rapid_disarms(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Assassin Blade"], Pawn=ONE_ARM).use(PAWN, "Fist", DOLL)
    return not stage.use(DOLL, "Assassin Blade", PAWN).until().hurt(DOLL)


def rapid_destroys(staging: Staging) -> bool:  # not shown
    frail = {"kind": "horror", "skills": [], "parts": ["Jaw"]}
    stage = staging([PAWN], ["Assassin Blade"], Pawn=frail, Sister={"ap": 0}).use(PAWN, "Jaw", DOLL)
    return not stage.use(DOLL, "Assassin Blade", PAWN).until().hurt(DOLL)


def _struck_first(staging: Staging, **pawn: object) -> bool:
    """Whether the pawn's Fist still lands, after the Doll's Axe has resolved ahead of it."""
    return staging([PAWN, DOLL], Pawn=pawn).use(PAWN, "Fist", DOLL).use(DOLL, "Axe", PAWN).until().hurt(DOLL)


def dying_blow(staging: Staging) -> bool:
    return _struck_first(staging, kind="horror", skills=[], parts=["Fist"])


def broken_this_count(staging: Staging) -> bool:
    return _struck_first(staging)


def aims_ahead(staging: Staging) -> bool:
    stage = staging([PAWN, DOLL], Pawn={"area": "Hades"}).use(PAWN, "Bone", to="Limbo")
    return not stage.refusal(DOLL, "Axe", PAWN)


def redeclares(staging: Staging) -> bool:
    stage = staging([PAWN], ["Hopper"]).use(PAWN, "Axe", DOLL).use(DOLL, "Hopper", to="Elysium")
    return not stage.refusal(PAWN, "Axe", SISTER)


def outlives_its_target(staging: Staging) -> bool:
    """The Sister's Axe destroys the pawn at which the Doll has aimed."""
    stage = staging([DOLL, SISTER], Pawn={"kind": "horror", "skills": [], "parts": ["Jaw"]})
    stage.use(DOLL, "Axe", PAWN).use(SISTER, "Axe", PAWN).until()
    return any(event.unit == DOLL for event in stage.told(events.Rolled))


def refunded_if_cancelled(staging: Staging) -> bool:
    stage = staging([DOLL], ["Anticipate"]).use(DOLL, "Spine").use(DOLL, "Concentration").use(PAWN, "Anticipate")
    return stage.until().paid(DOLL) == 1


def reused_if_cancelled(staging: Staging) -> bool:
    stage = staging([PAWN], ["Anticipate"]).use(PAWN, "Spine").use(DOLL, "Concentration").use(PAWN, "Anticipate")
    return not any(part.spent for part in stage.until().battle.units[DOLL].parts)


def _is_a_rapid_that_is_dodged(question: Question) -> bool:
    """One Rapid may be the Move, so the attack has to be another."""
    rapids = [word for word in question.words if "@rapid" in word]
    return question.asks("@rapid-attack") or (len(rapids) > 1 and not all("@move" in word for word in rapids))


def _victim(question: Question) -> str | None:
    """Whose side is destroyed: the one named after “kills”, or else the last one named before it."""
    words = question.words
    at = place(words, "kill", "dies") or 0
    after = [word for word in words[at + 1 :] if "single" not in word][:1] if "kill" in words[at] else ()
    return "target" if has(words[max(at - 1, 0) : at + 2], "aim") else side(after) or side(reversed(words[:at]))


def _owner(question: Question) -> str | None:
    """Whose maneuver is asked about, if it says."""
    at = place(question.asked, "kill", "dies", "broken")
    return side(question.asked if at is None else question.asked[at + 2 :])


def _its_user_dies(question: Question) -> bool:
    """In “I killed the ghoul, does it still bite”, nobody is named, so the ghoul is meant."""
    return _victim(question) == (_owner(question) or "pawns")


def _its_part_breaks(question: Question) -> bool:
    """Not so in “my Rapid broke his weapon, can I still attack”."""
    at = place(question.words, "broken") or 0
    sides = {side(question.words[at + 1 : at + 2]), _owner(question)}
    return len(sides - {None}) < 2


def _its_target_dies(question: Question) -> bool:
    return _victim(question) == "target" or (_victim(question), side(question.asked)) == ("pawns", "dolls")


def rapid_outlives_a_move(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Assassin Blade", "Hopper"]).use(PAWN, "Spine").use(DOLL, "Assassin Blade", PAWN)
    return stage.use(PAWN, "Hopper", to="Hades").until().hurt(PAWN)


def late_rapid(staging: Staging) -> bool:  # not shown
    stage = staging([PAWN], ["Assassin Blade"]).use(PAWN, "Spine").use(DOLL, "Assassin Blade", PAWN).until("check")
    return stage.until("rapid").same_count


SCENES = (  # not shown
    Scene(
        "does away @move @rapid ?@rapid|me ?resolve|hit|still, does away @move ?@rapid-attack",
        later("Does a Rapid still land if its target moves out of range first?"),
        rapid_outlives_a_move,
        later("A Rapid fails if its target is no longer legal when its turn comes."),
        "nc.rapid.recheck",
        may="@rapid first before answer",
        opposite=later("Does a Rapid fail if its target moves out of range first?"),
        only_if=_is_a_rapid_that_is_dodged,
    ),
    Scene(
        "can @rapid resolve ?another|@rapid -?resolve -twice",
        later("Can a Rapid be declared once the Rapids have begun to resolve?"),
        late_rapid,
        later("No more Rapids can be declared once the first maneuver resolves."),
        "nc.ruling.finish-each",
        only_if=lambda question: has(question.context, "@rapid") and not question.has("round"),
    ),
    Scene(
        "?refund cancel|Anticipate @rapid|Anticipate",
        later("Is AP given back when a maneuver fails?"),
        refunded_if_cancelled,
        later("AP is spent when you declare, and is not given back."),
        "nc.use.no-takeback",
        may="cancel pay",
    ),
    Scene(
        "?refund -take-back",
        later("Is AP given back when a maneuver fails?"),
        lambda staging: dodged(staging).paid(PAWN) == 0,
        later("AP is spent when you declare, and is not given back."),
        "nc.use.no-takeback",
        may="fail cancel kill dies away @move @rapid broken dodge pay first before",
    ),
    Scene(
        "does ?pay fail|away|cancel ?still, does ?lose ?ap fail|away|cancel",
        later("Is AP still spent when a maneuver fails?"),
        lambda staging: dodged(staging).paid(PAWN) > 0,
        later("AP is spent when you declare, and is not given back."),
        "nc.use.no-takeback",
        may="@move @rapid must fail away",
    ),
    Scene(
        "can ?twice cancel|Anticipate -?Anticipate -?cancel",
        later("Can a Rapid that was canceled be used again that Round?"),
        reused_if_cancelled,
        later("A maneuver that fails or is canceled is still paid for and spent."),
        "nc.ruling.close-window",
        may="@rapid",
    ),
    Scene(
        "can ?take-back, can ?retarget away|kill|dies|@move|declare|@rapid|answer -chain",
        later("Can a declared maneuver be taken back or changed?"),
        redeclares,
        later("What you declare stands, and its AP is spent even if it fails."),
        "nc.use.no-takeback",
        may="@rapid @move answer away kill dies fail see retarget different pick refund",
    ),
    Scene(
        "can ahead ?aim|@attack",
        later("Can you aim at someone whose Move has not yet brought them into range?"),
        aims_ahead,
        later("The target must be legal when you declare."),
        "nc.action.legal-at-declare",
        may="@move away",
    ),
    Scene(
        "@rapid kill|dies ?@attack|@action|resolve|hit",
        later("Does an Action still happen if a Rapid destroys its user first?"),
        lambda staging: not rapid_destroys(staging),
        later("Whoever a Rapid destroys loses the Action that they declared."),
        "nc.ruling.destroyed-actor",
        may="first before answer",
        only_if=_its_user_dies,
        opposite=later("Does an Action fail if a Rapid destroys its user first?"),
    ),
    Scene(
        "kill|dies ?@attack|@action|resolve|hit same-count|declare|@action|first|before",
        later("Does your Action still happen if another Action on that Count destroys you?"),
        dying_blow,
        later("What an Action destroys still works until that Count ends."),
        "nc.ruling.destroyed-actor",
        may="same-count first before",
        opposite=later("Does your Action fail if another Action on that Count destroys you?"),
        otherwise=later("This game has the dying-blows setting off."),
        only_if=_its_user_dies,
    ),
    Scene(
        "does kill|dies ?@attack|@action|resolve|hit",
        later("Does an attack still happen if its target is destroyed first?"),
        outlives_its_target,
        later("An Action fails if its target is no longer legal when its turn comes."),
        "nc.action.recheck",
        may="ally same-count first before",
        opposite=later("Does an attack fail if its target is destroyed first?"),
        only_if=_its_target_dies,
    ),
    Scene(
        "@rapid broken ?@attack|@action|resolve|hit -?@rapid, does @rapid broken ?@attack|@action",
        later("Does an Action still happen if a Rapid breaks its part first?"),
        lambda staging: not rapid_disarms(staging),
        later("A maneuver fails if a Rapid breaks its part before its turn."),
        "nc.use.broken-by-rapid",
        may="first before answer same-count limb",
        only_if=_its_part_breaks,
        opposite=later("Does an Action fail if a Rapid breaks its part first?"),
    ),
    Scene(
        "broken same-count -?pay -Jet_Nozzle",
        later("Does a part still work on the Count in which an Action broke it?"),
        broken_this_count,
        later("What an Action destroys still works until that Count ends."),
        "nc.use.broken-same-count",
        may="first before limb @check @damage lose",
        only_if=_its_part_breaks,
        opposite=later("Does a part stop working on the Count in which an Action broke it?"),
        otherwise=later("This game has the dying-blows setting off."),
    ),
    Scene(
        "can ?@rapid-move ?dodge -Boost -Follow, can ?@rapid-move ?away -answer -Boost -Follow, can "
        "?dodge ?@move ?away",
        later("Can a Rapid Move take you out of an attack's range?"),
        lambda staging: not dodged(staging).hurt(DOLL),
        later("An Action fails if its target is no longer legal when its turn comes."),
        "nc.action.recheck",
        may="away @rapid",
    ),
    Scene(
        "does away @move @attack|resolve|hit, away @move ?still ?@attack|hit -?@move",
        later("Does an attack still land if its target moves out of range first?"),
        lambda staging: dodged(staging).hurt(DOLL),
        later("An Action fails if its target is no longer legal when its turn comes."),
        "nc.action.recheck",
        may="@rapid first same-count answer",
        opposite=later("Does an attack fail if its target moves out of range first?"),
    ),
)
