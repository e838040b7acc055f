"""How a statement runs on each database."""
