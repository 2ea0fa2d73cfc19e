"""/ref: the Necromancer's say over everything, on the record."""
