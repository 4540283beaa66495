"""Reads from a post whom its author will captain: a vote that is public before the deadline."""
