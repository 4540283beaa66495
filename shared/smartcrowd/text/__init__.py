"""From posts to participant vectors: step P1 of the 2019 paper."""
