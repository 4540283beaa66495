"""SmartCrowd: small, diverse crowds, and how far to trust them. See docs/library.md."""

import lazy_loader

# The names are in __init__.pyi, and load on first use so that the command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
