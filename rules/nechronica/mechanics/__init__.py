"""The rules that work things out from a battle's state, whatever the moment."""
