"""An action check that a player asks for, with her own stakes."""

from engine.common.answers import Suggestion
from engine.common.language import keyword, keywords
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.nechronica.campaign import conversation
from rules.nechronica.campaign.deeds import DeedKind, Doing
from rules.nechronica.model.battle import Battle, Check, Combatant
from rules.nechronica.model.words import tr
from rules.nechronica.timing import staking
from rules.nechronica.timing.effects.madness_effects import Settle
from rules.nechronica.views import campaign as words

keywords("Nothing")


def _do(doing: Doing) -> None:
    play, doll = doing.play, doing.doll
    if not doll.standing:
        raise Refusal(tr("{doll} is Annihilated. She needs a part repaired first.", doll=doll.name), "nc.check.kinds")
    stakes = [] if find(doing.value, [words.NO_STAKE.value], shown=keyword) else doing.values
    play.state.campaign.opened = True
    conversation.introduce_sisters(play)
    play.queue(*staking.rolling(play, Check(kind="action", unit=doll.name), stakes), Settle())


def _stakes(battle: Battle, doll: Combatant) -> list[Suggestion]:
    return staking.offered(doll, []) if doll.standing else []


DEEDS = {
    "action-check": DeedKind(_do, _stakes, needs_consent=True, several=True, players_only=True, shortcut=words.NO_STAKE)
}
