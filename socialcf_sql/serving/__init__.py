"""Fitting a model, and serving it: recommend, explain, the stored macros, forget."""
