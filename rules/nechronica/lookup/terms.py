"""The maneuvers and kinds of maneuver that a question can name."""

import re
from dataclasses import dataclass

from engine.common.language import later, trc
from engine.parts.lookups import Verdict
from rules.nechronica.declaring.legality import lends
from rules.nechronica.model import catalogue, vocabulary
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import REROLL
from rules.nechronica.model.words import shown, text_of, tr
from rules.nechronica.views import descriptions

KINDS = {  # not shown
    "action": (later("an Action"), "Axe", "Jaw"),
    "attack": (later("an attack"), "Axe", "Jaw"),
    "move": (later("a Move"), "Bone", "Shoulder"),
    "rapid": (later("a Rapid"), "Waltz", "Concentration"),
    "rapid-move": (later("a Rapid Move"), "Wire Reel", "Hopper"),
    "rapid-attack": (later("a Rapid attack"), "Assassin Blade", "Hand Grenade"),
    "hinder-move": (later("Hinder Move"), "Tentacles", "Mecha-Tentacle"),
    "support": (later("Support"), "Forearm", "Albino"),
    "hinder": (later("Hinder"), "Foot", "Blood-Stained"),
    "check": (later("a Check maneuver"), "Forearm", "Albino"),
    "defend": (later("Defend"), "Armor Skin", "Steel Bones"),
    "boost": (later("a damage boost"), "Barbed Wire", "Spikes"),
    "damage": (later("a Damage maneuver"), "Armor Skin", "Steel Bones"),
    "reroll": (later("a madness reroll"), REROLL, REROLL),
}
"""What players call a kind of maneuver, and two that are typical of it."""
WEAPONS = {  # not shown
    "spirit": (later("a Spirit Attack"), "Moan"),
    "area": (later("an Area attack"), "Dynamite"),
    "explosive": (later("an Explosive attack"), "Shotgun"),
    "dismember": (later("a Dismember attack"), "Chainsaw"),
    "stagger": (later("a Stagger attack"), "Electrigger"),
    "chain": (later("a Chain attack"), "Flesh Whip"),
    "ranged": (later("a Ranged attack"), "Bear Gun"),
    "blast": (later("a Blast attack"), "Flamethrower"),
    "unarmed": (later("an Unarmed attack"), "Stinger"),
    "melee": (later("a Melee attack"), "Axe"),
}
"""The sorts of attack, and one that is typical of each."""
STEPS = ("action", "rapid", "check", "damage")
_REROLLING = "Dance of Death"  # not shown
_COMMON_EFFECTS = ("support", "hinder", "defend", "boost", "move", "hinder-move", "repair")


def entry_id(kind: str, name: str) -> str:
    return f"nc.{kind}.{re.sub('[^a-z]+', '-', name.casefold()).strip('-')}"


def kinds_of(maneuver: Maneuver) -> set[str]:
    """The concepts that its name stands for. One with an unusual effect is no fair example of its timing."""
    kinds = {"@auto"} if maneuver.timing == "auto" and maneuver.effects and not maneuver.on else set()
    for effect in maneuver.all_effects:
        if isinstance(effect, vocabulary.Strike) and maneuver.timing in ("action", "rapid"):
            kinds |= {"@attack"} if maneuver.timing == "action" else {"@rapid", "@rapid-attack"}
            kinds |= {effect.type, *effect.extras}
        elif effect.do in _COMMON_EFFECTS and maneuver.timing != "auto":
            kinds.add("repair" if effect.do == "repair" else f"@{effect.do}")
            kinds |= {f"@{maneuver.timing}"} - {"@action"}
    if maneuver.timing == "auto" and maneuver.windows:
        kinds.add("@optional")
    if maneuver.range[0] in "1234":
        kinds.add("distant")
    if maneuver.uses in ("none", "instance") and maneuver.timing in STEPS[1:]:
        kinds.add("repeatable")
    return kinds | ({"@rapid-move"} if {"@rapid", "@move"} <= kinds else set())


@dataclass(frozen=True)
class Term:
    """A maneuver or a kind of maneuver, and the one that is played for it."""

    word: str
    label: str
    command: str

    @classmethod
    def of(cls, word: str, second: bool = False) -> "Term":
        if word in KINDS:
            return cls(word, tr(KINDS[word][0]), KINDS[word][1 + second])
        if word in WEAPONS:
            return cls(word, tr(WEAPONS[word][0]), WEAPONS[word][1])
        return cls(word, trc("maneuver in a sentence", "{name}", name=shown(word)), word)

    @property
    def named(self) -> bool:
        return self.word == self.command

    @property
    def maneuver(self) -> Maneuver:
        """A madness reroll is timed like any other reroll."""
        return catalogue.maneuvers()[_REROLLING if self.command == REROLL else self.command]

    @property
    def timing(self) -> str:
        return next((step for step in reversed(STEPS) if step in self.maneuver.windows), "auto")

    @property
    def step(self) -> int:
        return STEPS.index(self.timing)

    @property
    def is_usual(self) -> bool:
        """Whether it does only what others of its kind do."""
        return not self.named or all(
            effect.do in ("attack", *_COMMON_EFFECTS[:-1]) for effect in self.maneuver.all_effects
        )

    @property
    def typed(self) -> str:
        """How it is declared. One that lends its timing names the borrower too."""
        return f"{self.command}: Axe" if lends(self.maneuver) else self.command  # not shown

    @property
    def entry(self) -> str:
        return entry_id("maneuver", self.command)

    def beside(self, other: "Term") -> "Term":
        """Two of one kind are played as two different maneuvers."""
        return Term.of(self.word, second=self.command == other.command)

    def by_its_text(self, yes: bool, asked: str) -> Verdict:
        """A verdict whose reason is what this maneuver says."""
        text = descriptions.full(self.maneuver) or text_of(self.maneuver)
        return Verdict(yes, asked, tr("{name}: {text}", name=self.label, text=text), self.entry)
