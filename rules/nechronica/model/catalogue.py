"""The published parts, skills, enemies and fetters, found by English or Japanese name."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from engine.common.names import fold
from engine.common.rule_entries import Rule, read_rules
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import Enemy

_FILES = ("basic", "armaments", "mutations", "enhancements", "positions", "classes", "pawn-parts")


def text(name: str) -> str:
    return (files("rules.nechronica") / "data" / f"{name}.toml").read_text(encoding="utf-8")


def data(name: str) -> dict[str, Any]:
    return tomllib.loads(text(name))


@cache
def rules() -> dict[str, Rule]:
    return read_rules(text("rules")) | read_rules(text("campaign-rules"))


@cache
def maneuvers() -> dict[str, Maneuver]:
    return {entry["name"]: Maneuver(**entry) for name in _FILES for entry in data(name)["maneuvers"]}


@cache
def fetters() -> dict[str, Maneuver]:
    """Each type of fetter, as the Auto maneuver that binds a Doll while it is mad."""
    return {entry["name"]: Maneuver(category="fetter", **entry) for entry in data("fetters")["fetters"]}


@cache
def fetter_tables() -> dict[str, list[str]]:
    """The types that a d10 gives toward a sister, a neutral and an enemy."""
    tables: dict[str, list[str]] = data("fetters")["tables"]
    return tables


@cache
def enemies() -> dict[str, Enemy]:
    return {entry["name"]: Enemy(**entry) for entry in data("enemies")["enemies"]}


def find_maneuver(typed: str) -> Maneuver | None:
    return _spellings("maneuvers").get(fold(typed))


def find_fetter(typed: str) -> Maneuver | None:
    return _spellings("fetters").get(fold(typed))


def find_enemy(typed: str) -> Enemy | None:
    spelt = (e for e in enemies().values() if fold(typed) in (fold(e.name), fold(e.name) + "s", fold(e.japanese)))
    return next(spelt, None)


@cache
def _spellings(kind: str) -> dict[str, Maneuver]:
    """Where two entries share a spelling, the earlier has it."""
    entries = reversed((maneuvers() if kind == "maneuvers" else fetters()).values())
    return {fold(word): entry for entry in entries for word in (*entry.aliases, entry.japanese, entry.name) if word}
