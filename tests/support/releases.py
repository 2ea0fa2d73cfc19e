"""Read where the games of a released database stopped."""

import json


def stopped(release):
    return {int(channel): seen for channel, seen in json.loads(release.with_suffix(".json").read_text()).items()}
