"""The saved state of a battle, and the data that it is made from."""
