"""A message as Discord stores it."""

import copy
import re

from . import limits
from .components import BUTTON, TEXT_DISPLAY, of_type
from .protocol import BOT_USER, COMPONENTS_V2, EPHEMERAL, LOADING, timestamp


class Message:
    """Live: the bot's edits show here. copy() keeps what a player saw earlier."""

    def __init__(self, channel, body, files, *, loading=False, is_reply=False):
        self.id = channel.server.next_id()
        self.channel = channel
        self.flags = (body.get("flags") or 0) | (LOADING if loading else 0)
        self.content, self.embeds, self.components, self.files = "", [], [], {}
        self.allowed_mentions = body.get("allowed_mentions")
        self.nonce = body.get("nonce")
        self.is_reply = is_reply
        self.edits = []
        self.deleted = False
        if not loading:
            self._apply(body, files)
        self.pings = self._notified_users()

    def __repr__(self):
        return f"<Message {self.text!r} buttons={self.buttons}>"

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def buttons(self):
        return [button.get("label") for button in of_type(self.components, BUTTON)]

    @property
    def text(self):
        """Everything a reader sees: content, text displays and embeds."""
        embedded = [text for embed in self.embeds for _, text, _ in limits.embed_texts(embed)]
        return "\n".join(filter(None, [*self._mentioning_texts(), *embedded]))

    @property
    def thread(self):
        return self.channel.server.channels.get(self.id)

    def copy(self):
        return copy.copy(self)

    def delete(self):
        self.channel.stored[self.id].deleted = True
        self.channel.changes.notify()

    def edit(self, body, files):
        self._apply(body, files)
        if self.loading:
            self.flags &= ~LOADING
            self.allowed_mentions = body.get("allowed_mentions")
        else:
            self.edits = [*self.edits, body]
        self.channel.changes.notify()

    def payload(self):
        server = self.channel.server
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 20 if self.is_reply else 0,
            "author": BOT_USER,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [server.attachment(self.id, name, data) for name, data in self.files.items()],
            "flags": self.flags,
            "timestamp": timestamp(self.id),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }

    def _apply(self, body, files):
        """Replace fields rather than mutate them, so that copies keep the old ones."""
        content = body.get("content", self.content) or ""
        embeds = body.get("embeds", self.embeds) or []
        components = body.get("components", self.components) or []
        flags = self.flags | ((body.get("flags") or 0) & COMPONENTS_V2)
        listed = {entry.get("filename") for entry in body.get("attachments") or ()}
        kept = {name: data for name, data in self.files.items() if "attachments" not in body or name in listed}
        files = kept | files
        limits.check_message(content, embeds, components, files, flags)
        self.content, self.embeds, self.components = content, embeds, components
        self.files, self.flags = files, flags

    def _mentioning_texts(self):
        return [self.content, *(display["content"] for display in of_type(self.components, TEXT_DISPLAY))]

    def _notified_users(self):
        if self.ephemeral:
            return set()
        mentioned = {int(found) for found in re.findall(r"<@!?(\d+)>", " ".join(self._mentioning_texts()))}
        if self.allowed_mentions is None or "users" in (self.allowed_mentions.get("parse") or ()):
            return mentioned
        return mentioned & {int(user_id) for user_id in self.allowed_mentions.get("users") or ()}
