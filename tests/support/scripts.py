"""Lines for the local table that many tests begin with."""

BEGIN = """
red: /game new ruleset:voidsiege window:4h
red: /roster starter
blue: /roster starter
red: /game start first:red
"""
SHOOT = 'red: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries"'
RUN = 'red: /declare command:Run unit:"Kiln Rifles" to:"toward Brine Sentries"'
DEFEND = 'blue: /orders do:use unit:"Brine Sentries" command:Defend when:shot'
