"""The steps of a VoidSiege game, from the turn down to the parts of a command."""
