"""Secrets that people hold. The store keeps only their hashes."""

import hashlib
import re
import secrets

TOKEN = re.compile("[0-9a-f]{40}")


def new_token() -> str:
    # Letters and digits only, since chat programs cut a link short at a final "-" or "_".
    return secrets.token_hex(20)


def hashed(token: str) -> str:
    """A quick hash is enough, as no list of guesses holds a random token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
