"""What each app stores in a club file, and what it leaves out. docs/exporting.md says how to add to it."""
