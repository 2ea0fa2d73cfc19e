"""Running tournaments. They call games, never the reverse: a finished game leaves a deadline row for them."""
