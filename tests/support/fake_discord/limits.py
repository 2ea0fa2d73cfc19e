"""The size limits that Discord enforces and discord.py mostly does not."""

import time

from .components import ACTION_ROW, BUTTON, LABEL, SELECTS, STRING_SELECT, TEXT_DISPLAY, of_type, walk
from .protocol import COMPONENTS_V2, ApiError

FILE_SIZE = 10 * 1024 * 1024


class Allowance:
    """A rate limit: so many requests in a window that opens with the first of them."""

    def __init__(self, requests, seconds):
        self.requests, self.seconds = requests, seconds
        self.renew()

    def renew(self):
        self._left, self._ends = self.requests, None

    def take(self):
        """Count a request. Returns the seconds for which it must wait, or 0."""
        if self._ends and time.monotonic() >= self._ends:
            self.renew()
        self._ends = self._ends or time.monotonic() + self.seconds
        self._left -= 1
        return self._ends - time.monotonic() if self._left < 0 else 0

    def headers(self):
        return {
            "X-RateLimit-Limit": str(self.requests),
            "X-RateLimit-Remaining": str(max(self._left, 0)),
            "X-RateLimit-Reset-After": f"{self._ends - time.monotonic():.3f}",
        }


def check_length(what, value, most, least=0):
    size = len(value or "")
    if not least <= size <= most:
        raise ApiError(50035, f"{what} has length {size}, outside {least}-{most}")


def check_message(content, embeds, components, files, flags):
    check_length("content", content, 2000)
    check_length("files", files, 10)
    if any(len(data) > FILE_SIZE for data in files.values()):
        raise ApiError(40005)
    _check_embeds(embeds)
    _check_components(components)
    if flags & COMPONENTS_V2:
        check_length("content and embeds beside V2 components", content or embeds, 0)
        check_length("components", list(walk(components)), 40)
        check_length("text", "".join(text["content"] for text in of_type(components, TEXT_DISPLAY)), 4000)
    else:
        check_length("rows", components, 5)
    if not (content.strip() or embeds or components or files):
        raise ApiError(50006)


def check_modal(modal):
    check_length("title", modal.get("title"), 45, least=1)
    check_length("custom_id", modal.get("custom_id"), 100, least=1)
    check_length("components", modal.get("components"), 5, least=1)
    _check_components(modal["components"])
    for component in walk(modal["components"]):
        check_length("label", component.get("label"), 45)
        check_length("value", component.get("value"), 4000)
        if component["type"] == LABEL:
            check_length("description", component.get("description"), 100)


def check_choices(choices):
    check_length("choices", choices, 25)
    for choice in choices:
        check_length("choice name", choice["name"], 100, least=1)
        check_length("choice value", str(choice["value"]), 100)


def embed_texts(embed):
    """Each counted text of an embed as (name, text, limit)."""
    yield "title", embed.get("title") or "", 256
    yield "description", embed.get("description") or "", 4096
    yield "author", (embed.get("author") or {}).get("name", ""), 256
    for field in embed.get("fields") or ():
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024
    yield "footer", (embed.get("footer") or {}).get("text", ""), 2048


def _check_embeds(embeds):
    check_length("embeds", embeds, 10)
    for embed in embeds:
        check_length("embed fields", embed.get("fields"), 25)
    texts = [entry for embed in embeds for entry in embed_texts(embed)]
    for name, text, most in texts:
        check_length(f"embed {name}", text, most)
    check_length("all embed text", "".join(text for _, text, _ in texts), 6000)


def _check_components(components):
    custom_ids = [component["custom_id"] for component in walk(components) if "custom_id" in component]
    if len(set(custom_ids)) < len(custom_ids):
        raise ApiError(50035, "duplicate custom_id")
    for custom_id in custom_ids:
        check_length("custom_id", custom_id, 100, least=1)
    for row in of_type(components, ACTION_ROW):
        check_length("row", row["components"], 1 if of_type([row], *SELECTS) else 5, least=1)
    for button in of_type(components, BUTTON):
        check_length("button label", button.get("label"), 80)
    for select in of_type(components, *SELECTS):
        check_length("placeholder", select.get("placeholder"), 150)
    for select in of_type(components, STRING_SELECT):
        options = select.get("options")
        check_length("options", options, 25, least=1)
        if len({option["value"] for option in options}) < len(options):
            raise ApiError(50035, "duplicate option value")
        for option in options:
            check_length("option label", option["label"], 100, least=1)
            check_length("option value", option["value"], 100, least=1)
            check_length("option description", option.get("description"), 100)
