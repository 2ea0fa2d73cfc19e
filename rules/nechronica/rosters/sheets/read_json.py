"""The sheet site's JSON export: one flat object of strings, whose tables are parallel arrays."""

import re
from itertools import chain, repeat
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field
from pydantic_core import from_json

from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import validate
from rules.nechronica.model import spellings
from rules.nechronica.model.terms import LOCATIONS
from rules.nechronica.model.words import tr, trn
from rules.nechronica.rosters.sheets.sheet import MAX_ROWS, SKILL, FetterRow, Row, Sheet, blank, number, plain, quoted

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
    shuzoku: Words = ""
    age: Figure = ""
    pc_making_memo: Words = ""
    exp_his_sum: Figure = ""
    position: Figure = ""
    MCLS: Figure = ""
    SCLS: Figure = ""
    Position_Name: Words = ""
    MCLS_Name: Words = ""
    SCLS_Name: Words = ""
    sex: Words = ""
    """The starting area: the site's games share their keys."""
    SL_sex: Figure = ""
    Act_Total: Figure = ""
    Act_parts_A: Figure = ""
    Act_parts_B: Figure = ""
    Act_parts_C: Figure = ""
    Act_PartsA_Ef: Figure = ""
    Act_PartsB_Ef: Figure = ""
    Act_PartsC_Ef: Figure = ""
    Power_name: WordColumn
    Power_shozoku: FigureColumn = []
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
    roice_id: FigureColumn = []
    roice_damage: FigureColumn = []
    kakera_name: WordColumn = []


def recognises(text: str) -> bool:
    return text.lstrip().startswith("{") or bool(_CALLBACK.match(text.lstrip()))


def parse(data: object, source: str) -> Sheet:
    _check_game(data, source)
    export = validate(_Export, data, source)
    slots = "V_Power_hantei" if export.V_Power_hantei and not export.Power_hantei else "Power_hantei"
    marks = [key for key in ("Power_Lost", "Power_Used") if key in export.model_fields_set]
    _check_lengths(export, source, "Power_name", slots, "Power_timing", "Power_cost", "Power_range", "Power_memo")
    _check_lengths(export, source, "Power_name", *marks)
    _check_lengths(export, source, "roice_name", "roice_pos", "roice_damage")
    ap_parts = {
        export.Act_parts_A: export.Act_PartsA_Ef,
        export.Act_parts_B: export.Act_PartsB_Ef,
        export.Act_parts_C: export.Act_PartsC_Ef,
    }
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
            origin="".join(export.Power_shozoku[n : n + 1]),
            ap_bonus=number(ap_parts.get(name, "")),
        )
        for n, name in enumerate(export.Power_name)
    ]
    return Sheet(
        name=export.pc_name,
        title=export.data_title,
        classes=[
            _class(export.Position_Name, export.position, "positions"),
            _class(export.MCLS_Name, export.MCLS, "classes"),
            _class(export.SCLS_Name, export.SCLS, "classes"),
        ],
        race=export.shuzoku,
        favor=export.exp_his_sum,
        remarks=[export.pc_making_memo, *ap_parts, export.age],
        area=_AREAS.get(plain(export.SL_sex), export.SL_sex) if blank(export.sex) else export.sex,
        max_ap=export.Act_Total,
        memories=sum(not blank(name) for name in export.kakera_name),
        rows=rows,
        fetters=list(
            map(FetterRow, export.roice_name, export.roice_pos, export.roice_damage, chain(export.roice_id, repeat("")))
        ),
    )


def load(text: str, source: str) -> object:
    text = text.strip()
    if callback := _CALLBACK.match(text):
        text = text[callback.end() :].removesuffix(";").rstrip().removesuffix(")")
    try:
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise Refusal(
                tr("{source} is cut off before its JSON ends. Download the sheet again.", source=source)
            ) from None
        raise Refusal(tr("{source} is not valid JSON: {error}.", source=source, error=tidy(str(error)))) from None


def _class(name: str, code: str, table: str) -> str:
    coded: dict[int, str] = dict(enumerate(spellings.names()[table], 1))
    return coded.get(number(code) or 0, "") if blank(name) else name


def _check_game(data: object, source: str) -> None:
    if not isinstance(data, dict) or "game" not in data:
        raise Refusal(
            tr(
                "{source} is not a sheet from charasheet.vampire-blood.net or CCFOLIA: it has no “game” at its top.",
                source=source,
            )
        )
    if plain(str(data["game"])).casefold() != "nechro":
        raise Refusal(
            tr(
                "{source} is a sheet for another game, {quoted}, not for Nechronica.",
                source=source,
                quoted=quoted(str(data["game"])),
            )
        )


def _check_lengths(export: _Export, source: str, names: str, *columns: str) -> None:
    wanted = len(getattr(export, names))
    for column in columns:
        if (found := len(getattr(export, column))) != wanted:
            raise Refusal(
                trn(
                    "{source} is damaged: {names} has {n} row but {column} has {found}. Download the sheet again.",
                    "{source} is damaged: {names} has {n} rows but {column} has {found}. Download the sheet again.",
                    wanted,
                    source=source,
                    names=names,
                    column=column,
                    found=found,
                )
            )
