"""What every other part of the engine builds on: stored models, refusals, names and typed text."""
