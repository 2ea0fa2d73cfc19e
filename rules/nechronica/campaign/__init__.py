"""Play outside a battle. A scenario is an Adventure Phase, a battle and an End Phase.

A battle is one game. The lobby that follows it holds its End Phase, and then the next Adventure Phase.
"""
