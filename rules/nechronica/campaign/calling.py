"""The menus by which the Necromancer calls a check: which kind, for whom, and with what modifier."""

from engine.common.actions import Correct, Deed
from engine.common.answers import Suggestion
from engine.common.language import keywords
from engine.common.refusal import Refusal
from engine.parts.campaigns import Question
from rules.nechronica.campaign import conversation
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.words import match, tr
from rules.nechronica.views import campaign as words

(ASK,) = keywords("ask")
"""In the value of an action check, it leaves the stakes to the Doll's player."""
_MODIFIERS = ("+3", "+2", "+1", "-1", "-2", "-3")
_NO_MODIFIER = "0"


def next_step(battle: Battle, draft: Deed) -> Question | Correct:
    """The draft's `value` is the modifier, and its `to` is the partner in a conversation."""
    dolls = [doll.name for doll in battle.dolls() if doll.standing]
    if not dolls:
        raise Refusal(tr("There is no Doll who could make a check."))
    kinds = ["action-check", "madness-check", *([] if battle.under_way else ["conversation-check"])]
    if not draft.what:
        return Question("what", tr(words.WHICH_CHECK), [words.check(kind) for kind in kinds])
    kind = match(draft.what, kinds, tr("check that can be called now"))
    talking = kind == "conversation-check"

    if draft.unit is None and len(dolls) > 1:
        offered = [Suggestion(name) for name in dolls]
        if talking:
            return Question("unit", tr(words.WHICH_DOLL), offered)
        return Question("unit", tr(words.WHO_ROLLS), offered, several=True, shortcut=words.every_doll(dolls))
    unit = draft.unit or dolls[0]
    if talking and draft.to is None:
        doll = battle.units[match(unit, dolls, tr("Doll"), other_names)]
        talk = Deed(seat=draft.seat, what="converse")
        if not (partners := conversation.partners(battle, doll)):
            raise Refusal(words.nothing_to_pick(talk, "value", doll))
        return Question("to", words.question(battle, talk, "value", doll), partners)
    if draft.value is None:
        offered = [Suggestion(each) for each in _MODIFIERS]
        return Question("value", words.which_modifier(kind, unit), offered, shortcut=words.no_modifier(_NO_MODIFIER))

    value = [ASK if kind == "action-check" else draft.to, None if draft.value == _NO_MODIFIER else draft.value]
    return Correct(what=kind, unit=unit, value=", ".join(filter(None, value)) or None)
