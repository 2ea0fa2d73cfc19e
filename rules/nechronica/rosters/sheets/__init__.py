"""Character sheets from charasheet.vampire-blood.net (JSON, JSONP or text) and from CCFOLIA (JSON)."""

from engine.parts.rosters import Hints, Roster
from engine.uploads.user_files import Upload
from rules.nechronica.rosters.sheets import read_ccfolia, read_json, read_text
from rules.nechronica.rosters.sheets.sheet import Sheet
from rules.nechronica.rosters.sheets.to_roster import to_roster


def read(upload: Upload, hints: Hints) -> Roster | None:
    """The combatant on a sheet, or None if the file is not a sheet."""
    sheet = _parse(upload)
    return to_roster(sheet, upload.name, hints) if sheet else None


def _parse(upload: Upload) -> Sheet | None:
    text = upload.unfenced()
    if upload.name.casefold().endswith((".json", ".js")) or read_json.recognises(text):
        data = read_json.load(text, upload.name)
        if read_ccfolia.recognises(data):
            return read_ccfolia.parse(data, upload.name)
        return read_json.parse(data, upload.name)
    if read_text.recognises(text):
        return read_text.parse(text, upload.name)
    return None
