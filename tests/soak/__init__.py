"""Many games, many kills and an unreliable Discord: `make soak`."""
