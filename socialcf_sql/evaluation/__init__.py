"""Judging models on held-out users: folds, the run, and its stored record."""
