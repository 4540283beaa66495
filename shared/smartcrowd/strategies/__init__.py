"""Strategies read from posts, and the types of people who use them (Bhatt et al. 2018)."""
