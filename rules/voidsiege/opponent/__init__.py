"""Choosing a move: `activations` and `windows` try each on an `outline`, `lookahead` ends the turn, `ground` judges."""
