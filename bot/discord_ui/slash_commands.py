"""Slash commands, built from each command's options model."""

import inspect
from collections.abc import Callable
from types import NoneType
from typing import Any, get_args, get_origin

import discord
from discord import app_commands
from pydantic import StringConstraints
from pydantic.fields import FieldInfo

from bot.commands import COMMANDS, GROUPS, dispatch, labels, server
from bot.commands.framework import SUGGESTED, Command, fixed_values, notes
from bot.discord_ui import interactions, translation
from bot.messages import User
from bot.services.app import App
from engine.uploads.user_files import Upload

_TYPES: dict[object, object] = {User: discord.User, Upload: discord.Attachment}


def install(tree: app_commands.CommandTree, app: Callable[[], App]) -> None:
    groups = {name: app_commands.Group(name=name, description=text) for name, text in GROUPS.items()}
    for command in COMMANDS.values():
        if command.slash:
            group, _, name = command.name.rpartition(" ")
            slash = _slash(command, name, app)
            (groups[group] if group else tree).add_command(slash)
            if command.anywhere:
                # Discord takes these from the group alone.
                top = groups[group] if group else slash
                top.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                top.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
    for each in groups.values():
        tree.add_command(each)


def _slash(command: Command[Any], name: str, app: Callable[[], App]) -> app_commands.Command[Any, Any, None]:
    fields = command.typed_options

    async def callback(interaction: discord.Interaction, /, **given: Any) -> None:
        await interactions.on_slash(app(), interaction, command.name, given)

    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction)
    callback.__signature__ = inspect.Signature([first, *(_parameter(*item) for item in fields.items())])  # type: ignore[attr-defined]
    app_commands.describe(**{key: field.description or key for key, field in fields.items()})(callback)
    for key, field in fields.items():
        if choices := fixed_values(field):
            named = server.own_name if key == "language" else str
            app_commands.choices(**{key: [app_commands.Choice(name=named(c), value=c) for c in choices]})(callback)
    slash: app_commands.Command[Any, Any, None] = app_commands.Command(
        name=name, description=command.description, callback=callback
    )
    for key, field in fields.items():
        if SUGGESTED in field.metadata:
            slash.autocomplete(key)(_completer(command, key, app))
    return slash


def _parameter(name: str, field: FieldInfo) -> inspect.Parameter:
    kind = _base(field.annotation)
    longest = next((n.max_length for n in notes(field) if isinstance(n, StringConstraints)), None)
    annotation = app_commands.Range[str, 1, longest] if longest and not fixed_values(field) else _TYPES.get(kind, kind)
    default = inspect.Parameter.empty if field.is_required() else None
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _base(annotation: Any) -> Any:
    """The type inside `Annotated[...] | None`."""
    return _base(next(a for a in get_args(annotation) if a is not NoneType)) if get_origin(annotation) else annotation


def _completer(command: Command[Any], option: str, app: Callable[[], App]) -> Any:
    async def complete(interaction: discord.Interaction, current: str) -> list[app_commands.Choice[str]]:
        typed = dict(iter(interaction.namespace)) | {option: current}
        await translation.get_ready(app(), interaction)
        with translation.answering(app(), interaction):
            found = await dispatch.complete(interactions.call_for(app(), interaction), command.name, option, typed)
            return [app_commands.Choice(name=labels.label(each), value=each.value) for each in found]

    return complete
