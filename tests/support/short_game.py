"""The script of a short VoidSiege game, to replay and to export."""

START = """
red: /game new ruleset:voidsiege
red: /roster starter
blue: /roster starter
red: /game start first:red
"""


TWO_EXCHANGES = """
red: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries" say:Regret
red: /undo
red: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries" say:Opening
!dice 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6
blue: /pass
blue: /declare command:Shoot unit:"Brine Sentries" target:"Kiln Rifles" say:Reply
red: /pass
"""
