"""One interaction: what was sent to the bot and everything it answered."""

import time

from . import limits
from .messages import Message
from .protocol import ApiError, Callback, InteractionType
from .waiting import TIMEOUT, Changes

_ANSWERS = {Callback.MESSAGE, Callback.DEFER}
_UPDATES = {Callback.UPDATE, Callback.DEFER_SILENTLY}
ALLOWED_CALLBACKS = {
    InteractionType.COMMAND: _ANSWERS | {Callback.MODAL},
    InteractionType.COMPONENT: _ANSWERS | _UPDATES | {Callback.MODAL},
    InteractionType.AUTOCOMPLETE: {Callback.CHOICES},
    InteractionType.MODAL_SUBMIT: _ANSWERS | _UPDATES,
}
SHOWN_BY_MESSAGE = {"content", "text", "ephemeral", "components", "buttons", "embeds", "files"}


class Interaction:
    """Sent as soon as it is made. Awaiting it waits for the reply, past any loading state."""

    def __init__(self, channel, payload, source=None):
        self.channel, self.payload, self.source = channel, payload, source
        self.id = int(payload["id"])
        self.kind = self.latency = self.message = self.modal = self.choices = None
        self.follow_ups = []
        self.callbacks = []  # Every attempt at a first response, refused ones too.
        self.expired = False
        self._changes = Changes()
        channel.server.interactions[payload["token"]] = self
        self._deliver()

    def __repr__(self):
        return f"<Interaction {self.payload['data']} answered by {self.kind!r} {self.message}>"

    def __getattr__(self, name):
        if name not in SHOWN_BY_MESSAGE:
            raise AttributeError(name)
        shown = self.message or next(iter(self.follow_ups), None)
        if shown is None and name == "text" and self.silent:
            return ""
        if shown is None:
            raise AttributeError(f"No message answers {self}")
        return getattr(shown, name)

    @property
    def silent(self):
        """The tap was taken, and nothing is shown for it. A tap on a prompt may yet get a `follow_up`."""
        return self.kind == Callback.DEFER_SILENTLY or bool(self.message and self.message.deleted)

    def __await__(self):
        return self.wait().__await__()

    async def wait(self, within=TIMEOUT):
        return await self._until(self._is_answered, "no complete reply", within)

    async def acknowledged(self, within=TIMEOUT):
        return await self._until(lambda: self.kind, "no first response", within)

    async def follow_up(self, number=1, within=TIMEOUT):
        await self._until(lambda: len(self.follow_ups) >= number, f"no follow-up {number}", within)
        return self.follow_ups[number - 1]

    def replay(self):
        """Deliver the same id and token again. Await the result for the bot's next callback."""
        self._deliver()
        return _Replay(self, len(self.callbacks))

    def expire(self):
        """As if the three seconds, or after a response the fifteen minutes, had run out."""
        self.expired = True

    # What the bot's requests do.

    def respond(self, body, files):
        self.callbacks.append(body)
        self._changes.notify()
        if self.kind:
            raise ApiError(40060)
        if self.expired:
            raise ApiError(10062)
        kind, data = body.get("type"), body.get("data") or {}
        if kind not in ALLOWED_CALLBACKS[self.payload["type"]] or (kind in _UPDATES and not self.source):
            raise ApiError(50035, f"callback type {kind} does not suit this interaction")
        match kind:
            case Callback.MESSAGE | Callback.DEFER:
                self.message = self._post(data, files, loading=kind == Callback.DEFER)
            case Callback.UPDATE:
                self.message = self.edit(self.source.id, data, files)
            case Callback.CHOICES:
                limits.check_choices(data["choices"])
                self.choices = data["choices"]
            case Callback.MODAL:
                limits.check_modal(data)
                self.modal = data
        self.kind = Callback(kind)
        self.latency = time.monotonic() - self._sent_at

    def find(self, message_id=None):
        """A message this token reaches; by default the original response."""
        original = self.source if self.kind == Callback.DEFER_SILENTLY else self.message
        message = self.channel.stored.get(message_id or (original and original.id))
        if message is None or message.deleted:
            raise ApiError(10008)
        return message

    def edit(self, message_id, body, files):
        message = self.find(message_id)
        message.edit(body, files)
        if message_id is None and (message.ephemeral or self.kind != Callback.DEFER_SILENTLY):
            self.message = message
        self._changes.notify()
        return message

    def delete(self, message_id):
        self.find(message_id).delete()
        self._changes.notify()

    def add_follow_up(self, body, files):
        if self.message and self.message.loading and not self.message.deleted:
            return self.edit(None, body, files)
        self.follow_ups.append(self._post(body, files))
        self._changes.notify()
        return self.follow_ups[-1]

    def _post(self, body, files, loading=False):
        return self.channel.store(Message(self.channel, body, files, loading=loading, is_reply=True))

    def _is_answered(self):
        if self.silent:
            return True
        return self.kind and not (self.message and self.message.loading and not self.message.deleted)

    def _deliver(self):
        self._sent_at = time.monotonic()
        guild_id = self.channel.guild.id if self.channel.guild else 0
        self.delivered = self.channel.server.gateway.dispatch(guild_id, "INTERACTION_CREATE", self.payload)

    async def _until(self, condition, complaint, within=TIMEOUT):
        if not self.delivered:
            raise ConnectionError(f"No shard was connected to receive {self}")
        await self._changes.until(condition, lambda: f"{complaint} to {self}", within)
        return self


class _Replay:
    """Not a coroutine, so that leaving it unawaited raises no warning."""

    def __init__(self, interaction, attempts_before):
        self._interaction, self._attempts_before = interaction, attempts_before

    def __await__(self):
        return self._interaction._until(self._was_answered, "no further callback").__await__()

    def _was_answered(self):
        return len(self._interaction.callbacks) > self._attempts_before
