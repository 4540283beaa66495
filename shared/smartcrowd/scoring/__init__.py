"""How crowds are scored, and how far a difference in score can be trusted."""
