"""A simulated season with known structure, for demos and for testing the methods."""
