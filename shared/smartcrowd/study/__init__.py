"""Both papers' experiments on any panel, and the report that they make."""
