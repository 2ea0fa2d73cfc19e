"""The steps of a battle, from the Round down to single effects.

Effects and steps call each other in circles: an attack breaks a part that sets off an attack. So `use`
knows effects only through `take_effect`, on which each module registers those that it owns.
"""
