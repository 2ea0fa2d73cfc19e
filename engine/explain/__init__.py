"""Words for what happened and why, in any game."""
