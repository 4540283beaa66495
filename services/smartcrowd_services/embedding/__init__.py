"""The embedding worker: posts become participant vectors."""
