"""The JSON export: one flat object of strings, whose tables are parallel arrays."""

import re
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field
from pydantic_core import from_json

from engine.common.markup import plural, tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import validate
from rules.nechronica.model.terms import LOCATIONS
from rules.nechronica.rosters.charasheet.sheet import MAX_ROWS, SKILL, FetterRow, Row, Sheet, blank, plain, quoted

_CALLBACK = re.compile(r"(?:/\*\*/\s*)?[\w$.]+\s*\(\s*(?=\{)")
_SLOTS = dict(zip("1234567", [SKILL, SKILL, SKILL, *LOCATIONS], strict=True))
_TIMINGS = dict(zip("01234", ["auto", "action", "check", "damage", "rapid"], strict=True))
_AREAS = dict(zip("012", ["Limbo", "Elysium", "Eden"], strict=True))


def _digits(value: object) -> object:
    if value is None:
        return ""
    return str(value) if type(value) is int else value


def _flag(value: object) -> object:
    return False if value in ("", None) else value


Words = Annotated[str, BeforeValidator(lambda value: "" if value is None else value)]
Figure = Annotated[str, BeforeValidator(_digits)]
WordColumn = Annotated[list[Words], Field(max_length=MAX_ROWS)]
FigureColumn = Annotated[list[Figure], Field(max_length=MAX_ROWS)]
FlagColumn = Annotated[list[Annotated[bool, BeforeValidator(_flag)]], Field(max_length=MAX_ROWS)]


class _Export(BaseModel):
    """The site's own keys. Those that do not bear on a battle are ignored."""

    pc_name: Words = ""
    data_title: Words = ""
    Position_Name: Words = ""
    MCLS_Name: Words = ""
    SCLS_Name: Words = ""
    sex: Words = ""
    """The starting area: the site's games share their keys."""
    SL_sex: Figure = ""
    Act_Total: Figure = ""
    Power_name: WordColumn
    Power_hantei: FigureColumn = []
    V_Power_hantei: FigureColumn = []
    Power_timing: FigureColumn
    Power_cost: FigureColumn
    Power_range: FigureColumn
    Power_memo: FigureColumn
    Power_Lost: FlagColumn = []
    Power_Used: FlagColumn = []
    roice_name: WordColumn = []
    roice_pos: WordColumn = []
    roice_damage: FigureColumn = []
    kakera_name: WordColumn = []


def recognises(text: str) -> bool:
    return text.lstrip().startswith("{") or bool(_CALLBACK.match(text.lstrip()))


def parse(text: str, source: str) -> Sheet:
    export = validate(_Export, _object(text, source), source)
    slots = "V_Power_hantei" if export.V_Power_hantei and not export.Power_hantei else "Power_hantei"
    marks = [key for key in ("Power_Lost", "Power_Used") if key in export.model_fields_set]
    _check_lengths(export, source, "Power_name", slots, "Power_timing", "Power_cost", "Power_range", "Power_memo")
    _check_lengths(export, source, "Power_name", *marks)
    _check_lengths(export, source, "roice_name", "roice_pos", "roice_damage")
    rows = [
        Row(
            name=name,
            slot=_SLOTS.get(plain(getattr(export, slots)[n]), ""),
            timing=_TIMINGS.get(plain(export.Power_timing[n]), export.Power_timing[n]),
            cost=export.Power_cost[n],
            range=export.Power_range[n],
            effect=export.Power_memo[n],
            broken=any(export.Power_Lost[n : n + 1]),
            spent=any(export.Power_Used[n : n + 1]),
        )
        for n, name in enumerate(export.Power_name)
    ]
    return Sheet(
        name=export.pc_name,
        title=export.data_title,
        classes=[export.Position_Name, export.MCLS_Name, export.SCLS_Name],
        area=_AREAS.get(plain(export.SL_sex), export.SL_sex) if blank(export.sex) else export.sex,
        max_ap=export.Act_Total,
        memories=sum(not blank(name) for name in export.kakera_name),
        rows=rows,
        fetters=list(map(FetterRow, export.roice_name, export.roice_pos, export.roice_damage)),
    )


def _object(text: str, source: str) -> dict[str, object]:
    text = text.strip()
    if callback := _CALLBACK.match(text):
        text = text[callback.end() :].removesuffix(";").rstrip().removesuffix(")")
    try:
        data = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise Refusal(f"{source} is cut off before its JSON ends. Download the sheet again.") from None
        raise Refusal(f"{source} is not valid JSON: {tidy(str(error))}.") from None
    if not isinstance(data, dict) or "game" not in data:
        raise Refusal(f"{source} is not a sheet from charasheet.vampire-blood.net: it has no “game” at its top level.")
    if plain(str(data["game"])).casefold() != "nechro":
        raise Refusal(f"{source} is a sheet for another game, {quoted(str(data['game']))}, not for Nechronica.")
    return data


def _check_lengths(export: _Export, source: str, names: str, *columns: str) -> None:
    wanted = len(getattr(export, names))
    for column in columns:
        if (found := len(getattr(export, column))) != wanted:
            raise Refusal(
                f"{source} is damaged: {names} has {plural(wanted, 'row')} but {column} has {found}. "
                "Download the sheet again."
            )
