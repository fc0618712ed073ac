"""The strength of a hand, as a high or as a low."""
