"""Nechronica's timing: the eight steps of the Resolution Guide.

Once in each Count (`count.play_count`):
1. `DeclareActions`: Action timing.
2. `RapidWindow`: Rapid timing.
3. `ResolveRapids`, newest first.
4. `ResolveActions`, newest first.

For each attack among them (`attack.make_attack` and `attack.strike_home`):
5. `Roll`, which opens Check timing.
6. `ConcludeAttack`: Check timing's resolution.
7. `DamageTiming`.
8. `ApplyDamage`: Damage timing's resolution.

`rounds.py` runs the Counts, `declare.py` pays for what is declared, and `effects/` carries it out.

These modules import one another in a circle, because the rules are recursive: an effect can start an attack or open a
window, and those apply effects in turn. One local import, in `effects/apply_effects.py`, closes the circle.
"""
