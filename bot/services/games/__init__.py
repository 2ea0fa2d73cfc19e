"""Playing games in channels: loading, saving, deadlines and posts."""
