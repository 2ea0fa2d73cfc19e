"""Why a move is suggested, and hints for a first game."""

ATTACK = "this attack does the most for its AP."
CLOSE_IN = "nothing worth attacking is in range, and this brings an enemy nearer to it."
CALL = "more pawns are worth more than any attack from here."
WAIT = "nothing would gain anything on this Count."
RESPOND = "this does your side real good, and costs no madness and no part."
PASS = "pass. Nothing that costs only AP would do any good."
HINTS = {
    "nc.action.declare": "Whoever's AP equals the Count acts. AP is paid at once, so a costly Action delays the next.",
    "nc.action.reverse-order": "Actions resolve newest first. Pawns declare first, so Dolls resolve ahead of them.",
    "nc.rapid.reverse-order": "Rapids resolve before every Action, newest first.",
    "nc.attack.table": "An attack hits on 6 or more. In Check timing, Support and Hinder can still change the die.",
    "nc.damage.window": "In Damage timing, a hit can still be lessened or taken by another. Then parts break.",
    "nc.action.recheck": "A target must still be in range when the Action resolves, or it fails.",
}
