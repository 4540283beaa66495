"""Forecasts of whom each member of a panel will captain, made before the deadline."""
