"""The ways to choose a crowd: step P3 of the 2019 paper, and its baselines."""
