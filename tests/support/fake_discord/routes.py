"""The REST endpoints. Each takes the server, the request and its path parameters."""

import re

from .faults import Answer, too_many_requests
from .protocol import BOT_ID, BOT_USER, ApiError, timestamp

_ROUTES = []
_MANAGE_THREADS = 1 << 34


def route(template):
    def register(handler):
        _ROUTES.append((re.compile(template.replace("*", "([^/]+)")), handler))
        return handler

    return register


def match(request):
    """The handler and its parameters, or None for a route that the fake lacks."""
    for pattern, handler in _ROUTES:
        if found := pattern.fullmatch(f"{request.method} {request.path}"):
            return handler, [int(part) if part and part.isdigit() else part for part in found.groups()]
    return None


def _channel(server, channel_id):
    if channel_id not in server.channels:
        raise ApiError(10003)
    server.channels[channel_id].check_access()
    return server.channels[channel_id]


def _answered_interaction(server, token):
    interaction = server.interactions.get(token)
    if interaction is None or interaction.kind is None or interaction.expired:
        raise ApiError(10015)
    return interaction


@route("GET /users/@me")
def current_user(server, request):
    return BOT_USER


@route("GET /oauth2/applications/@me")
def application(server, request):
    return {
        "id": str(BOT_ID),
        "name": BOT_USER["username"],
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": BOT_USER,
        "verify_key": "",
    }


@route("GET /gateway/bot")
def gateway(server, request):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": server.gateway.url, "shards": server.shard_count, "session_start_limit": limit}


@route("PUT /applications/*(?:/guilds/*)?/commands")
def sync_commands(server, request, application_id, guild_id):
    return server.tree.sync(request.body, str(application_id), guild_id)


@route("GET /applications/*(?:/guilds/*)?/commands")
def list_commands(server, request, application_id, guild_id):
    return server.tree.by_guild.get(guild_id, []) if guild_id else server.tree.commands


@route("POST /interactions/*/*/callback")
def callback(server, request, interaction_id, token):
    interaction = server.interactions.get(token)
    if interaction is None:
        raise ApiError(10062)
    interaction.respond(request.body, request.files)
    summary = {"id": str(interaction_id), "type": interaction.payload["type"]}
    resource = {"type": interaction.kind}
    if message := interaction.message:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = message.loading
        summary["response_message_ephemeral"] = message.ephemeral
        resource["message"] = message.payload()
    return {"interaction": summary, "resource": resource}


@route("POST /webhooks/*/*")
def follow_up(server, request, application_id, token):
    return _answered_interaction(server, token).add_follow_up(request.body, request.files).payload()


@route("GET /webhooks/*/*/messages/(?:@original|*)")
def get_reply(server, request, application_id, token, message_id):
    return _answered_interaction(server, token).find(message_id).payload()


@route("PATCH /webhooks/*/*/messages/(?:@original|*)")
def edit_reply(server, request, application_id, token, message_id):
    return _answered_interaction(server, token).edit(message_id, request.body, request.files).payload()


@route("DELETE /webhooks/*/*/messages/(?:@original|*)")
def delete_reply(server, request, application_id, token, message_id):
    _answered_interaction(server, token).delete(message_id)


@route("GET /guilds/*")
def get_guild(server, request, guild_id):
    whole = next(guild for guild in server.guilds if guild.id == guild_id).payload()
    return {name: value for name, value in whole.items() if name not in ("members", "channels", "threads")}


@route(f"GET /guilds/*/members/{BOT_ID}")
def get_own_member(server, request, guild_id):
    return next(guild for guild in server.guilds if guild.id == guild_id).payload()["members"][0]


@route("DELETE /channels/*")
def delete_thread(server, request, channel_id):
    thread = _channel(server, channel_id)
    if not thread.app_permissions & _MANAGE_THREADS:
        raise ApiError(50013)
    thread.delete()
    return thread.payload()


@route("GET /channels/*")
def get_channel(server, request, channel_id):
    return _channel(server, channel_id).payload()


@route("PATCH /channels/*")
def edit_thread(server, request, channel_id):
    thread = _channel(server, channel_id)
    thread.update(**request.body)
    return thread.payload()


@route("POST /channels/*/messages")
def send_message(server, request, channel_id):
    return _channel(server, channel_id).send(request.body, request.files).payload()


@route("GET /channels/*/messages")
def history(server, request, channel_id):
    limit = int(request.query.get("limit", 50))
    messages = _channel(server, channel_id).history()
    if "after" in request.query:
        messages = [message for message in messages if message.id > int(request.query["after"])][:limit]
    elif "before" in request.query:
        messages = [message for message in messages if message.id < int(request.query["before"])]
    return [message.payload() for message in reversed(messages[-limit:])]


@route("GET /channels/*/messages/*")
def get_message(server, request, channel_id, message_id):
    return _channel(server, channel_id).find(message_id).payload()


@route("PATCH /channels/*/messages/*")
def edit_message(server, request, channel_id, message_id):
    return _channel(server, channel_id).edit(message_id, request.body, request.files).payload()


@route("DELETE /channels/*/messages/*")
def delete_message(server, request, channel_id, message_id):
    _channel(server, channel_id).find(message_id).delete()


@route("POST /channels/*(?:/messages/*)?/threads")
def start_thread(server, request, channel_id, message_id):
    channel = _channel(server, channel_id)
    if wait := channel.thread_allowance.take():
        return too_many_requests(wait)
    return Answer(200, channel.start_thread(request.body, message_id).payload(), channel.thread_allowance.headers())


@route("GET /channels/*/thread-members/*")
def get_thread_member(server, request, channel_id, user_id):
    if user_id not in _channel(server, channel_id).member_ids:
        return Answer(404, {"message": "Unknown Member", "code": 10007})
    return {"id": str(channel_id), "user_id": str(user_id), "join_timestamp": timestamp(channel_id), "flags": 0}


@route("PUT /channels/*/thread-members/*")
def add_thread_member(server, request, channel_id, user_id):
    _channel(server, channel_id).member_ids.add(BOT_ID if user_id == "@me" else user_id)
