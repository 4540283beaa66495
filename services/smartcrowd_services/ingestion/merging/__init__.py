"""Merges new rows into the stored tables, whether they came from files or from live sources."""
