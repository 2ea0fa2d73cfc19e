"""Guilds, channels and threads, and the states in which they refuse the bot."""

from .limits import FILE_SIZE, Allowance, check_length
from .messages import Message
from .protocol import BOT_ID, BOT_USER, USUAL_PERMISSIONS, ApiError, timestamp
from .waiting import TIMEOUT, Changes

TEXT, DM, PUBLIC_THREAD, PRIVATE_THREAD = 0, 1, 11, 12
VIEW, SEND, ATTACH, READ_HISTORY, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 15, 1 << 16, 1 << 38
CREATE_THREAD = {PUBLIC_THREAD: 1 << 35, PRIVATE_THREAD: 1 << 36}


class Guild:
    def __init__(self, server, guild_id, name):
        self.server, self.id, self.name = server, guild_id, name
        self.channels = []
        self.available, self.locale = True, "en-US"
        self.joined_at = self.system_channel = None

    def channel(self, name="table"):
        channel = Channel(self.server, name, guild=self)
        self.channels.append(channel)
        self.dispatch("CHANNEL_CREATE", channel.payload())
        return channel

    def remove_bot(self):
        self.server.guilds.remove(self)
        self.dispatch("GUILD_DELETE", {"id": str(self.id)})

    def add_bot(self):
        self.server.guilds.append(self)
        self.dispatch("GUILD_CREATE", self.payload())

    def begin_outage(self):
        self.available = False
        self.dispatch("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def dispatch(self, event, data):
        self.server.gateway.dispatch(self.id, event, data)

    def payload(self):
        channels = [channel for channel in self.channels if not channel.deleted]
        threads = [thread for channel in channels for thread in channel.threads if not thread.deleted]
        return {
            "id": str(self.id),
            "name": self.name,
            "preferred_locale": self.locale,
            "member_count": 1,
            "members": [{"user": BOT_USER, "roles": [], "flags": 0, "joined_at": self.joined_at}],
            "system_channel_id": self.system_channel and str(self.system_channel.id),
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(USUAL_PERMISSIONS)}],
            "channels": [channel.payload() for channel in channels],
            "threads": [thread.payload() for thread in threads if thread.admits_bot and not thread.archived],
        }


class Channel:
    send_permission = SEND

    def __init__(self, server, name, *, guild=None, channel_id=None):
        self.server, self.name, self.guild = server, name, guild
        self.id = channel_id or server.next_id()
        self.app_permissions = USUAL_PERMISSIONS
        self.deleted = False
        self.stored = {}
        self.threads = []
        self.thread_allowance = Allowance(50, seconds=300)
        self.overwrites = []
        self.file_size_limit = FILE_SIZE
        self.changes = Changes()
        server.channels[self.id] = self

    def __repr__(self):
        return f"<{type(self).__name__} {self.name}>"

    @property
    def messages(self):
        """What everyone sees, oldest first."""
        return [message for message in self.stored.values() if not (message.ephemeral or message.deleted)]

    async def wait_for(self, wanted, *, after=None, within=TIMEOUT):
        """The newest public message, present or to come, that holds a text or meets a predicate."""
        matches = wanted if callable(wanted) else lambda message: wanted in message.text
        floor = after.id if after else 0
        return await self.changes.until(
            lambda: next((m for m in reversed(self.messages) if m.id > floor and matches(m)), None),
            lambda: f"no message in {self} matches {wanted!r}; the latest are {self.messages[-5:]}",
            within,
        )

    def thread(self, name="thread", *, thread_id=None, kind=PUBLIC_THREAD):
        thread = Thread(self, name, thread_id, kind)
        self.threads.append(thread)
        if thread.admits_bot:
            self.guild.dispatch("THREAD_CREATE", {**thread.payload(), "newly_created": True})
        self.changes.notify()
        return thread

    def private_thread(self, name="private"):
        """Commands work in it, but the bot can do nothing else there until `mention_bot`."""
        return self.thread(name, kind=PRIVATE_THREAD)

    def delete(self, *, announce=True):
        """Without the announcement, the bot finds out only from its next request."""
        for channel in (self, *self.threads):
            channel.deleted = True
        if announce and self.guild:
            event = "THREAD_DELETE" if isinstance(self, Thread) else "CHANNEL_DELETE"
            self.guild.dispatch(event, self.payload())

    def deny_sending(self):
        self.app_permissions &= ~(SEND | SEND_IN_THREADS)

    def allow_sending(self):
        self.app_permissions |= SEND | SEND_IN_THREADS

    def deny(self, user, permissions):
        self.overwrites.append({"id": str(user.id), "type": 1, "allow": "0", "deny": str(permissions)})
        self.announce_update()

    def grant(self, user, permissions):
        self.overwrites.append({"id": str(user.id), "type": 1, "allow": str(permissions), "deny": "0"})
        self.announce_update()

    def announce_update(self):
        """As Discord does when a moderator changes the channel's permissions."""
        self.guild.dispatch("CHANNEL_UPDATE", self.payload())

    def forget_nonces(self):
        """Discord remembers a nonce for a few minutes only."""
        for message in self.stored.values():
            message.nonce = None

    def payload(self):
        if self.guild is None:
            return {"id": str(self.id), "type": DM, "recipients": []}
        return {
            "id": str(self.id),
            "type": TEXT,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": self.overwrites,
        }

    # What the bot's requests do.

    def check_access(self):
        if self.deleted:
            raise ApiError(10003)
        if not self.app_permissions & VIEW or (self.guild and self.guild not in self.server.guilds):
            raise ApiError(50001)

    def find(self, message_id):
        message = self.stored.get(message_id)
        if message is None or message.deleted or message.ephemeral:
            raise ApiError(10008)
        return message

    def history(self):
        return self.messages if self.app_permissions & READ_HISTORY else []

    def store(self, message):
        self.stored[message.id] = message
        self.changes.notify()
        return message

    def send(self, body, files):
        self._require(self.send_permission | (ATTACH if files else 0))
        nonce = body.get("nonce")
        check_length("nonce", str(nonce), 25)
        if nonce is not None and body.get("enforce_nonce"):
            for message in self.stored.values():
                if message.nonce == nonce:
                    return self.find(message.id)
        return self.store(Message(self, body, files))

    def edit(self, message_id, body, files):
        message = self.find(message_id)
        message.edit(body, files)
        return message

    def start_thread(self, body, message_id=None):
        if self.guild is None or isinstance(self, Thread):
            raise ApiError(50024)
        kind = PUBLIC_THREAD if message_id else body.get("type", PRIVATE_THREAD)
        self._require(CREATE_THREAD[kind])
        check_length("name", body.get("name"), 100, least=1)
        if message_id and self.find(message_id).thread:
            raise ApiError(160004)
        thread = self.thread(body["name"], thread_id=message_id, kind=kind)
        if kind == PRIVATE_THREAD:
            thread.mention_bot()
        return thread

    def _require(self, permissions):
        if self.app_permissions & permissions != permissions:
            raise ApiError(50013)


class Thread(Channel):
    send_permission = SEND_IN_THREADS

    def __init__(self, parent, name, thread_id, kind):
        super().__init__(parent.server, name, guild=parent.guild, channel_id=thread_id)
        self.parent, self.kind = parent, kind
        self.app_permissions = parent.app_permissions
        self.archived = self.locked = False
        self.member_ids = set()

    @property
    def admits_bot(self):
        return self.kind != PRIVATE_THREAD or BOT_ID in self.member_ids

    def mention_bot(self):
        """A mention adds the bot to the thread, which a slash command does not."""
        self.member_ids.add(BOT_ID)
        member = {"id": str(self.id), "user_id": str(BOT_ID), "join_timestamp": timestamp(self.id), "flags": 0}
        self.guild.dispatch("THREAD_CREATE", {**self.payload(), "member": member})

    def check_access(self):
        super().check_access()
        if not self.admits_bot:
            raise ApiError(50001)

    def archive(self):
        self.update(archived=True)

    def lock(self):
        self.update(locked=True)

    def unlock(self):
        self.update(locked=False)

    def update(self, **fields):
        for field in fields.keys() & {"name", "archived", "locked"}:
            setattr(self, field, fields[field])
        if self.admits_bot:
            self.guild.dispatch("THREAD_UPDATE", self.payload())
        self.changes.notify()

    def send(self, body, files):
        if self.locked:
            raise ApiError(160005)
        message = super().send(body, files)
        if self.archived:
            self.update(archived=False)
        return message

    def edit(self, message_id, body, files):
        if self.archived:
            raise ApiError(50083)
        if self.locked:
            raise ApiError(160005)
        return super().edit(message_id, body, files)

    def payload(self):
        return {
            **super().payload(),
            "type": self.kind,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT_ID),
            "message_count": len(self.stored),
            "member_count": len(self.member_ids) + 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }
