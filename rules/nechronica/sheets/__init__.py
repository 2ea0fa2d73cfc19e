"""Character sheets exported from charasheet.vampire-blood.net, as JSON, JSONP or text."""

from engine.uploads.user_files import Upload
from rules.nechronica.profiles import Profile
from rules.nechronica.sheets import json_export, text_export
from rules.nechronica.sheets.convert import to_profile


def read(upload: Upload) -> tuple[Profile, list[str]] | None:
    """The combatant on a sheet and notes for its player, or None if the file is not such an export."""
    text = upload.unfenced()
    if upload.name.casefold().endswith((".json", ".js")) or json_export.recognises(text):
        return to_profile(json_export.parse(text, upload.name), upload.name)
    if text_export.recognises(text):
        return to_profile(text_export.parse(text, upload.name), upload.name)
    return None
