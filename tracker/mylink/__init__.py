"""A private link for each player with no account: what they owe, their results and the next game."""
