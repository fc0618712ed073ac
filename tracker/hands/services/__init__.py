"""Writes to hands and games."""
