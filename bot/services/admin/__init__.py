"""The host's jobs: daily upkeep, checks, restores and erasure."""
