"""A person at the keyboard. Every action is sent at once and returns an awaitable Interaction."""

from .channels import Channel
from .components import BUTTON, SELECTS, USER_SELECT, fill_modal, of_type, option_value
from .interactions import Interaction
from .protocol import BOT_ID, USUAL_PERMISSIONS, InteractionType, timestamp


class User:
    def __init__(self, server, name, *, permissions=USUAL_PERMISSIONS, bot=False, locale="en-US"):
        self._server = server
        self.id = server.next_id()
        self.name, self.permissions, self.bot, self.locale = name, permissions, bot, locale
        self.own_install = False
        self.mention = f"<@{self.id}>"
        self.dm = Channel(server, f"DM with {name}")

    def __repr__(self):
        return f"<User {self.name}>"

    def slash(self, channel, command, /, **options):
        data = self._server.tree.invocation(channel, command, options)
        return self._interact(InteractionType.COMMAND, channel, data)

    def autocomplete(self, channel, command, option, typed="", /, **others):
        data = self._server.tree.invocation(channel, command, {**others, option: typed}, focused=option)
        return self._interact(InteractionType.AUTOCOMPLETE, channel, data)

    def press(self, shown, label):
        message = _message_of(shown)
        button = _usable(message, [BUTTON], label)
        data = {"component_type": BUTTON, "custom_id": button["custom_id"]}
        return self._interact(InteractionType.COMPONENT, message.channel, data, message)

    def select(self, shown, *choices, menu=None):
        """Choose by label or value; name the menu by placeholder or custom id if there are several."""
        message = _message_of(shown)
        select = _usable(message, SELECTS, menu)
        data = {"component_type": select["type"], "custom_id": select["custom_id"]}
        if select["type"] == USER_SELECT:
            data["resolved"] = {}
            data["values"] = [user.resolve_into(data["resolved"], message.channel) for user in choices]
        else:
            data["values"] = [option_value(select, choice) for choice in choices]
        return self._interact(InteractionType.COMPONENT, message.channel, data, message)

    def submit(self, reply, answers):
        if reply.modal is None:
            raise LookupError(f"No modal answers {reply}")
        data = {"custom_id": reply.modal["custom_id"], "components": fill_modal(reply.modal, answers)}
        return self._interact(InteractionType.MODAL_SUBMIT, reply.channel, data, reply.source)

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def resolve_into(self, resolved, channel):
        resolved.setdefault("users", {})[str(self.id)] = self.payload()
        if channel.guild:
            resolved.setdefault("members", {})[str(self.id)] = self._membership()
        return str(self.id)

    def _membership(self):
        return {
            "roles": [],
            "flags": 0,
            "joined_at": timestamp(self.id),
            "permissions": str(self.permissions),
        }

    def _interact(self, kind, channel, data, message=None):
        interaction_id = self._server.next_id()
        payload = {
            "id": str(interaction_id),
            "token": f"token-{interaction_id}",
            "application_id": str(BOT_ID),
            "version": 1,
            "type": kind,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "app_permissions": str(channel.app_permissions),
            "attachment_size_limit": channel.file_size_limit,
            "locale": self.locale,
        }
        if channel.guild:
            member = {**self._membership(), "user": self.payload()}
            payload |= {
                "context": 0,
                "guild_id": str(channel.guild.id),
                "guild_locale": channel.guild.locale,
                "authorizing_integration_owners": {"1": str(self.id)}
                if self.own_install
                else {"0": str(channel.guild.id)},
                "member": member,
            }
        else:
            payload |= {"context": 1, "user": self.payload()}
        if message:
            # A saved copy is sent as it was saved, like a click that raced an edit.
            payload["message"] = message.payload()
        return Interaction(channel, payload, source=message)


def _message_of(shown):
    return (shown.message or shown.follow_ups[0]) if isinstance(shown, Interaction) else shown


def _usable(message, types, name):
    for component in of_type(message.components, *types):
        names = [component.get(key) for key in ("label", "placeholder", "custom_id")]
        if (name is None or name in names) and not component.get("disabled"):
            return component
    raise LookupError(f"No enabled {name or 'menu'!r} on {message}")
