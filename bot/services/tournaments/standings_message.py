"""Standings, the podium and the bracket, as they read on a phone."""

from collections.abc import Callable, Mapping, Sequence

from bot.formatting import clip, fits
from bot.messages import Button, Control, File, Message
from bot.services.outbox import queuing
from bot.services.outbox.delivery import Delivery, Record
from bot.services.outbox.front_end import Undelivered
from bot.services.tournaments import bracket_picture, cross_table_picture, loaded_tournament, wording
from bot.services.tournaments.jobs import Bracket
from bot.services.tournaments.loaded_tournament import LoadedTournament
from bot.services.workers import pool
from bot.store import queries
from engine.common.language import later, listing, sentences, tr, trn
from engine.common.markup import bold, player
from engine.common.picture import Picture
from engine.tournament.standings import Standing, champion, standings
from engine.tournament.state import Entrant, Tournament

PAGE = 16
_MEDALS = ("🥇", "🥈", "🥉")
_GONE = {"dropped": later("dropped"), "disqualified": later("disqualified")}
_KEYS = {
    "sos": later("SoS: the opponents' match points a round."),
    "vp": later("VP: victory points."),
    "head-to-head": later("H2H: match points against those who are level."),
}


def line(tournament: Tournament, row: Standing) -> str:
    score = trn(
        "{player} · {n} pt · {wins}-{draws}-{losses}",
        "{player} · {n} pts · {wins}-{draws}-{losses}",
        row.points,
        player=player(row.entrant),
        wins=row.wins,
        draws=row.draws,
        losses=row.losses,
    )
    return f"{bold(str(row.rank))} {score}" if row.rank else f"{score} · {tr(_GONE[tournament.players[row.entrant]])}"


def lines(tournament: Tournament, rows: Sequence[Standing]) -> list[str]:
    level: dict[int, int] = {row.level_with: row.rank for row in rows if row.level_with and row.rank}
    places = listing(f"{best}–{last}" for best, last in level.items() if last > best)
    notes = [tr("Records are wins-draws-losses.")]
    if any(last > best for best, last in level.items()):
        notes.append(tr("Level on every tie-break, so placed by lot: {places}.", places=places))
    if tournament.seeds:
        notes.append(tr("The knockout decides the top places."))
    return [*(line(tournament, row) for row in rows), sentences(*notes)]


def tie_break_lines(tournament: Tournament, rows: Sequence[Standing]) -> list[str]:
    order, found = tournament.terms.tie_breaks, []
    for row in (row for row in rows if row.rank):
        figures = {
            "sos": tr("SoS {figure}", figure=f"{float(row.sos):.3f}"),
            "vp": f"VP {row.vp}",
            "head-to-head": tr("H2H {figure}", figure=row.head_to_head),
            "seed": tr("lot {seed}", seed=row.seed) if row.level_with else "",
        }
        found += [line(tournament, row), "↳ " + (" · ".join(filter(None, map(figures.get, order))) or tr("on points"))]
    notes = [tr("The higher wins, from left to right."), *(tr(_KEYS[each]) for each in order if each in _KEYS)]
    if "vp" in order and tournament.credits_short_wins:
        notes.append(tr("A win by concession, time or forfeit counts at least an average win's VP."))
    return [*found, sentences(*notes)]


def buttons(tournament: LoadedTournament, rows: Sequence[Standing], shown: int) -> list[Control]:
    more = [Button(label=tr("All standings"), press=tournament.press("standings"))] if len(rows) > shown else []
    return [*more, Button(label=tr("Tie-breaks"), press=tournament.press("standings", ties=True))]


def after_round(tournament: LoadedTournament) -> Message:
    state, rows = tournament.state, standings(tournament.state)
    heading = bold(
        tr(
            "{tournament}: standings after {round}",
            tournament=tournament.name,
            round=wording.round_title(state, len(state.rounds)),
        )
    )
    if state.in_league:
        heading = bold(tr("{tournament}: the league's games are over", tournament=tournament.name))
    body = [heading, *lines(state, rows[:PAGE])]
    if state.next_stage == "knockout" and not state.seeds:
        body.append(tr("The top {cut} go on to the knockout.", cut=min(state.terms.cut or 0, len(state.active))))
    message = Message(text=tournament.named("\n".join(body)), controls=buttons(tournament, rows, PAGE))
    if state.held:
        upcoming = wording.next_title(state)
        message.text += "\n" + tournament.named(
            tr("{player}: {upcoming} waits until you release it.", player=player(0), upcoming=upcoming), mention=True
        )
        press = tournament.press("next", after=len(state.rounds))
        message.controls.insert(
            0, Button(label=tr("Release {upcoming}", upcoming=upcoming), press=press, style="success")
        )
        message.ping = tournament.ids([0])
    return message


def podium(tournament: LoadedTournament) -> Message:
    state, rows = tournament.state, standings(tournament.state)
    ranked = [row for row in rows if row.rank]
    if state.cancelled or not ranked:
        return Message(text=tr("**{tournament}** has been called off.", tournament=tournament.name))
    winner = champion(state)
    if winner is None:
        text = tr(
            "**{tournament}** is over, with no champion: nobody won the deciding game.", tournament=tournament.name
        )
    else:
        text = tournament.named(
            tr("{player} wins **{tournament}**!", player=player(winner), tournament=tournament.name), mention=True
        )
    body = lines(state, ranked[:PAGE])
    for place, medal in enumerate(_MEDALS[: len(ranked)] if winner is not None else ()):
        body[place] = f"{medal} {body[place]}"
    text += "\n" + tournament.named("\n".join(body))
    return Message(
        text=text, controls=buttons(tournament, rows, PAGE), ping=tournament.ids([] if winner is None else [winner])
    )


async def with_bracket(tournament: LoadedTournament, message: Message) -> Message:
    return await _with_picture(tournament, message, bracket_picture.draw, "bracket.png")


async def with_cross_table(tournament: LoadedTournament, message: Message) -> Message:
    return await _with_picture(tournament, message, cross_table_picture.draw, "cross-table.png")


async def _with_picture(
    tournament: LoadedTournament,
    message: Message,
    draw: Callable[[Tournament, Mapping[Entrant, str]], Picture | None],
    file_name: str,
) -> Message:
    """The message with the picture, if there is one, and the names that the picture cannot draw."""
    # The picture cuts a long name short, which must not cost a namesake the tag.
    tagged = {number: clip(each.user.name, 8) + each.tag for number, each in tournament.members.items() if each.tag}
    drawn = await pool.run(pool.PICTURE, draw, tournament.state, tournament.names | tagged)
    if drawn is None:
        return message
    files = [File(name=file_name, content=drawn.png, alt=drawn.alt)]
    return message.model_copy(update={"text": f"{message.text}\n{drawn.key}".rstrip(), "files": files})


async def deliver_bracket(delivery: Delivery) -> Record | None:
    """With the podium, if it was over by then. It is drawn only now, so that no transaction waits for a picture."""
    job, row = Bracket.model_validate_json(delivery.row.payload), delivery.row
    async with delivery.database.read() as sql:
        tournament = await loaded_tournament.load(sql, job.event)
        newer = [] if job.state else await queries.tournaments.queued_after(sql, row.id, row.channel_id, row.kind)
    superseded = any(Bracket.model_validate_json(each).event == job.event for each in newer)
    if tournament is None or tournament.state.cancelled or superseded:
        return None
    tournament.state = job.state or tournament.state
    over = tournament.state.status == "over"
    message = (
        podium(tournament) if over else Message(text=tr("The bracket of {tournament}.", tournament=tournament.name))
    )
    pictured = await with_bracket(tournament, message)
    if not fits(pictured.text):
        pictured.text = message.text + "\n" + tr("/tournament standings has the names behind the picture's seeds.")
    try:
        await delivery.front.send(delivery.place, pictured, row.nonce)
    except Undelivered as failure:
        if failure.cause != "rejected" or not over:
            raise
        return lambda tx: queuing.post(tx, delivery.place, message)  # The champion is named, picture or no picture.
    return None
