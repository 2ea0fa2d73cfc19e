"""A server's ladder: its rated results, the ratings that follow from them, and their picture."""
