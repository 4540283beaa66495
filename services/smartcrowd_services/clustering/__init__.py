"""The clustering worker: vectors become clusters."""
