"""The Necromancer's side of a campaign: Karma, Favor, the repair pools and the phase."""

from engine.common.language import keywords
from engine.common.refusal import Refusal
from engine.parts.corrections import number
from rules.nechronica.campaign import karma, phases
from rules.nechronica.campaign.deeds import FAVOR
from rules.nechronica.corrections.correction import BattleCorrection
from rules.nechronica.model.battle import Combatant
from rules.nechronica.model.campaign_events import FavorChanged, RepairsSet
from rules.nechronica.model.events import tell
from rules.nechronica.model.words import match, tr


def _one_doll(correction: BattleCorrection) -> Combatant | None:
    return correction.doll if correction.given.unit else None


def state_karma(correction: BattleCorrection) -> None:
    karma.state(correction.play, correction.value, _one_doll(correction))


def tick_off_karma(correction: BattleCorrection) -> None:
    karma.tick_off(correction.play, correction.value, _one_doll(correction))


def withdraw_karma(correction: BattleCorrection) -> None:
    karma.withdraw(correction.play, correction.value)


def set_favor(correction: BattleCorrection) -> None:
    dolls = [correction.doll] if correction.given.unit else karma.party(correction.battle)
    if not dolls:
        raise Refusal(tr("There is no Doll to give Favor to."))
    for doll in dolls:
        before = doll.favor
        doll.favor = number(correction.value, before, 0, karma.MAX_FAVOR)
        event = FavorChanged(unit=doll.name, before=before, after=doll.favor, cause="necromancer", rule=FAVOR)
        tell(correction.play, event)


def set_repairs(correction: BattleCorrection) -> None:
    correction.need_no_battle()
    pools, figures = correction.battle.campaign.repairs, correction.words()
    if len(figures) != 2:
        raise Refusal(tr("Give a `value`: {about}.", about=tr(correction.about)))
    pools["basic"] = number(figures[0], pools["basic"], 0, 999)
    pools["reinforcement"] = number(figures[1], pools["reinforcement"], 0, 999)
    tell(correction.play, RepairsSet(left=dict(pools), rule="nc.end.repair"))


def set_phase(correction: BattleCorrection) -> None:
    correction.need_no_battle()
    match(correction.given.value or "adventure", keywords("adventure"), tr("phase that can be opened"))
    phases.begin_adventure(correction.play)
