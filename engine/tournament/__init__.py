"""Pairing, results and standings for any two-player game. Entrants are numbers, as seats are in a game."""
