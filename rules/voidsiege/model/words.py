"""Wording a message with VoidSiege's commands, scenarios and starter units in the spoken language."""

from engine.common.glossary import Glossary
from engine.common.language import name_in


def shown(name: str) -> str:
    return name_in("voidsiege", name)


_glossary = Glossary(shown)
tr, trn, listing = _glossary.tr, _glossary.trn, _glossary.listing
