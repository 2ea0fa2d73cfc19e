"""How play waits and goes on: the agenda of steps, prompts, windows, dice and events."""
