"""Asking how to read a file, for any command that takes one. Each answer's button runs the command again."""

import hashlib
import json
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.commands.framework import Call, Response, Word
from bot.messages import Button, Control, Message, Press
from bot.store import queries
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.parts.rosters import Unclear
from engine.uploads import code_pages
from engine.uploads.code_pages import CODE_PAGES, UnknownEncoding
from engine.uploads.user_files import Upload

Args = Mapping[str, object]
Encoding = Annotated[Word | None, Field(description=later("If the file is not UTF-8: its code page, such as cp932"))]
"""A command with this option finds it already applied to its `file`."""


async def handle(call: Call, command: str, args: Args, handler: Callable[[Args], Awaitable[Response]]) -> Response:
    """Run a command, or ask what must be known to read its `file`."""
    file = args.get("file")
    if isinstance(file, str):
        file = await _kept(call, file)
    if not isinstance(file, Upload):
        return await handler(args)
    others = {option: value for option, value in args.items() if option not in ("file", "encoding")}
    file = replace(file, encoding=str(args.get("encoding") or "")[:100] or None)
    try:
        return await handler({**others, "file": file})
    except UnknownEncoding as question:
        reason, answers = question.reason, _encodings(question, call.locale)
    except Unclear as question:
        reason, answers = question.reason, {label: {"reading": label} for label in question.readings}
    given = {option: str(value) for option, value in args.items() if isinstance(value, str | int)}
    given["file"] = await _keep(call, file)
    again = Press(command=command, args=given, game=call.loaded.id if call.loaded else None)
    return question_with(reason, {label: again.given(**answer) for label, answer in answers.items()})


def question_with(question: str, answers: Mapping[str, Press]) -> Message:
    buttons: list[Control] = [Button(label=label, press=press, style="primary") for label, press in answers.items()]
    return Message(text="\n".join([question, tr("Nothing is imported until you choose.")]), controls=buttons)


def _encodings(question: UnknownEncoding, locale: str) -> dict[str, dict[str, str]]:
    """The answers by their labels, with the player's own language first."""
    own, answers = code_pages.for_locale(locale), {}
    for sample, pages in sorted(question.readings, key=lambda reading: own not in reading[1]):
        page = own if own and own in pages else pages[0]
        answers[f"{sample} ({tr(CODE_PAGES[page].title)})"] = {"encoding": page}
    return answers


async def _keep(call: Call, file: Upload) -> str:
    """Keep the file once for all the buttons, and return its key. It is shaped like the stash's other entries."""
    kept = {"user": call.user.id, "name": file.name, "content": file.content.decode("latin-1")}
    body = json.dumps(["file", None, None, "", kept])
    key = "#" + hashlib.sha256(body.encode()).hexdigest()[:32]
    async with call.app.transaction(None) as tx:
        await queries.installation.stash_press(tx.sql, key, body, int(tx.now))
    return key


async def _kept(call: Call, key: str) -> Upload:
    async with call.app.database.read() as sql:
        body = await queries.installation.stashed(sql, key)
    match json.loads(body or "null"):
        case ["file", *_, {"user": call.user.id, "name": str(name), "content": str(content)}]:
            return Upload(name, content.encode("latin-1"))
    raise Refusal(tr("I no longer have that file. Send it again."))
