"""What every page and API route builds on: base views, fields and rate limits."""
