"""The pages: taps at the table, setting up, corrections, the deal and the big clock."""
