"""The battle map, by itself or with one unit's reach, range and sight laid over it."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import shapely

from engine.common.language import keyword, later, trc
from engine.common.picture import Picture
from engine.render.drawing import fit, key_to, picture, undrawable, write
from rules.voidsiege.mechanics import areas, battlefield
from rules.voidsiege.mechanics.areas import Area
from rules.voidsiege.mechanics.resolution_order import when_it_resolves
from rules.voidsiege.mechanics.vantage import supposing
from rules.voidsiege.model.battle import SEATS, SIDES, Battle, Declared, Objective, Unit, opponent
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import DEPLOYMENT, TABLE, Point, from_edge, inches, place
from rules.voidsiege.model.words import listing, series, shown, tr
from rules.voidsiege.views.board import condition
from rules.voidsiege.views.map_chart import FAINT, INK, PAPER, SMALL, Chart, Entry, around
from rules.voidsiege.views.map_tokens import COLOURS, Tokens

GOLD, COVER, LEAVES, WALL, SHADOW, THREAT = "#ffd666", "#3d6b45", "#8fcb93", "#7b808a", "#07080b", "#e59bff"
_RINGS = {"scores": later("scores {inches}"), "contests": later("contests {inches}"), "costs": later("HQ {inches}")}
_LONGEST_KEY = 16
_NEARBY = 10
"""An objective this many inches from a unit is kept in view, and so is the nearest."""
_WHOLE_TABLE = [(0.0, 0.0), (TABLE, TABLE)]


class Layer(NamedTuple):
    """An area that is drawn as its entry in the legend looks."""

    area: Area
    entry: Entry
    opacity: float = 0.25


@dataclass
class Overlay:
    """What a picture shows beyond the position."""

    alt: list[str] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    keep_in_view: list[Point] = field(default_factory=list)
    close_up: bool = False
    """Nothing else need be in view."""
    planned: Declared | None = None
    shootable: list[str] = field(default_factory=list)
    moved_first: str | None = None
    """An enemy whose declared move comes first, so that it is judged at its ghost."""
    marks: Mapping[str, Point] = field(default_factory=dict)

    def add_reach(self, battle: Battle, unit: Unit, *commands: Command) -> None:
        lengths = [inches(battlefield.reach(unit, command)) for command in commands]
        entry = Entry("area", COLOURS[unit.seat], fit(tr("reach {lengths}", lengths=series(lengths)), SMALL, 400))
        for command, far in zip(commands, lengths, strict=True):
            area = areas.reachable(battle, unit, command)
            self.layers.append(Layer(area, entry, 0.25 if len(commands) == 1 else 0.14))
            self.keep_in_view += _corners(area)
            self.alt.append(tr("{unit} can {command} up to {far}.", unit=unit.name, command=command.name, far=far))

    def add_sight(self, battle: Battle, unit: Unit, eye: Point, weapon: str | None = None) -> None:
        """Add what the unit would see from `eye`, and what it could shoot with this weapon or else with any."""
        guns = [each for each in battlefield.weapons(unit, melee=False) if weapon in (None, each.name)]
        foes, hidden = battle.standing(opponent(unit.seat)), areas.hidden(battle, eye)
        if not hidden.is_empty:
            self.layers.insert(0, Layer(hidden, Entry("area", SHADOW, trc("map", "hidden")), 0.62))
        if far := max((gun.range or 0 for gun in guns), default=0):
            self.layers.append(
                Layer(areas.disc(eye, far), Entry("dashes", INK, trc("map", "range {inches}", inches=inches(far))))
            )
        self.shootable = [
            foe.name for foe in foes if any(not battlefield.obstacle_to_shot(battle, unit, g, eye, foe) for g in guns)
        ]
        if self.shootable:
            self.alt.append(
                tr(
                    "From {place} it has range and sight to {shootable}.",
                    place=place(eye),
                    shootable=listing(self.shootable),
                )
            )
        elif guns:
            self.alt.append(tr("From {place} it can shoot nobody.", place=place(eye)))


def of_everything(battle: Battle) -> Picture:
    """Draw the map with every objective and piece of terrain in view."""
    ground = [piece.shape for piece in battle.terrain] + [areas.disc(each.at, 1) for each in battle.objectives]
    return draw(battle, Overlay(keep_in_view=[corner for area in ground for corner in _corners(area)]))


def of_command(battle: Battle, planned: Declared) -> Picture:
    """Draw a command that is not yet declared."""
    unit, command, overlay = battle.actor(planned), battle.commands[planned.command], Overlay(planned=planned)
    if command.move:
        overlay.add_reach(battle, unit, command)
    then, original = battle, None if battle.exchange.over else battle.exchange.declared[-1]
    if original and original.to and when_it_resolves(battle, original, planned) == "after":
        then, overlay.moved_first = supposing(battle, battle.actor(original), original.to), original.unit
    overlay.add_sight(then, unit, planned.to or unit.at, None if planned.charge else planned.weapon)
    return draw(battle, overlay)


def of_destinations(battle: Battle, unit: Unit | None, command: Command | None, marks: Mapping[str, Point]) -> Picture:
    """Draw lettered places to choose from."""
    overlay = Overlay(marks=marks, keep_in_view=list(marks.values()))
    if unit and command:
        foes = sorted((foe.at for foe in battle.standing(opponent(unit.seat))), key=lambda at: math.dist(at, unit.at))
        overlay.keep_in_view += [unit.at, *foes[:1]]
        overlay.close_up = True
        overlay.add_reach(battle, unit, command)
    return draw(battle, overlay)


def of_placing(battle: Battle, name: str, at: Point, seat: int, allowed: Area) -> Picture:
    """Draw a unit or an objective as if it were put `at` a place within `allowed`."""
    overlay = Overlay(
        [tr("{name} would stand at {place}.", name=name, place=place(at))], keep_in_view=_corners(allowed)
    )
    overlay.layers.append(Layer(allowed, Entry("area", COLOURS[seat], tr("may stand"))))
    if unit := battle.units.get(name):
        overlay.planned = Declared(seat=seat, command="", unit=name, to=at)
        overlay.add_sight(battle, unit, at)
        if not unit.present:
            fresh = unit.but(at=at, place="edge", models=unit.models or unit.profile.models)
            battle = battle.model_copy(update={"units": battle.units | {name: fresh}})
    else:
        moved = [each.but(at=at) if each.name == name else each for each in battle.objectives]
        battle = battle.model_copy(update={"objectives": moved})
    return draw(battle, overlay)


def of_unit(battle: Battle, unit: Unit) -> Picture:
    """Draw what a unit could do in its next activation: its moves, its sight and its threat."""
    overlay = Overlay()
    overlay.add_reach(battle, unit, *areas.distinct_moves(battle, unit))
    overlay.add_sight(battle, unit, unit.at)
    for charge, words in ((True, later("charge {inches}")), (False, later("threat {inches}"))):
        if (threat := areas.threat(battle, unit, charge)) and threat.command.move:
            entry = Entry("line" if charge else "dashes", THREAT, tr(words, inches=inches(threat.inches)))
            overlay.layers.append(Layer(threat.area, entry))
    return draw(battle, overlay)


def draw(battle: Battle, overlay: Overlay | None = None) -> Picture:
    overlay = overlay or Overlay()
    declared = [] if battle.exchange.over else list(battle.exchange.declared)
    declared += [overlay.planned] if overlay.planned else []
    chart = Chart(_in_view(battle, overlay, declared), _legend(battle, overlay))
    _ground(chart, battle)
    for area, entry, opacity in overlay.layers:
        if entry.look == "area":
            chart.fill(area, entry.colour, opacity)
        if entry.colour != SHADOW:
            chart.outline(area, entry.colour, 2 if entry.look == "area" else 3, dashed=entry.look == "dashes")
    for piece in battle.terrain if overlay.layers else ():  # Cover must show through a shadow.
        if piece.cover and not piece.blocks_sight:
            chart.fill(piece.shape, COVER, 0.4)
    for objective in battle.objectives:
        _objective(chart, battle, objective)

    tokens = Tokens(chart, battle, declared)
    marks = {letter: chart.room_near(chart.frame.pixel(at), 16) for letter, at in overlay.marks.items()}
    tokens.find_room_for_names()
    stand_ins = tokens.stand_ins | _name_the_ground(chart, battle)
    if overlay.layers and len(stand_ins) > _LONGEST_KEY:  # A preview's own words must still fit in its message.
        concerned = {
            *overlay.shootable[:_LONGEST_KEY],
            *(name for each in declared for name in (each.unit, each.target)),
        }
        stand_ins = {drawn: name for drawn, name in stand_ins.items() if name in concerned}
    tokens.draw(overlay.shootable, overlay.moved_first)
    for letter, at in marks.items():
        chart.pen.line((chart.frame.pixel(overlay.marks[letter]), at), INK, 2)
        chart.pen.ellipse(around(at, 16, 16), INK)
        write(chart.image, (at[0], at[1] - 3), letter, SMALL + 2, PAPER, "mm")
    key = key_to({drawn: shown(name) for drawn, name in stand_ins.items()})
    # The alt text names every unit in full, so it needs no key.
    return replace(picture(chart.finish(), " ".join(_alt(battle, overlay, declared))), key=key)


def _corners(area: Area) -> list[Point]:
    left, top, right, bottom = area.bounds
    return [] if area.is_empty else [(left, top), (right, bottom)]


def _in_view(battle: Battle, overlay: Overlay, declared: list[Declared]) -> list[Point]:
    points = [*overlay.keep_in_view, *(each.to for each in declared if each.to)]
    points += [battle.units[name].at for each in declared for name in (each.unit, each.target) if name]
    if overlay.close_up:
        return points
    points += [unit.at for unit in battle.units.values() if unit.present]
    if not battle.turn or not points:
        return _WHOLE_TABLE
    away = {each.name: min(math.dist(each.at, point) for point in points) for each in battle.objectives}
    near = max(_NEARBY, min(away.values(), default=0))
    for objective in (each for each in battle.objectives if away[each.name] <= near):
        widest = max((ring.inches for ring in areas.rings(battle, objective)), default=0)
        # The frame's own margin takes in most of a zone.
        points += [objective.at, *_corners(areas.disc(objective.at, widest - 2))]
    return points


def _legend(battle: Battle, overlay: Overlay) -> Iterator[Entry]:
    """An overlay's entries take the place of those that every other map has shown."""
    if overlay.layers:
        yield from (layer.entry for layer in overlay.layers)
        if overlay.shootable:
            yield Entry("ring", INK, tr("can shoot"))
        return
    for objective in battle.objectives:
        for ring in areas.rings(battle, objective):
            look = Entry("ring" if ring.does == "scores" else "dashes", GOLD if ring.does != "costs" else THREAT, "")
            yield look._replace(words=tr(_RINGS[ring.does], inches=inches(ring.inches)))
    for piece in battle.terrain:
        if piece.blocks_sight or piece.cover:
            yield Entry("area", WALL, tr("wall")) if piece.blocks_sight else Entry("area", COVER, keyword("cover"))


def _ground(chart: Chart, battle: Battle) -> None:
    for seat in SEATS if battle.scenario.formations else ():
        left, right = sorted(from_edge(seat, depth, 0)[0] for depth in (0, DEPLOYMENT))
        chart.fill(shapely.box(left, 0, right, TABLE), COLOURS[seat], 0.08)
    for piece in battle.terrain:
        if piece.blocks_sight or piece.cover:
            chart.fill(piece.shape, WALL if piece.blocks_sight else COVER, 1)
        chart.outline(piece.shape, INK if piece.blocks_sight else LEAVES, 3 if piece.blocks_sight else 2)
        if piece.blocks_sight:  # Names are hard to read on its pale grey.
            low, high = map(chart.frame.pixel, _corners(piece.shape))
            chart.avoided.append((*low, *high))


def _objective(chart: Chart, battle: Battle, objective: Objective) -> None:
    """Its scoring zone takes the colour of a side that holds it."""
    rings = areas.rings(battle, objective)
    contested = any(ring.does == "contests" for ring in rings)
    for ring in rings:
        zone = areas.disc(objective.at, ring.inches)
        if ring.does == "scores":
            holders = [seat for seat in SEATS if contested and battlefield.holds(battle, seat, objective, ring.inches)]
            chart.fill(zone, COLOURS[holders[0]] if len(holders) == 1 else GOLD, 0.22)
        chart.outline(zone, THREAT if ring.does == "costs" else GOLD, 3, dashed=ring.does != "scores")
    x, y = chart.frame.pixel(objective.at)
    chart.pen.polygon([(x, y - 13), (x + 13, y), (x, y + 13), (x - 13, y)], GOLD, PAPER)
    wide = _zone_in_pixels(chart, battle, objective) + 8
    chart.avoided += [around((x, y), 13, 13), around((x, y), wide, wide)]


def _zone_in_pixels(chart: Chart, battle: Battle, objective: Objective) -> float:
    scoring = (ring.inches for ring in areas.rings(battle, objective) if ring.does == "scores")
    return max(scoring, default=1) * chart.frame.inch


def _name_the_ground(chart: Chart, battle: Battle) -> dict[str, str]:
    """Name what there is room to, and leave the rest to the alt text. Return the names behind any stand-ins."""
    for objective in battle.objectives:
        words = shown(objective.name) + ("" if objective.value is None else f" = {objective.value}")
        centre, zone = chart.frame.pixel(objective.at), _zone_in_pixels(chart, battle, objective)
        if at := chart.room_for_words(words, SMALL, centre, zone) or chart.room_for_words(words, SMALL, centre, 13):
            chart.write(at, words, SMALL, GOLD)
    stand_ins: dict[str, str] = {}
    lacking = undrawable(shown(piece.name) for piece in battle.terrain)
    for number, piece in enumerate(battle.terrain, 1):
        name = shown(piece.name)
        words = tr("Terrain #{number}", number=number) if name in lacking else fit(name, SMALL - 3, 170)
        if at := chart.room_for_words(words, SMALL - 3, chart.frame.pixel(piece.centre), 0):
            chart.write(at, words, SMALL - 3, FAINT)
            stand_ins |= {words: name} if name in lacking else {}
    return stand_ins


def _alt(battle: Battle, overlay: Overlay, declared: list[Declared]) -> Iterator[str]:
    """What is special to this picture comes first, since a long text is cut short."""
    turn = tr("Turn {turn}", turn=battle.turn) if battle.turn else tr("Setting up")
    yield (
        tr("VoidSiege map. {turn} · {scenario}.", turn=turn, scenario=battle.scenario.name)
        if battle.scenario.name
        else tr("VoidSiege map. {turn}.", turn=turn)
    )
    for each in declared:
        if each.command and each.to:
            yield tr("An arrow takes {unit} to {place}.", unit=each.unit, place=place(each.to))
        if each.target:
            yield tr("{unit} aims at {target}.", unit=each.unit, target=each.target)
    yield from overlay.alt
    yield from (
        tr("Mark {letter} is at {place}.", letter=letter, place=place(at)) for letter, at in overlay.marks.items()
    )
    yield from (
        tr("{side} {unit}: {condition}.", side=SIDES[unit.seat], unit=unit.name, condition=condition(battle, unit))
        for unit in battle.units.values()
    )
    yield from (tr("{name} at {place}.", name=each.name, place=place(each.at)) for each in battle.objectives)
    yield from (tr("{name} at {place}.", name=piece.name, place=place(piece.centre)) for piece in battle.terrain)
