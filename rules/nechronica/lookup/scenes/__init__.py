"""Questions about a situation, each with the play that settles it. The first that fits is played."""

from rules.nechronica.lookup.scenes import attacks, chains, checks, count, damage, interruptions, madness, pawns, skills

SCENES = tuple(
    scene
    for topic in (skills, madness, chains, interruptions, count, checks, damage, pawns, attacks)
    for scene in topic.SCENES
)
