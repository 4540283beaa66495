"""Expected points from the whole game's market, which needs no panel."""
