"""Half of the servers speak Japanese, so their players read the bot's answers in it."""

import re

from bot.formatting import markdown
from bot.services.languages import from_locale
from engine.common.language import ENGLISH, speaking, tr
from tests.soak.findings import expect

LOCALES = ["ja", "ja", "ja", "en-US", "en-US", "en-US"]
"""One for each server. Servers take the shards in turn, so each shard has both."""
_ANYTHING = "ANYTHING"
_JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")
_ENGLISH = re.compile(r"(?<![/\w])(?:[a-z]+ ){3}[a-z]+")
"""Names and slash commands stay as they are, but none is four words in lower case."""


def language_of(channel):
    return from_locale(channel.guild.locale)


def speaking_in(channel):
    return speaking(language_of(channel))


def label(channel, english):
    with speaking_in(channel):
        return tr(english)


def pattern(channel, sentence, **values):
    """Matches one of our sentences as this channel shows it. A placeholder with no value matches anything."""
    values = dict.fromkeys(re.findall(r"{(\w+)}", sentence), _ANYTHING) | values
    with speaking_in(channel):
        return re.escape(markdown(tr(sentence, **values))).replace(_ANYTHING, ".+")


def check_language(channel):
    """Every post and every answer is in its server's language, whichever timer, worker or restart it came from."""
    is_english = language_of(channel) == ENGLISH
    for message in channel.stored.values():
        foreign = (_JAPANESE if is_english else _ENGLISH).search(message.text)
        expect(not foreign, f"channel {channel.id} speaks {language_of(channel)}, but was told {message.text!r}")
