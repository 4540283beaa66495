"""The live game: what FPL's replies mean, and when it is worth asking."""
