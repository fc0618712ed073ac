"""Backing a whole site up, bringing it back, and auditing it."""
