"""What an organiser decides."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from engine.common import durations
from engine.common.durations import DAY, MINUTE
from engine.common.language import commas, keyword, keywords, later, tr
from engine.common.names import fold, match
from engine.common.refusal import Refusal
from engine.common.settings import SettingInfo, Settings
from engine.common.typed_text import split_list

Format = Literal["swiss", "elimination", "round-robin", "league"]
TieBreak = Literal["sos", "vp", "head-to-head", "seed"]
Mode = Literal["full", "table", "elsewhere"]
keywords("swiss", "elimination", "round-robin", "league", "full", "table", "elsewhere")
keywords("sos", "vp", "head-to-head", "seed")
MAX_PLAYERS, MAX_ROUND_ROBIN, MAX_LEAGUE = 1024, 64, 32
FIXED_AT_START = ("format", "mode", "limit", "check-in", "rated", "win", "draw", "loss", "tie-breaks")
"""Players chose their rosters, or played their games, by these."""


def _length(value: object) -> object:
    if not isinstance(value, str):
        return value
    if not 10 * MINUTE <= (seconds := durations.parse(value)) <= 90 * DAY:
        raise Refusal(tr("“{value}” will not do: it must be from 10 minutes to 90 days.", value=value))
    return seconds


def _optional(value: object) -> object:
    return None if isinstance(value, str) and fold(value) in ("auto", "none", "off", "0") else value


def _listed(value: object) -> object:
    return split_list(value, also=";；") if isinstance(value, str) else value


def _tie_breaks(value: object) -> object:
    words = _listed(value)
    if not isinstance(words, list):
        return words
    named = list(dict.fromkeys([*(match(word, get_args(TieBreak), tr("tie-break")) for word in words), "seed"]))
    return named[: named.index("seed") + 1]


def _spell_order(tie_breaks: list[str]) -> str:
    return commas(map(keyword, tie_breaks))


def _spell_clock(seconds: int | None) -> str:
    return durations.spell(seconds) if seconds else "auto"


Length = Annotated[int, BeforeValidator(_length)]
Points = Annotated[int, Field(ge=0, le=100)]
_OPTIONAL = BeforeValidator(_optional)


class TournamentSettings(Settings):
    format: Annotated[Format, SettingInfo(later("how players are paired"))] = "swiss"
    rounds: Annotated[
        Annotated[int, Field(ge=1, le=63)] | None,
        _OPTIONAL,
        SettingInfo(later("Swiss rounds; auto leaves one player unbeaten"), spell=lambda rounds: str(rounds or "auto")),
    ] = None
    cut: Annotated[
        Annotated[int, Field(ge=2, le=64)] | None,
        _OPTIONAL,
        SettingInfo(later("how many go on to a knockout"), spell=lambda cut: str(cut or "none")),
    ] = None
    mode: Annotated[Mode, SettingInfo(later("full: refereed here; table: timing only; elsewhere: players report"))] = (
        "full"
    )
    scenarios: Annotated[
        list[str], BeforeValidator(_listed), SettingInfo(later("one for each round, repeating"), spell=", ".join)
    ] = []
    limit: Annotated[
        Annotated[int, Field(ge=1, le=100_000)] | None,
        _OPTIONAL,
        SettingInfo(later("the most that a roster may cost"), spell=lambda limit: str(limit or "none")),
    ] = None
    late_entry: Annotated[bool, SettingInfo(later("players may join a Swiss event between rounds"))] = True

    rated: Annotated[bool, SettingInfo(later("its games count for /ladder"))] = True
    check_in: Annotated[bool, SettingInfo(later("players must check in before the start"))] = False
    advance: Annotated[Literal["auto", "manual"], SettingInfo(later("manual: the organiser releases each round"))] = (
        "auto"
    )
    no_show: Annotated[
        Length | None,
        _OPTIONAL,
        SettingInfo(
            later("time to make a first move in a refereed game"), spell=lambda t: durations.spell(t) if t else "off"
        ),
    ] = 3 * DAY
    deadline: Annotated[Length, SettingInfo(later("how long a round or league lasts"), spell=durations.spell)] = (
        14 * DAY
    )
    clock: Annotated[
        Length | None,
        _OPTIONAL,
        SettingInfo(later("each player's total for a round; auto is half of it"), spell=_spell_clock),
    ] = None
    at_deadline: Annotated[Literal["vp", "judge"], SettingInfo(later("what settles an unfinished game"))] = "vp"
    unplayed: Annotated[
        Literal["judge", "nothing"], SettingInfo(later("a league's unplayed games go to a judge, or score nothing"))
    ] = "judge"
    confirm: Annotated[Length, SettingInfo(later("time to dispute a reported result"), spell=durations.spell)] = 2 * DAY

    win: Annotated[Points, SettingInfo(later("match points for a win or a bye"))] = 3
    draw: Annotated[Points, SettingInfo(later("match points for a draw"))] = 1
    loss: Annotated[Points, SettingInfo(later("match points for a loss"))] = 0
    tie_breaks: Annotated[
        list[TieBreak],
        BeforeValidator(_tie_breaks),
        SettingInfo(later("in order; seed comes last"), spell=_spell_order),
    ] = list(get_args(TieBreak))

    game: dict[str, str] = {}
    """The game's own settings, for every table."""

    def check(self) -> None:
        if self.rounds and self.format == "league":
            raise Refusal(tr("A league is played in any order, so it has no rounds. Leave `rounds` on auto."))
        if self.rounds and self.format != "swiss":
            raise Refusal(
                tr(
                    "In the {format} format the players decide the number of rounds. Leave it on auto.",
                    format=keyword(self.format),
                )
            )
        if self.cut and self.format == "elimination":
            raise Refusal(tr("Single elimination is a knockout already, so it takes no cut."))
        if not self.win >= self.draw >= self.loss or self.win == self.loss:
            raise Refusal(
                tr("A win must be worth more than a loss, and a draw no more than a win or less than a loss.")
            )

    def scenario(self, round_number: int) -> str | None:
        return self.scenarios[(round_number - 1) % len(self.scenarios)] if self.scenarios else None
