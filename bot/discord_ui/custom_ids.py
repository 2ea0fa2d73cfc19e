"""A control's whole meaning travels in its id, so it works however old it is and across restarts.

The format is public: `POSITION:[command, game, prompt, field, args]` as JSON, or `POSITION:#KEY` when that
would pass Discord's limit and waits in the database instead.
"""

import hashlib

import orjson

from bot.messages import Press
from bot.services.app import App
from bot.store import queries
from engine.common.language import tr
from engine.common.refusal import Refusal

_LIMIT = 96


async def encode(app: App, presses: list[tuple[Press, str]]) -> list[str]:
    """An id for each press and the option, if any, that its control fills in."""
    bodies = [orjson.dumps([p.command, p.game, p.prompt, field, p.args]).decode() for p, field in presses]
    keys = {body: "#" + hashlib.sha256(body.encode()).hexdigest()[:32] for body in bodies if _too_long(body)}
    if keys:
        async with app.transaction(None) as tx:
            for body, key in keys.items():
                await queries.installation.stash_press(tx.sql, key, body, int(tx.now))
    return [f"{position}:{keys.get(body, body)}" for position, body in enumerate(bodies)]


async def decode(app: App, custom_id: str) -> tuple[Press, str]:
    body = custom_id.partition(":")[2]
    if body.startswith("#"):
        async with app.database.read() as sql:
            body = await queries.installation.stashed(sql, body) or ""
    try:
        command, game, prompt, field, args = orjson.loads(body)
        return Press(command=command, game=game, prompt=prompt, args=args), str(field)
    except (ValueError, TypeError):
        raise Refusal(tr("That button is too old to use. /board has fresh ones.")) from None


def _too_long(body: str) -> bool:
    return len(body.encode("utf-16-le")) // 2 > _LIMIT
