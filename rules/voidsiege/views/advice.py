"""Why a move is suggested, and hints for a first game."""

REASONS = {
    "attack": "this attack has the best odds of all that you could do.",
    "objective": "this does most to take an objective.",
    "closes": "this brings the unit toward a fight.",
    "recovers": "this is likely to bring back more than any attack would cost the enemy.",
    "scores": "this scores, or sets up a score.",
    "nothing": "nothing else would gain anything just now.",
}
RESPOND = "this response gains more than its CP would elsewhere."
PASS = "pass. No response is worth its CP."
HINTS = {
    "vs.time.sequence": "Any command can be answered once. The original resolves first, and the response after it.",
    "vs.time.x-defend": "Defend is an exception: it resolves before the attack that it answers.",
    "vs.time.x-covering": "Covering Fire is an exception: it shoots first, so the attacker's dead do not fire.",
    "vs.time.x-intervene": "Intervene is an exception: it moves before the Charge, which may then change its target.",
    "vs.time.move-first": "A command's movement comes first, even ahead of Defend and Covering Fire.",
    "vs.restrict.when": "A unit cannot repeat what is listed as spent until the next turn.",
    "vs.turn.spoils": "A side with no CP left cannot respond.",
}
