"""Posting what has been committed: in order, across crashes, with no channel holding up another."""
