"""The synced command tree, and typing a test's options the way a Discord client would."""

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, NUMBER, ATTACHMENT = 1, 2, 3, 4, 5, 6, 7, 10, 11
PLAIN_TYPES = {STRING: (str,), INTEGER: (int,), BOOLEAN: (bool,), NUMBER: (int, float)}


class CommandTree:
    def __init__(self, server):
        self._server = server
        self.commands = []
        self.by_guild = {}
        self.syncs = 0

    def sync(self, commands, application_id, guild_id=None):
        self.syncs += 1
        stored = [
            {
                "description": "",
                **command,
                "id": str(self._server.next_id()),
                "application_id": application_id,
            }
            for command in commands
        ]
        if guild_id:
            self.by_guild[guild_id] = stored
        else:
            self.commands = stored
        return stored

    def invocation(self, channel, path, values, focused=None):
        """The data of an interaction. Raises for input that a real client would not send."""
        guild_commands = self.by_guild.get(channel.guild.id, []) if channel.guild else []
        first, *rest = path.split()
        nodes = [_named([*guild_commands, *self.commands], first)]
        for name in rest:
            nodes.append(_named(nodes[-1].get("options", []), name))
        declared = nodes[-1].get("options", [])
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in declared):
            raise LookupError(f"/{path} needs a subcommand")
        missing = [option["name"] for option in declared if option.get("required") and option["name"] not in values]
        if missing and not focused:
            raise LookupError(f"/{path} needs {missing}")

        resolved, options = {}, []
        for name, value in values.items():
            option = _named(declared, name)
            entry = {"name": name, "type": option["type"]}
            if name != focused:
                options.append({**entry, "value": self._encode(option, value, channel, resolved)})
            elif option.get("autocomplete"):
                options.append({**entry, "value": str(value), "focused": True})
            else:
                raise LookupError(f"{name} has no autocomplete")
        for node in reversed(nodes[1:]):
            options = [{"name": node["name"], "type": node["type"], "options": options}]
        data = {"id": nodes[0]["id"], "name": first, "type": 1, "options": options, "resolved": resolved}
        if nodes[0] in guild_commands:
            data["guild_id"] = str(channel.guild.id)
        return data

    def _encode(self, option, value, channel, resolved):
        if option["type"] == USER:
            return value.resolve_into(resolved, channel)
        if option["type"] == CHANNEL:
            entry = {**value.payload(), "permissions": str(value.app_permissions)}
            resolved.setdefault("channels", {})[entry["id"]] = entry
            return entry["id"]
        if option["type"] == ATTACHMENT:
            entry = self._server.attachment(self._server.next_id(), *value)
            resolved.setdefault("attachments", {})[entry["id"]] = entry
            return entry["id"]
        return _plain(option, value)


def _named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"No {name!r} among {[node['name'] for node in nodes]}")


def _plain(option, value):
    if choices := option.get("choices"):
        for choice in choices:
            if value in (choice["value"], choice["name"]):
                return choice["value"]
        raise ValueError(f"{value!r} is not among {choices}")
    if type(value) not in PLAIN_TYPES[option["type"]]:
        raise TypeError(f"{option['name']} cannot take {value!r}")
    size, bound = (len(value), "length") if option["type"] == STRING else (value, "value")
    least, most = option.get(f"min_{bound}"), option.get(f"max_{bound}")
    if (least is not None and size < least) or (most is not None and size > most):
        raise ValueError(f"{option['name']} needs a {bound} from {least} to {most}")
    return value
