"""Character sheets exported from charasheet.vampire-blood.net, as JSON, JSONP or text."""

from engine.uploads.user_files import Upload
from rules.nechronica.model.profiles import Profile
from rules.nechronica.rosters.charasheet import read_json, read_text
from rules.nechronica.rosters.charasheet.to_profile import to_profile


def read(upload: Upload) -> tuple[Profile, list[str]] | None:
    """The combatant on a sheet and notes for its player, or None if the file is not such an export."""
    text = upload.unfenced()
    if upload.name.casefold().endswith((".json", ".js")) or read_json.recognises(text):
        return to_profile(read_json.parse(text, upload.name), upload.name)
    if read_text.recognises(text):
        return to_profile(read_text.parse(text, upload.name), upload.name)
    return None
