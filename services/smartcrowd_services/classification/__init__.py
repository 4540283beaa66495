"""The classification worker: posts become strategies, stated captains and types."""
