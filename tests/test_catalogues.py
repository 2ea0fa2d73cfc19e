"""Every sentence can be translated, and is."""

from collections import defaultdict
from string import Formatter

import pytest

from engine.common.language import ENGLISH, languages
from tests.tools import catalogues, prose

LANGUAGES = [language for language in languages() if language != ENGLISH]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def key(message):
    return message.context, message.id


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("package", catalogues.PACKAGES)
def test_no_entry_is_missing_fuzzy_or_stale_and_placeholders_match(package, language):
    kept = [message for message in catalogues.kept(package, language) if message.id]
    assert {*map(key, kept)} == {key(message) for message in catalogues.extracted(package, language) if message.id}
    assert [message.id for message in kept if message.fuzzy or not all(forms(message.string))] == []
    for message in kept:
        english, translated = forms(message.id)[-1], forms(message.string)[-1]
        assert placeholders(translated) == placeholders(english), english
        assert translated.count("**") % 2 == 0 and translated.count("†") == english.count("†"), english
        assert english == english.strip(), "A message is a whole sentence, not a piece to be glued to another."


@pytest.mark.parametrize("language", LANGUAGES)
def test_packages_agree_on_a_message_that_they_share(language):
    translations = defaultdict(set)
    for package in catalogues.PACKAGES:
        for message in catalogues.kept(package, language):
            translations[key(message)].add(message.string)
    assert [shared for shared, found in translations.items() if shared[1] and len(found) > 1] == []


def test_no_prose_stands_where_a_translator_cannot_reach_it():
    assert list(prose.unreached()) == []
