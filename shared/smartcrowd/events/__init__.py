"""Runs, their steps, and the events that lead from one stage to the next."""
