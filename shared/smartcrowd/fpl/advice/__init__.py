"""Whom to captain: a ranking made before the deadline, and the answers drawn from it."""
