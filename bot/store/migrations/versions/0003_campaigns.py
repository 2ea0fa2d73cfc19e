"""A game names the campaign that it carries on."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("campaign", sa.Integer(), nullable=True))
    op.add_column("games", sa.Column("rematch", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_index("ix_games_campaign", "games", ["campaign"])
    _link_campaigns()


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
