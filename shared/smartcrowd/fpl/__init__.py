"""Fantasy Premier League: players, captains and advice, on top of the general methods."""
