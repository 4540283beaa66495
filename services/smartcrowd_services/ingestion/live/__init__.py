"""Fetching from FPL and Bluesky.

Each source lists the `Request`s that its stored answers leave open. A turn makes those, lists them
again, and so on: nothing but the answers needs to survive a crash.
"""
