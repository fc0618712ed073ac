"""Writes to a night.

`seating` sets the table, `dealing` passes the deal, `play` moves chips, `side_money` books loans and bets, `closing`
ends the night, and `corrections` changes what was logged.
"""
