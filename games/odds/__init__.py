"""Each hand's chances, over the cards still to come."""
