"""Crowds chosen as of each deadline, scored on what they then picked."""
