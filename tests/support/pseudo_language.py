"""A made-up language in which every catalogued letter is Cyrillic, so that any English left in a message stands out."""

import re
import string
from collections import defaultdict

from babel.messages.pofile import write_po

from bot.commands import COMMANDS, dispatch
from bot.formatting import plain
from bot.messages import Button, Form
from engine.common import language
from engine.render import drawing
from tests.tools import catalogues

PSEUDO = "ru"
"""Babel must know the language, for its lists and plurals."""
_LETTERS = "абцдефгхижклмнопщрстувшэюз"
_CYRILLIC = str.maketrans(string.ascii_letters, _LETTERS + _LETTERS.upper())
_ENGLISH = re.compile(r"[A-Za-z][a-z]+")
_SLASH = "|".join(sorted({*COMMANDS, *(name.split()[0] for name in COMMANDS)}, key=len, reverse=True))
_UNTRANSLATED = re.compile(
    rf"/({_SLASH})\b( \w+:\S*)*|\b\w+:(?=\S)\S*|\S+\.(png|json|html|csv|toml|xlsx|zip)|https://\S+|\b[0-9a-f]{{8}}\b"
    r"|“[^”]*”|Referee|VoidSiege"
)
"""Commands, their options, files, links, seals, what was typed, and our own and a game's name."""


def _disguised(message):
    pieces = re.split(r"(\{[^}]*\})", message)
    return "".join(piece if piece.startswith("{") else piece.translate(_CYRILLIC) for piece in pieces)


def write_catalogue(folder):
    whole, *others = [catalogues.extracted(package, PSEUDO) for package in catalogues.PACKAGES]
    for message in (message for other in others for message in other if message.id):
        whole.add(message.id, context=message.context)
    for message in (message for message in whole if message.id):
        plural = message.pluralizable
        message.string = (_disguised(message.id[1]),) * whole.num_plurals if plural else _disguised(message.id)
    with (folder / f"{PSEUDO}.po").open("wb") as file:
        write_po(file, whole, width=0)


def forget_catalogue(folder):
    language._folders.remove(folder)
    language.languages.cache_clear()


class Listener:
    """Hears all that a local table shows: answers, posts, edits, labels, forms, thread names, alt text and pictures."""

    def __init__(self, local, monkeypatch, names):
        self.english, self.heard, self.messages = defaultdict(set), 0, []
        self._names = re.compile("|".join(rf"(?<![A-Za-z]){re.escape(name)}(?![a-z])" for name in names))
        screen = local.screen
        screen.may_draw = lambda: True
        for method, place in (("send", 1), ("edit", 2), ("whisper", 1), ("open_thread", 2), ("rename_thread", 1)):
            setattr(screen, method, self._tapped(getattr(screen, method), place))

        run, lettering = dispatch.run, drawing._lettering

        async def answered(*arguments):
            result = await run(*arguments)
            self.hear(result.response)
            return result

        def drawn(words, *arguments):
            self.hear(words)
            return lettering(words, *arguments)

        monkeypatch.setattr(dispatch, "run", answered)
        monkeypatch.setattr(drawing, "_lettering", drawn)

    def _tapped(self, method, place):
        async def tapped(*arguments):
            self.hear(arguments[place])
            return await method(*arguments)

        return tapped

    def hear(self, said):
        for line in plain("\n".join(self._texts(said))).split("\n"):
            self.heard += 1
            if words := _ENGLISH.findall(self._names.sub("", _UNTRANSLATED.sub("", line))):
                self.english[" ".join(dict.fromkeys(words))].add(line)

    def _texts(self, said):
        if isinstance(said, str):
            return [said]
        if isinstance(said, Form):
            return [said.title, said.label]
        self.messages.append(said)
        texts = [said.unframed, *(file.alt for file in said.files)]
        for control in said.controls:
            if isinstance(control, Button):
                texts.append(control.label)
            else:
                texts += [control.placeholder, *(f"{item.label} {item.note}" for item in control.items)]
        return texts

    def check(self):
        back = str.maketrans(_LETTERS + _LETTERS.upper(), string.ascii_letters)
        found = [f"[{words}] {min(lines, key=len).translate(back)[:200]}" for words, lines in self.english.items()]
        assert not found, "\n".join(["English came out:", *sorted(found)])
        assert self.heard > 100
