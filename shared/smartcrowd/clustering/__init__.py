"""From participant vectors to clusters: step P2 of the 2019 paper."""
