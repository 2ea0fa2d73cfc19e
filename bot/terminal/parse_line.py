"""Reading one typed line: `red: /declare command:Shoot unit:"Ash Rifles"`."""

import hashlib
import shlex
from pathlib import Path
from typing import get_args

from bot.commands import COMMANDS, GROUPS
from bot.commands.framework import BUTTON_ONLY
from bot.messages import REFEREE, User
from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.uploads.user_files import Upload, check_size


def user(name: str) -> User:
    """Anyone who is named exists, and is the same person next time."""
    name = tidy(name).removeprefix("@")
    return User(id=int.from_bytes(hashlib.sha256(name.casefold().encode()).digest()[:6]), name=name)


def words(line: str) -> list[str]:
    try:
        return shlex.split(line)
    except ValueError as error:
        raise Refusal(tr("I cannot read that line: {error}.", error=str(error).lower())) from None


def slash(typed: list[str], folder: Path) -> tuple[str, dict[str, object]]:
    """A command's name and its options. `folder` is where file names start from."""
    name, rest = typed[0].removeprefix("/"), typed[1:]
    if name == "me" and (not rest or ":" in rest[0]):
        name = "me set"  # Discord cannot run a group bare, but a script can.
    elif name in GROUPS and rest:
        name = f"{name} {rest.pop(0)}"
    fields = COMMANDS[name].options.model_fields if name in COMMANDS else {}
    args: dict[str, object] = {}
    for word in rest:
        option, colon, value = word.partition(":")
        if not colon:
            likely = [*reversed(args), *(key for key in fields if BUTTON_ONLY not in fields[key].metadata), "option"]
            example = tr('{likely}:"two words"', likely=tidy(likely[0])[:40])
            raise Refusal(
                tr(
                    "“{word}” should be option:value. Put quotes around spaces, as in {example}.",
                    word=tidy(word)[:100],
                    example=example,
                )
            )
        if option in args:
            raise Refusal(tr("The option “{option}” is given twice. Give it once.", option=tidy(option)[:100]))
        kind = fields[option].annotation if option in fields else None
        if User in (kind, *get_args(kind)):
            named = user(value)
            is_me = option == "against" and named.name.casefold() == REFEREE.name.casefold()
            args[option] = named.model_copy(update={"bot": is_me})
        else:
            args[option] = upload(folder / value) if option == "file" else value
    return name, args


def upload(path: Path) -> Upload:
    try:
        check_size(path.name, path.stat().st_size)
        return Upload(tidy(path.name), path.read_bytes())
    except (OSError, ValueError) as error:
        raise Refusal(
            tr("I cannot read {path}: {getattr}.", path=tidy(path.name), getattr=getattr(error, "strerror", error))
        ) from None
