"""What each release stored. These files never change: add new ones with python -m tests.releases.record NAME."""
