"""Our messages as discord.py's arguments. Every Discord limit is met here."""

import io
from typing import Any

import discord

from bot import fitting
from bot.discord_ui import custom_ids
from bot.formatting import clip, content, fits, markdown, plain
from bot.messages import Button, Card, Control, Form, Item, Menu, Message
from bot.services.app import App
from engine.common.language import tr
from engine.common.markup import is_detail

__all__ = ["arguments", "clip", "modal", "unframed", "within"]


async def arguments(app: App, message: Message, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways of sending or editing."""
    ping = [] if editing else message.ping  # An edit notifies nobody.
    pinged = [discord.Object(user) for user in ping]
    found: dict[str, Any] = {
        "content": content(message.content, ping) or None,
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=pinged, replied_user=False),
    }
    files = [
        discord.File(io.BytesIO(file.content), file.name, description=clip(file.alt, 1024) or None)
        for file in message.files
    ]
    if message.controls or editing:
        found["view"] = await _view(app, message.controls) if message.controls else None
    if message.framed or editing:
        found["embeds"] = [_embed(message.card)] if message.card and message.framed else []
    keeps_its_picture = message.card is not None and message.card.picture is not None
    if files or (editing and not keeps_its_picture):
        found["attachments" if editing else "files"] = files
    return found


def unframed(message: Message) -> Message:
    """For a channel that takes no embeds or no files."""
    files = [file for file in message.files if not (message.card and file.name == message.card.picture)]
    while message.card and not fits(message.unframed) and is_detail(message.card.text.rpartition("\n")[2]):
        shorter = message.card.model_copy(update={"text": message.card.text.rpartition("\n")[0]})
        message = message.model_copy(update={"card": shorter})  # The odds are last, and /board has them.
    return message.model_copy(update={"text": message.unframed, "card": None, "files": files})


def within(limit: int, message: Message) -> Message:
    """The message without its files of more than `limit` bytes, and with a line about each of those."""
    notes = [
        tr(
            "I left out {file}, since Discord takes no file over {limit:.3g} MB here.",
            file=file.name,
            limit=limit / 2**20,
        )
        for file in message.files
        if len(file.content) > limit
    ]
    kept = [file for file in message.files if len(file.content) <= limit]
    return message.model_copy(update={"text": "\n".join([message.text, *notes]), "files": kept})


def _embed(card: Card) -> discord.Embed:
    embed = discord.Embed(description=clip(markdown(card.details), 4096) or None, colour=card.colour)
    if card.small:
        embed.set_footer(text=plain(card.small))  # A footer shows no Markdown, so it needs no escaping.
    if card.picture:
        embed.set_image(url=f"attachment://{card.picture}")
    return embed


async def modal(app: App, form: Form) -> discord.ui.Modal:
    (custom_id,) = await custom_ids.encode(app, [(form.press, form.field)])
    shown = discord.ui.Modal(title=fitting.label(form.title, 45), custom_id=custom_id)
    style = discord.TextStyle.paragraph if form.boxes > 1 else discord.TextStyle.short
    for box in range(form.boxes):
        entry: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"text{box or ''}", style=style, max_length=form.max_length, required=box == 0
        )
        label = tr("The rest, if any (cut between lines)") if box else form.label
        shown.add_item(discord.ui.Label(text=fitting.label(label, 45), component=entry))
    shown.stop()
    return shown


async def _view(app: App, controls: list[Control]) -> discord.ui.View:
    ids = await custom_ids.encode(app, [(c.press, c.field if isinstance(c, Menu) else "") for c in controls])
    view = discord.ui.View(timeout=None)
    for control, custom_id in zip(controls, ids, strict=True):
        view.add_item(_component(control, custom_id))
    # A stopped view is never stored by discord.py. Presses reach `on_interaction`, which needs only the id.
    view.stop()
    return view


def _component(control: Control, custom_id: str) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.style]
        label = fitting.label(control.label, fitting.BUTTON)
        return discord.ui.Button(
            label=label, style=style, custom_id=custom_id, row=control.row, disabled=control.disabled
        )
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=fitting.label(control.placeholder, 150),
        min_values=control.picks,
        max_values=len(control.items) if control.several else control.picks,
        options=[_option(item) for item in control.items],
    )


def _option(item: Item) -> discord.SelectOption:
    label, note = fitting.option(item.label, item.note)
    return discord.SelectOption(label=label, value=item.value, description=note or None)
