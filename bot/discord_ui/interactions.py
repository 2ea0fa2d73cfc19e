"""From a Discord interaction to a command, and back as a private answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from bot import formatting, logging_setup
from bot.commands import dispatch
from bot.commands.framework import Call, Response
from bot.discord_ui import custom_ids, render, stuck, translation, visibility
from bot.discord_ui.tapped_prompts import TappedPrompts, on_a_public_card
from bot.messages import Form, Message, User
from bot.services.app import App
from bot.store.database import Unsaved
from engine.common.language import later, tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import Upload, check_size

logger = logging.getLogger(__name__)

_DEFER_AFTER = 0.7
"""Seconds before we defer. Nobody should look at nothing for a second, and Discord voids an interaction after 3."""
_FAULT = later("Something went wrong on my side. /board shows where the game stands; please try again.")
_TOO_LARGE = later("That file is larger than Discord lets me send here.")
_REFUSED = later(
    "Discord would not take my answer. Any change that you asked for may have been made: /board shows the game."
)
_BLOCKED = later("This server's filter blocked my answer, probably because of a name or words in it.")
_PAST_ANSWERING = (10015, 10062, 40060, 50027)
"""Error codes: the interaction has run out, or has been answered already."""
_FILTERED = (200000, 240000)


def call_for(app: App, interaction: discord.Interaction) -> Call:
    rights = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = {
        tr("View Channel"): rights.view_channel,
        tr("Send Messages in Threads") if in_thread else tr("Send Messages"): (
            rights.send_messages_in_threads if in_thread else rights.send_messages
        ),
        tr("Attach Files"): rights.attach_files,
    }
    for_threads = {
        tr("Create Public Threads"): rights.create_public_threads,
        tr("Send Messages in Threads"): rights.send_messages_in_threads,
    }
    return Call(
        app=app,
        user=_user(interaction.user),
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        interaction_id=interaction.id,
        moderator=interaction.permissions.manage_messages or interaction.permissions.administrator,
        locale=interaction.locale.value,
        may_see=partial(visibility.may_see, interaction),
        lacking=tuple(name for name, granted in needed.items() if not granted),
        has_threads=isinstance(interaction.channel, discord.TextChannel),
        lacking_for_threads=tuple(name for name, granted in for_threads.items() if not granted),
        show_progress=partial(_show_progress, app, interaction),
    )


async def _show_progress(app: App, interaction: discord.Interaction, text: str) -> None:
    """Until we have deferred there is nothing to edit. A lost edit is made good by the next, or by the answer."""
    if interaction.response.is_done():
        with suppress(discord.HTTPException, aiohttp.ClientError, OSError):
            await interaction.edit_original_response(**await render.arguments(app, Message(text=text), editing=True))


async def on_slash(app: App, interaction: discord.Interaction, name: str, given: Mapping[str, Any]) -> None:
    async def run() -> Response:
        args = {option: await _neutral(value) for option, value in given.items() if value is not None}
        return (await dispatch.run(call_for(app, interaction), name, args)).response

    await _answer(app, interaction, run())


async def on_control(app: App, interaction: discord.Interaction, taps: TappedPrompts) -> None:
    """A button, a menu or a form."""

    async def run() -> Response:
        data: Any = interaction.data
        press, field = await custom_ids.decode(app, data["custom_id"])
        if field:
            press = press.given(**{field: ",".join(data["values"]) if "values" in data else _typed(data)})
        call = call_for(app, interaction)
        call.game_id, call.prompt = press.game, press.prompt
        if on_a_prompt := press.prompt is not None and on_a_public_card(interaction):
            taps.expect(interaction)
        result = await dispatch.run(call, press.command, press.args)
        interaction.extras["on_a_prompt"] = on_a_prompt and result.ok
        return result.response

    def answered() -> None:
        if on_a_public_card(interaction):
            taps.answered(interaction)

    await _answer(app, interaction, run(), answered)


async def _answer(
    app: App,
    interaction: discord.Interaction,
    running: Awaitable[Response],
    answered: Callable[[], None] = lambda: None,
) -> None:
    logging_setup.about.set(f"interaction={interaction.id} ")
    app.sender.try_again(interaction.channel_id or 0)
    # The command runs to its end even if Discord has stopped listening.
    task = asyncio.ensure_future(_safely(app, interaction, running))
    try:
        await asyncio.wait([task], timeout=_DEFER_AFTER)
        if not task.done() and _on_private_message(interaction):
            await interaction.response.defer()  # So that the answer can still take that message's place.
        elif not task.done():
            await interaction.response.defer(ephemeral=True, thinking=True)
            interaction.extras["thinking"] = True
        response = await task
        with translation.answering(app, interaction):
            await _send_or_explain(app, interaction, response)
            answered()  # The channel's posts may be waiting for this, and we are about to wait for them.
            if not isinstance(response, Form):
                await _say_if_stuck(app, interaction)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        # Whatever was committed is announced by the outbox all the same.
        logger.warning("could not be answered (%s)", type(error).__name__)
        await task
        answered()


async def _send_or_explain(app: App, interaction: discord.Interaction, response: Response) -> None:
    """Whatever keeps the answer back, the player is told, and is not left looking at "thinking…"."""
    try:
        try:
            await _send(app, interaction, response)
        except (aiohttp.ClientError, OSError):
            if interaction.response.is_done() and not _is_thinking(interaction):
                raise
            await _send(app, interaction, response)  # discord.py does not retry a dropped connection.
    except Unsaved:
        await _say(interaction, tr(dispatch.UNSAVED))
    except discord.HTTPException as error:
        if error.code in _PAST_ANSWERING:
            raise
        logger.warning("the answer was refused (HTTP %s, code %s)", error.status, error.code)
        await _say(interaction, _why_refused(error))
    except (aiohttp.ClientError, OSError) as error:
        logger.warning("the answer was lost (%s)", type(error).__name__)
        await _say(interaction, tr(_REFUSED))
    except Exception:
        logger.exception("channel=%s could not lay out its answer", interaction.channel_id)
        await _say(interaction, tr(_FAULT))


def _why_refused(error: discord.HTTPException) -> str:
    if error.status == 413:
        return tr(_TOO_LARGE)
    return tr(_BLOCKED) if error.code in _FILTERED else tr(_REFUSED)


async def _say(interaction: discord.Interaction, words: str) -> None:
    """Send our own plain words privately, in whichever way is still open."""
    if not interaction.response.is_done():
        await interaction.response.send_message(words, ephemeral=True)
    elif _is_thinking(interaction):
        await _stop_thinking(interaction, content=words)
    else:
        await interaction.followup.send(words, ephemeral=True)


def _on_private_message(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _is_thinking(interaction: discord.Interaction) -> bool:
    return bool(interaction.extras.get("thinking"))


async def _stop_thinking(interaction: discord.Interaction, **arguments: Any) -> None:
    await interaction.edit_original_response(**arguments)
    interaction.extras["thinking"] = False


async def _say_if_stuck(app: App, interaction: discord.Interaction) -> None:
    """A follow-up gets through where a post does not."""
    if obstacle := await app.sender.obstacle(interaction.channel_id or 0):
        notice = stuck.notice(interaction, obstacle, call_for(app, interaction).lacking)
        await interaction.followup.send(ephemeral=True, **await render.arguments(app, notice))


async def _safely(app: App, interaction: discord.Interaction, running: Awaitable[Response]) -> Response:
    try:
        await translation.get_ready(app, interaction)
        with translation.answering(app, interaction):
            return await running
    except Refusal as refusal:
        return Message(text=refusal.reason)
    except Exception:
        logger.exception("channel=%s failed", interaction.channel_id)
        with translation.answering(app, interaction):
            return Message(text=tr(_FAULT))


async def _send(app: App, interaction: discord.Interaction, response: Response) -> None:
    deferred = interaction.response.is_done()
    if isinstance(response, Form):
        if not deferred:
            await interaction.response.send_modal(await render.modal(app, response))
            return
        response = Message(text=tr("I was too slow to open the form. Please press again."))
    if response.receipt and interaction.message:
        await _leave_no_trail(interaction, interaction.message)
        return
    if not deferred and interaction.extras.get("on_a_prompt"):
        # This leaves the token pointing at the prompt, which it can then close. The answer comes as a follow-up.
        await interaction.response.defer()
        deferred = True
    response = render.within(interaction.filesize_limit, response)
    *leading, last = formatting.split(response.text)
    first, *rest = [*(Message(text=text) for text in leading), response.model_copy(update={"text": last})]
    private = not response.public
    replaces = response.replace and _on_private_message(interaction)
    if _is_thinking(interaction) and response.public:
        await _stop_thinking(interaction, content=tr("Shared."))
        rest = [first, *rest]
    elif _is_thinking(interaction) or (deferred and replaces):
        await _stop_thinking(interaction, **await render.arguments(app, first, editing=True))
    elif deferred:
        rest = [first, *rest]
    elif replaces:
        await interaction.response.edit_message(**await render.arguments(app, first, editing=True))
    else:
        await interaction.response.send_message(ephemeral=private, **await render.arguments(app, first))
    for message in rest:
        await interaction.followup.send(ephemeral=private, **await render.arguments(app, message))


async def _leave_no_trail(interaction: discord.Interaction, pressed: discord.Message) -> None:
    """The original response is our "thinking…" if we deferred, or else the message that was pressed."""
    thinking = interaction.response.is_done()
    if not thinking:
        await interaction.response.defer()
    if thinking or pressed.flags.ephemeral:
        await interaction.delete_original_response()


async def _neutral(value: object) -> object:
    if isinstance(value, discord.User | discord.Member):
        return _user(value)
    if isinstance(value, discord.Attachment):
        check_size(tidy(value.filename), value.size)
        try:
            return Upload(tidy(value.filename), await value.read())
        except (discord.HTTPException, aiohttp.ClientError):
            raise Refusal(tr("I could not fetch that file from Discord. Please attach it again.")) from None
    return value


def _user(user: discord.User | discord.Member) -> User:
    return User(id=user.id, name=tidy(user.display_name), bot=user.bot)


def _typed(data: Mapping[str, Any]) -> str:
    boxes = [row.get("component") or row["components"][0] for row in data["components"]]
    return "\n".join(str(box["value"]) for box in boxes if box.get("value"))
