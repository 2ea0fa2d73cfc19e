"""Answers for /rule and /timing."""
