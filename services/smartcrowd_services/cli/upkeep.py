"""Commands that look after a home."""

from typer import Typer

commands = Typer()
