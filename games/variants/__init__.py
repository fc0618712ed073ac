"""What each game is, and the catalogue that lists them."""
