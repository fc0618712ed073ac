"""Pots, payouts, and the verdict on what was paid."""
