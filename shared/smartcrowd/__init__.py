"""Wise crowds from small, diverse groups."""
