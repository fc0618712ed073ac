"""The forms of the pages for hands and games."""
