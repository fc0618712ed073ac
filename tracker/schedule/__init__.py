"""Games to come: when and where they are, who is coming, and telling people so."""
