"""Betting, dealing, playing a hand and replaying its record."""
