"""The methods in a few calls, on pandas or polars frames, with no store and no server."""
