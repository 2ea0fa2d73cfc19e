"""A game names the campaign that it carries on, and a card waits in the outbox as a story."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("campaign", sa.Integer(), nullable=True))
    op.add_column("games", sa.Column("rematch", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("opened_in", sa.BigInteger(), nullable=True))
    op.create_index("ix_games_campaign", "games", ["campaign"])
    op.drop_index("ix_games_guild_id", "games")
    op.create_index("ix_games_guild", "games", ["guild_id", "open_in", "id"])
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("language", sa.String(), nullable=False),
    )
    _add_ladder()
    _link_campaigns()
    _rewrite_posts()


def _add_ladder() -> None:
    op.create_table(
        "results",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("tournament_id", sa.Integer()),
        sa.Column("match", sa.Integer()),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("first_id", sa.BigInteger(), nullable=False),
        sa.Column("first_name", sa.String(), nullable=False),
        sa.Column("second_id", sa.BigInteger(), nullable=False),
        sa.Column("second_name", sa.String(), nullable=False),
        sa.Column("winner", sa.Integer()),
        sa.Column("first_rating", sa.Integer()),
        sa.Column("second_rating", sa.Integer()),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_results_guild", "results", ["guild_id", "id"])
    op.create_index("ix_results_first", "results", ["first_id", "guild_id"])
    op.create_index("ix_results_second", "results", ["second_id", "guild_id"])
    op.create_index("ix_results_match", "results", ["tournament_id", "match"], unique=True)
    op.create_table(
        "ratings",
        sa.Column("guild_id", sa.BigInteger(), primary_key=True),
        sa.Column("user_id", sa.BigInteger(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        *(sa.Column(name, sa.Double(), nullable=False) for name in ("mu", "sigma")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("wins", "draws", "losses")),
    )


def _link_campaigns() -> None:
    """Until now a game could carry on only from the one before it in its channel, and said so as it opened."""
    games = sa.table("games", sa.column("id"), sa.column("channel_id"), sa.column("campaign"))
    log = sa.table("log", sa.column("game_id"), sa.column("number"), sa.column("entry"))
    opening = (log.c.game_id == games.c.id, log.c.number < 50, log.c.entry.contains('"action":"carry-on"'))
    carries_on = sa.select(log.c.number).where(*opening).exists()

    connection = op.get_bind()
    latest_campaign: dict[int, int] = {}
    for game, channel, carried in connection.execute(
        sa.select(games.c.id, games.c.channel_id, carries_on).order_by(games.c.id)
    ).all():
        if carried and channel in latest_campaign:
            connection.execute(sa.update(games).where(games.c.id == game).values(campaign=latest_campaign[channel]))
        else:
            latest_campaign[channel] = game


def _rewrite_posts() -> None:
    outbox = sa.table("outbox", sa.column("id"), sa.column("kind"), sa.column("payload"))
    connection = op.get_bind()
    for row, payload in connection.execute(sa.select(outbox.c.id, outbox.c.payload).filter_by(kind="post")).all():
        post = json.loads(payload)
        if post.get("anchor") == "prompt":
            kind, rewritten = "card", _story(post)
        else:
            kind, rewritten = "post", {key: post[key] for key in ("message", "anchor", "resting") if key in post}
        written = json.dumps(rewritten, ensure_ascii=False, separators=(",", ":"))
        connection.execute(sa.update(outbox).where(outbox.c.id == row).values(kind=kind, payload=written))


def _story(post: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had no cards, and kept what lasts at the start of the message's text."""
    message, resting = post["message"], post.get("resting") or {}
    card = message.get("card")
    settled = (resting.get("card") or {}).get("text", "") if card else resting.get("text", "")
    told = card["text"] if card else message["text"]
    settled = settled if told.startswith(settled) else ""
    rest = told.removeprefix(settled).lstrip("\n")
    standing, *seals = (card["small"] if card else "").split("\n")
    return {
        "settled": settled,
        "for_now": rest if card else "",
        "asking": message["text"] if card else rest,
        "asking_stays": bool(card and resting.get("text")),
        "standing": standing.removesuffix("† house ruling").removesuffix(" · "),
        "seals": seals,
        "colour": card and card["colour"],
        "buttons": [each for each in message["controls"] if each.get("lasting")],
        "ping": message["ping"],
        **{key: post[key] for key in ("prompt", "entry", "draws", "amends") if key in post},
    }
