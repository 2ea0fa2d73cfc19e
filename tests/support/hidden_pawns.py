"""A roster of pawns that the Necromancer keeps secret."""

PAWNS = """
[[units]]
name = "Boss"
area = "Limbo"
hidden = true
parts = [{ name = "Zqlegs", like = "Crab Legs" }, { name = "Zqskin", like = "Scales" },
  { name = "Zqarm", like = "Axe" },
  { name = "Zqmend", like = "Bone" }, { name = "Zqbrain", like = "Kung Fu" }]
[[units]]
name = "Zqreserve"
kind = "horror"
reserve = true
parts = [{ name = "Zqbomb", like = "Dynamite" }]
"""
