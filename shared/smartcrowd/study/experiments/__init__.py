"""Each experiment maps `Material` to a `Finding`, or raises `MissingInputError` with the reason."""
