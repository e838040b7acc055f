"""The durable tables: migrations, and the inputs that are loaded or read in place."""
