"""Questions about a situation, each with the play that settles it."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.common.language import later
from rules.nechronica.lookup import plays
from rules.nechronica.lookup.plays import Staging
from rules.nechronica.lookup.stage import DOLL, PAWN, SISTER
from rules.nechronica.model.terms import WAIT


@dataclass(frozen=True)
class Scene:
    pattern: str
    """A regular expression for the whole question, in fixed words."""
    understood: str
    play: Callable[[Staging], bool]
    reason: str
    rule: str
    otherwise: str = ""
    """The reason for a no, where a setting can turn the answer."""


def _not(play: Callable[[Staging], bool]) -> Callable[[Staging], bool]:
    return lambda staging: not play(staging)


_WHO = "(?:(?:we|enemy|ally) )?"  # not shown
_MODS = f"{_WHO}(?:@support|@hinder|@check|@support & @hinder|bonus)"  # not shown
_STOPS = f"(cancel {_WHO}(@attack|@action)|{_WHO}(@attack|@action) (fail|cancel))"  # not shown
_EFFECT = "(?:effect|doubler)"  # not shown
_GOES = "(?:resolve )?first"  # not shown
_WINDOWED = "(?:@check|@support|@hinder)"
_ORDER = later("The Necromancer declares first, and the last Action declared resolves first.")
_NEWEST = later("The last Rapid declared resolves first.")
_AT_ONCE = later("Each applies the moment it is declared.")
_STRIPS = later("Meat Shield strips the added effects, and the damage still lands.")
_ZERO = later("An attack that deals 0 damage has no added effects.")
_KEEPS = later("A reroll changes only the die, so Support and Hinder still count.")
_DEBT = later("Your max AP is added to whatever you have, even if that is below 0.")
_NO_DAMAGE = later("A Spirit Attack has no Damage timing.")
_CRITICAL = later("A critical takes a result of 11 or more, whatever the die shows.")
_LINGERS = later("What an Action destroys still works until that Count ends.")
_NO_DYING_BLOWS = later("This game has the dying-blows setting off.")

SCENES = (  # not shown
    Scene(
        "(declare )?(another( @action)?|@action twice)( same-count)? (after |first )?(@action )?free( @action)?",
        later("Can you declare another Action after one that cost 0?"),
        plays.acts_again_if_free,
        later("Your AP still matches the Count, so you declare again."),
        "nc.action.repeat",
    ),
    Scene(
        f"{_WHO}(@attack|@action) resolve {_WHO}(@action|@attack) kill (first )?same-count",
        later("Does your Action still happen if another Action on that Count destroys you?"),
        plays.dying_blow,
        _LINGERS,
        "nc.ruling.destroyed-actor",
        _NO_DYING_BLOWS,
    ),
    Scene(
        f"((weapon )?broken|broken-part) {_WHO}@action same-count|"
        f"(@attack|@action) resolve {_WHO}@action broken( weapon)?( first)? same-count",
        later("Does a part still work on the Count in which an Action broke it?"),
        plays.broken_this_count,
        _LINGERS,
        "nc.use.broken-same-count",
        _NO_DYING_BLOWS,
    ),
    Scene(
        f"{_WHO}(@attack|@action) resolve {_WHO}@rapid(-attack)? broken( weapon)?( first)?|"
        f"{_WHO}@rapid(-attack)? broken {_WHO}(weapon )?(first )?{_WHO}(@attack|@action) resolve",
        later("Does an Action still happen if a Rapid breaks its part first?"),
        _not(plays.rapid_disarms),
        later("A maneuver fails if a Rapid breaks its part before its turn."),
        "nc.use.broken-by-rapid",
    ),
    Scene(
        "(@attack|@action) (resolve|hit) (aim|enemy) (@move|@rapid-move) dodge( first)?",
        later("Does an attack still land if its target moves out of range first?"),
        lambda staging: plays.dodged(staging).hurt(DOLL),
        later("An Action fails if its target is no longer legal when its turn comes."),
        "nc.action.recheck",
    ),
    Scene(
        "chain (after )?(enemy )?((damage |hit )?@defend (damage )?zero|zero damage)",
        later("Can a Chain go on after its damage was all Defended?"),
        lambda staging: plays.chains(staging, 9),
        later("A follow-up needs only a successful check."),
        "nc.ruling.chain",
    ),
    Scene(
        "(keep )?chain (keep )?(after )?(first )?(@attack |hit |roll )?fail",
        later("Can a Chain go on after a miss?"),
        lambda staging: plays.chains(staging, 3),
        later("The first failed check ends a Chain."),
        "nc.fx.chain",
    ),
    Scene(
        f"{_MODS} keep chain",
        later("Does Support or Hinder carry over to a Chain follow-up?"),
        plays.support_reaches_chain,
        later("A follow-up is a check of its own, with nothing carried over."),
        "nc.ruling.chain",
    ),
    Scene(
        "@defend (hit )?anywhere",
        later("Does Defend work on a hit to another location?"),
        plays.defends_any_location,
        later("It works on any location, wherever its own part is."),
        "nc.fx.defend",
    ),
    Scene(
        "@Spine (discount )?stack|stack @Spine( discount)?",
        later("Do Spine's discounts add up?"),
        plays.spines_add_up,
        later("Used on several Counts in a row, they are spent together."),
        "nc.fx.spine",
    ),
    Scene(
        "(@action|@attack) count-zero",
        later("Can anyone act on Count 0?"),
        plays.acts_on_count_zero,
        later("The Round ends when the Count reaches 0."),
        "nc.round.end",
    ),
    Scene(
        "(two (we )?(@rapid (answer )?|answer )|answer twice )(same )?(@action|@attack)",
        later("Can several Rapids answer one Action?"),
        plays.two_rapids_on_one_action,
        later("Anyone with a legal target may join in."),
        "nc.use.any-count",
    ),
    Scene(
        "@hinder ally( roll| @attack)?",
        later("Can you Hinder a sister's check?"),
        plays.hinders_a_sister,
        later("Support and Hinder work on anyone in range."),
        "nc.check.support",
    ),
    Scene(
        "area double (damage )?horror|horror double (damage )?area",
        later("Does Area double the damage to a Horror?"),
        lambda staging: plays.area_doubles(staging, "horror"),
        later("Only Dismember and Explosive double a Horror's damage."),
        "nc.enemy.horror",
    ),
    Scene(
        "area double (damage )?legion|legion double (damage )?area",
        later("Does Area double the damage to a Legion?"),
        lambda staging: plays.area_doubles(staging, "legion"),
        later("Dismember, Explosive and Area each double a Legion's damage."),
        "nc.enemy.legion",
    ),
    Scene(
        "enemy (must )?declare (@action )?(first|before we( declare)?|before)",
        later("Does the Necromancer declare first?"),
        plays.pawns_declare_first,
        later("Pawns declare first on each Count, and the players follow."),
        "nc.action.declare",
    ),
    Scene(
        "(we )?(must )?declare (@action )?(first|before enemy( declare)?)",
        later("Do the players declare first?"),
        _not(plays.pawns_declare_first),
        later("Pawns declare first on each Count, and the players follow."),
        "nc.action.declare",
    ),
    Scene(
        "enemy (@action |@attack )?(resolve first|(resolve )?before we( @action| @attack)?)( enemy "
        "declare first| same-count)?",
        later("On one Count, does a pawn's Action resolve before a Doll's?"),
        _not(plays.dolls_resolve_first),
        _ORDER,
        "nc.action.reverse-order",
    ),
    Scene(
        "(we (@action |@attack )?resolve first|(we )?(@action |@attack )?resolve before enemy( "
        "@action| @attack)?)( same-count)?|we (@action )?before enemy same-count",
        later("On one Count, does a Doll's Action resolve before a pawn's?"),
        plays.dolls_resolve_first,
        _ORDER,
        "nc.action.reverse-order",
    ),
    Scene(
        f"(last (declare @action|@action( declare)?)|@action declare last) {_GOES}|"
        "@action (resolve )?reverse( declare)?",
        later("Does the last Action declared resolve first?"),
        plays.dolls_resolve_first,
        _ORDER,
        "nc.action.reverse-order",
    ),
    Scene(
        f"first (declare @action|@action( declare)?) {_GOES}|@action (resolve )?in-order( enemy| we)?( declare)?",
        later("Do Actions resolve in the order declared?"),
        _not(plays.dolls_resolve_first),
        _ORDER,
        "nc.action.reverse-order",
    ),
    Scene(
        f"(last (declare @rapid|@rapid( declare)?)|@rapid declare last) {_GOES}|@rapid (resolve )?reverse( declare)?|"
        f"last {_GOES} two @rapid( declare)?",
        later("Does the last Rapid declared resolve first?"),
        plays.last_rapid_first,
        _NEWEST,
        "nc.rapid.reverse-order",
    ),
    Scene(
        f"first (declare @rapid|@rapid( declare)?) {_GOES}|@rapid (resolve )?in-order( enemy| we)?( declare)?",
        later("Do Rapids resolve in the order declared?"),
        _not(plays.last_rapid_first),
        _NEWEST,
        "nc.rapid.reverse-order",
    ),
    Scene(
        "@rapid (resolve )?at-once( declare)?",
        later("Does a Rapid resolve as it is declared?"),
        plays.rapid_at_once,
        later("Rapids wait until all are declared, and then resolve newest first."),
        "nc.rapid.reverse-order",
    ),
    Scene(
        f"{_WINDOWED} (resolve )?reverse( @rapid)?",
        later("Do Check maneuvers resolve in reverse order?"),
        _not(plays.checks_at_once),
        _AT_ONCE,
        "nc.check.immediate",
    ),
    Scene(
        f"{_WINDOWED} (resolve )?(at-once|in-order)( enemy)?( declare)?",
        later("Do Check maneuvers apply as they are declared?"),
        plays.checks_at_once,
        _AT_ONCE,
        "nc.check.immediate",
    ),
    Scene(
        "(@damage|@defend) (resolve )?reverse( @rapid)?",
        later("Do Damage maneuvers resolve in reverse order?"),
        _not(plays.damage_at_once),
        _AT_ONCE,
        "nc.damage.immediate",
    ),
    Scene(
        "(@damage|@defend) (resolve )?(at-once|in-order)( enemy)?( declare)?",
        later("Do Damage maneuvers apply as they are declared?"),
        plays.damage_at_once,
        _AT_ONCE,
        "nc.damage.immediate",
    ),
    Scene(
        f"{_WHO}@rapid(-attack)? broken {_WHO}(weapon )?(first )?{_STOPS}",
        later("Does an Action fail if a Rapid breaks its part first?"),
        plays.rapid_disarms,
        later("A maneuver fails if a Rapid breaks its part before its turn."),
        "nc.use.broken-by-rapid",
    ),
    Scene(
        f"@defend (hit |damage |@attack )?zero (damage )?cancel {_EFFECT}|(zero damage|no-damage) cancel {_EFFECT}",
        later("Does Defending down to 0 damage stop an added effect?"),
        lambda staging: not plays.effect_gets_through(staging, "Scales"),
        _ZERO,
        "nc.damage.zero-no-effects",
    ),
    Scene(
        f"(roll )?{_EFFECT} (resolve )?(?:@attack )?({_WHO}@defend (hit |damage |@attack )?zero( damage)?|"
        "zero damage|damage zero|no-damage)|"
        f"(@defend (hit |damage |@attack )?zero( damage)?|zero damage) {_EFFECT}( resolve)?",
        later("Does an added effect apply when the damage is 0?"),
        lambda staging: plays.effect_gets_through(staging, "Scales"),
        _ZERO,
        "nc.damage.zero-no-effects",
    ),
    Scene(
        f"@Meat_Shield cancel {_EFFECT}",
        later("Does Meat Shield stop an added effect?"),
        lambda staging: not plays.effect_gets_through(staging, "Meat Shield"),
        _STRIPS,
        "nc.fx.meat-shield",
    ),
    Scene(
        "@Meat_Shield (cancel|reduce) (zero|damage)",
        later("Does Meat Shield stop the damage?"),
        plays.meat_shield_stops_damage,
        _STRIPS,
        "nc.fx.meat-shield",
    ),
    Scene(
        f"(@rapid-move|@Hopper|@Wire_Reel) (dodge )+{_WHO}@attack|dodge {_WHO}@attack @rapid-move( dodge)?|"
        f"{_WHO}@attack fail (aim )?{_WHO}(@rapid-move|@move) dodge( first)?|"
        f"{_WHO}(@rapid-move|@move) dodge (first )?{_WHO}@attack fail",
        later("Does an attack fail if its target moves out of range first?"),
        lambda staging: not plays.dodged(staging).hurt(DOLL),
        later("An Action fails if its target is no longer legal when its turn comes."),
        "nc.action.recheck",
    ),
    Scene(
        "refund (@attack|@action|@rapid) (fail|cancel)|(@attack|@action|@rapid) (fail|cancel) "
        "refund|refund (aim|enemy) (@move dodge|kill( first)?)",
        later("Is AP given back when a maneuver fails?"),
        lambda staging: plays.dodged(staging).paid(PAWN) == 0,
        later("AP is spent when you declare, and is not given back."),
        "nc.use.no-takeback",
    ),
    Scene(
        "(aim|@attack) ahead enemy @move",
        later("Can you aim at someone whose Move has not yet brought them into range?"),
        plays.aims_ahead,
        later("The target must be legal when you declare."),
        "nc.action.legal-at-declare",
    ),
    Scene(
        "area (hit|damage) (ally|self|we)",
        later("Does an Area attack hit your own side?"),
        plays.hits_allies,
        later("It hits everyone in the area, even you and your allies."),
        "nc.fx.area",
    ),
    Scene(
        "@Protect (ally )?(cancel )?(enemy )?area( damage)?",
        later("Can Protect be used against an Area attack?"),
        lambda staging: plays.guards(staging, "Dynamite", "Limbo", SISTER, "Protect"),
        later("Protect does not work against Area."),
        "nc.fx.protect",
    ),
    Scene(
        "@defend (enemy )?area( damage)?",
        later("Can Defend be used against an Area attack?"),
        lambda staging: plays.guards(staging, "Dynamite", "Limbo", DOLL, "Scales"),
        later("Each victim may Defend against her own damage."),
        "nc.damage.window",
    ),
    Scene(
        "@Protect (ally )?(cancel )?(enemy )?spirit",
        later("Can Protect be used against a Spirit Attack?"),
        lambda staging: plays.guards(staging, "Moan", DOLL, SISTER, "Protect"),
        _NO_DAMAGE,
        "nc.attack.spirit",
    ),
    Scene(
        "@defend (cancel )?(enemy )?spirit",
        later("Can Defend be used against a Spirit Attack?"),
        lambda staging: plays.guards(staging, "Moan", DOLL, DOLL, "Scales"),
        _NO_DAMAGE,
        "nc.attack.spirit",
    ),
    Scene(
        "spirit (bonus|excess) (damage )?crit|crit (bonus|excess) spirit",
        later("Does a critical add to a Spirit Attack?"),
        plays.spirit_crit_adds,
        later("A critical adds nothing to a Spirit Attack."),
        "nc.attack.spirit",
    ),
    Scene(
        "(@defend|@Protect) (broken cost|cost broken|cost damage)",
        later("Can a part that is broken by a cost or an effect be Defended?"),
        plays.defends_a_cost,
        later("That is not damage, so there is no Damage timing."),
        "nc.use.break-is-not-damage",
    ),
    Scene(
        "(enemy|horror|legion) @reroll( enemy)?( @attack| roll)?",
        later("Can a pawn buy a reroll?"),
        lambda staging: plays.rerolls(staging, PAWN, PAWN),
        later("A pawn has no fetters to pay with."),
        "nc.enemy.no-madness",
    ),
    Scene(
        "@reroll (ally|enemy) (roll|@attack)|@reroll ally",
        later("Can you buy a reroll of someone else's die?"),
        lambda staging: plays.rerolls(staging, DOLL, SISTER),
        later("Only the Doll who rolled can buy a reroll."),
        "nc.check.madness-reroll",
    ),
    Scene(
        "@reroll (after )?broken-hearted|broken-hearted @reroll",
        later("Can a Broken-Hearted Doll buy a reroll?"),
        lambda staging: plays.rerolls(staging, DOLL, DOLL, Doll={"broken_hearted": True}),
        later("A Broken-Hearted Doll fights on, but buys no rerolls."),
        "nc.mad.broken-hearted",
    ),
    Scene(
        f"(keep {_MODS}|{_MODS} keep) (after )?@reroll|{_MODS} keep after @reroll|@reroll (keep {_MODS}|{_MODS} keep)",
        later("Do Support and Hinder still count after a reroll?"),
        plays.reroll_keeps,
        _KEEPS,
        "nc.check.reroll-keeps-mods",
    ),
    Scene(
        f"(lose {_MODS}|{_MODS} lose) (after )?@reroll|@reroll (lose|cancel) {_MODS}",
        later("Does a reroll wipe out Support and Hinder?"),
        _not(plays.reroll_keeps),
        _KEEPS,
        "nc.check.reroll-keeps-mods",
    ),
    Scene(
        "(@support|@hinder|@Forearm|@Foot) self",
        later("Can Support or Hinder be used on your own check?"),
        plays.supports_herself,
        later("Range 0 includes yourself."),
        "nc.check.support",
    ),
    Scene(
        "(@rapid|@rapid-move|@rapid-attack) (answer )?(enemy )?@wait|answer (enemy )?@wait( @rapid)?",
        later("Can a Rapid answer a Wait?"),
        lambda staging: staging([PAWN]).use(PAWN, WAIT).prompt == "rapid",
        later("Waiting is not a maneuver, so nobody can answer it."),
        "nc.count.wait",
    ),
    Scene(
        "(declare )?(price )?(@attack |@action |@rapid )?(price )?overspend|overspend (price )?(@attack|@action)",
        later("Can you pay more AP than you have?"),
        plays.overspends,
        later("With at least 1 AP you can afford any maneuver."),
        "nc.ap.negative",
    ),
    Scene(
        "(debt|no-ap) keep( next-round)?",
        later("Does AP below 0 carry into the next Round?"),
        plays.debt_carries,
        _DEBT,
        "nc.ap.recover",
    ),
    Scene(
        "(debt|no-ap) lose( zero)? next-round",
        later("Is AP below 0 wiped out at the next Round?"),
        _not(plays.debt_carries),
        _DEBT,
        "nc.ap.recover",
    ),
    Scene(
        "(excess )?damage (spill( location)?|keep location)|excess damage keep",
        later("Does excess damage spread to another location?"),
        plays.spills,
        later("Damage beyond a location's last part is wasted."),
        "nc.damage.no-overflow",
    ),
    Scene(
        "(horror|legion) (must )?(roll )?#dismemberment",
        later("Does a Horror or a Legion roll a dismemberment check?"),
        plays.horror_rolls,
        later("It takes double damage instead."),
        "nc.fx.dismember",
    ),
    Scene(
        "repair (already )?((@check|@rapid|@damage|@support|@hinder|@defend) )?twice( round)?",
        later("Can a spent Rapid, Check or Damage maneuver be used again once its part is repaired?"),
        plays.reuses_repaired,
        later("A repaired part is still spent until the next Round."),
        "nc.fx.repair",
    ),
    Scene(
        "(repair (broken )?@Treasure|(broken )?@Treasure repair)( (after )?broken)?",
        later("Can a Treasure be repaired?"),
        plays.repairs_treasure,
        later("Nothing repairs a Treasure."),
        "nc.fx.repair",
    ),
    Scene(
        "@auto (resolve )?(%check|%damage|%rapid|off-count)",
        later("Does an Auto work in the middle of another timing?"),
        plays.auto_works,
        later("An Auto applies as soon as its condition is met."),
        "nc.auto.immediate",
    ),
    Scene(
        "@auto (resolve |keep )?no-ap|no-ap @auto( resolve| keep)?",
        later("Do Autos work at 0 AP or less?"),
        plays.auto_works,
        later("Running out of AP stops everything but Autos."),
        "nc.ap.zero-lockout",
    ),
    Scene(
        "retarget chain|chain (hit |@attack )?retarget",
        later("Can a Chain follow-up take a new target?"),
        plays.chain_retargets,
        later("A follow-up may go at the same target or a new one."),
        "nc.fx.chain",
    ),
    Scene(
        f"{_WHO}@rapid(-attack)? (kill {_WHO}|kill attacker )(first )?{_STOPS}",
        later("Does an Action fail if a Rapid destroys its user first?"),
        plays.rapid_destroys,
        later("Whoever a Rapid destroys loses the Action that they declared."),
        "nc.ruling.destroyed-actor",
    ),
    Scene(
        "(@hinder|@support|@check|@reroll) (enemy |ally )?chain",
        later("Does a Chain follow-up have its own Check timing?"),
        plays.chain_has_check_timing,
        later("Every follow-up is a check of its own."),
        "nc.check.all-checks",
    ),
    Scene(
        "@hinder (cancel (enemy )?crit|(enemy )?crit)",
        later("Can Hinder take a critical away?"),
        lambda staging: plays.hindered(staging, 10, "Forearm") <= 10,
        later("Only the number left when Check timing closes counts."),
        "nc.check.resolve",
    ),
    Scene(
        "@hinder (cancel (enemy )?(hit|@attack)|(enemy )?(hit|@attack) fail)",
        later("Can Hinder turn a hit into a miss?"),
        lambda staging: plays.hindered(staging, 6) < 6,
        later("It does if the result ends at 5 or less."),
        "nc.check.resolve",
    ),
    Scene(
        "@reroll twice (after )?@reroll fail|@reroll twice same roll|keep @reroll( same roll)?|@reroll same roll twice",
        later("Can one check be rerolled twice?"),
        plays.rerolls_twice,
        later("Each reroll costs a Madness Point, on the same fetter."),
        "nc.check.madness-reroll",
    ),
    Scene(
        "@Protect self",
        later("Can you Protect yourself?"),
        lambda staging: plays.guards(staging, "Axe", DOLL, DOLL, "Protect"),
        later("Protect takes the damage meant for someone else."),
        "nc.fx.protect",
    ),
    Scene(
        "(two )?mad-dependent stack",
        later("Do two mad Dependent fetters add up?"),
        plays.dependents_stack,
        later("Each applies its own penalty."),
        "nc.mad.stack",
    ),
    Scene(
        "(doubler area stack|area doubler stack|doubler stack area|area stack doubler) legion",
        later("Do Area and another doubling both count against a Legion?"),
        plays.doublings_multiply,
        later("Each doubling applies on top of the last."),
        "nc.enemy.multiply",
    ),
    Scene(
        "doubler double (damage )?(horror|legion)|(horror|legion) double (damage )?doubler",
        later("Do Dismember and Explosive double the damage to a Horror or a Legion?"),
        plays.dismember_doubles,
        later("Neither has locations, so it takes double damage instead."),
        "nc.enemy.multiply",
    ),
    Scene(
        "@defend (enemy )?doubler( damage| @attack| hit)?",
        later("Can Defend be used against an attack with Dismember or Explosive?"),
        lambda staging: plays.guards(staging, "Shotgun", DOLL, DOLL, "Scales"),
        later("Defend lowers the damage, and the added effect applies if any is left."),
        "nc.damage.window",
    ),
    Scene(
        f"(@hinder-move|@Tentacles) (cancel )?{_WHO}flee|cancel {_WHO}flee @hinder-move",
        later("Can Hinder Move stop an escape?"),
        plays.stops_escape,
        later("An escape is a Move, and Hinder Move can stop it before the check."),
        "nc.end.escape",
    ),
    Scene(
        "retarget (aim|enemy) (@move|@rapid-move|kill)( dodge)?|"
        "take-back( @attack| @action| @rapid)?( after)?( declare| (aim|enemy) (@move|@rapid-move|@rapid)( dodge)?)?",
        later("Can a declared maneuver be taken back or changed?"),
        plays.redeclares,
        later("What you declare stands, and its AP is spent even if it fails."),
        "nc.use.no-takeback",
    ),
    Scene(
        "(roll )?ten (keep )?crit|crit (roll )?ten",
        later("Is a 10 with no modifier a critical?"),
        lambda staging: plays.extra_damage(staging, supported=False),
        _CRITICAL,
        "nc.check.grade",
    ),
    Scene(
        "eleven (keep )?crit|crit eleven|@support (push )?(ten |roll )?crit|crit @support",
        later("Is a 10 that Support raises to 11 a critical?"),
        lambda staging: plays.extra_damage(staging, supported=True),
        _CRITICAL,
        "nc.check.grade",
    ),
    Scene(
        f"{_WHO}(@attack|@action) resolve (kill {_WHO}@rapid(-attack)?|{_WHO}@rapid(-attack)? kill( enemy)?)( first)?",
        later("Does an Action still happen if a Rapid destroys its user first?"),
        _not(plays.rapid_destroys),
        later("Whoever a Rapid destroys loses the Action that they declared."),
        "nc.ruling.destroyed-actor",
    ),
    Scene(
        "(@damage( after)?( enemy)?|(@defend|@Protect)( after)? enemy)( @attack)? fail",
        later("Is there a Damage timing after a miss?"),
        lambda staging: staging([PAWN], face=3).use(PAWN, "Axe", DOLL).until("damage").prompt == "damage",
        later("Damage timing follows only a hit."),
        "nc.check.resolve",
    ),
    Scene(
        f"must (declare )?{_WINDOWED} early",
        later("Must a Check maneuver be declared before the roll?"),
        _not(plays.supports_herself),
        later("Check timing stays open after the roll until everyone has passed."),
        "nc.check.window",
    ),
    Scene(
        "@wait pay|pay @wait",
        later("Does Waiting cost AP?"),
        lambda staging: staging([DOLL]).use(DOLL, WAIT).paid(DOLL) > 0,
        later("A Wait costs 1 AP."),
        "nc.count.wait",
    ),
    Scene(
        "pay (at-once )?declare",
        later("Is AP paid as soon as a maneuver is declared?"),
        lambda staging: staging([PAWN, DOLL]).use(PAWN, "Axe", DOLL).paid(PAWN) > 0,
        later("AP is spent when you declare, and is not given back."),
        "nc.ap.pay-on-declare",
    ),
    Scene(
        f"(@rapid|@damage|@defend|{_WINDOWED}) (refresh|lose) (next-round|round)",
        later("Can a spent Rapid, Check or Damage maneuver be used again in the next Round?"),
        plays.refreshes,
        later("A Rapid, Check or Damage maneuver is spent until the next Round."),
        "nc.use.once-per-round",
    ),
    Scene(
        "(keep )?old-roll (after )?@reroll( worse)?",
        later("Can you keep the old die after a reroll?"),
        plays.keeps_old_die,
        later("A reroll stands even when it is worse."),
        "nc.ruling.madness",
    ),
)
