"""The file that moves a whole club to another site."""
