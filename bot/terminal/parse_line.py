"""Reading one typed line: `red: /declare command:Shoot unit:"Ash Rifles"`."""

import hashlib
import re
import shlex
from pathlib import Path
from typing import get_args

from bot.commands import COMMANDS, GROUPS
from bot.messages import REFEREE, User
from engine.common.language import keyword, tr
from engine.common.markup import tidy
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.typed_text import normalise
from engine.uploads.user_files import Upload, check_size

_WIDE_GAP = re.compile(r"""("[^"]*"|'[^']*')|\u3000+(?=[a-z_-]+(?:[:：\s]|$))""")
"""A Japanese keyboard's space, where it stands before an option and not inside a name."""
_SWITCHES = ("yes", "no", "on", "off")


def user(name: str) -> User:
    """Anyone who is named exists, and is the same person next time."""
    name = tidy(name).removeprefix("@")
    return User(id=int.from_bytes(hashlib.sha256(name.casefold().encode()).digest()[:6]), name=name)


def words(line: str) -> list[str]:
    try:
        return shlex.split(_WIDE_GAP.sub(lambda found: found[1] or " ", line))
    except ValueError as error:
        if "quotation" in str(error):
            raise Refusal(tr("I cannot read that line: no closing quotation.")) from None
        raise Refusal(tr("I cannot read that line: no escaped character.")) from None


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
        option, colon, value = re.sub("^([^:：]*)：", r"\1:", word).partition(":")
        if not colon:
            likely = [*reversed(args), *(COMMANDS[name].typed_options if name in COMMANDS else ()), "option"]
            example = tr('{option}:"two words"', option=tidy(likely[0])[:40])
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
        elif bool in (kind, *get_args(kind)):
            args[option] = find(value, _SWITCHES, shown=keyword) or value
        elif int in (kind, *get_args(kind)):
            args[option] = normalise(value)
        else:
            args[option] = upload(folder / value) if option == "file" else value
    return name, args


def upload(path: Path) -> Upload:
    try:
        check_size(path.name, path.stat().st_size)
        return Upload(tidy(path.name), path.read_bytes())
    except (OSError, ValueError) as error:
        raise Refusal(
            tr("I cannot read {path}: {reason}.", path=tidy(path.name), reason=getattr(error, "strerror", error))
        ) from None
