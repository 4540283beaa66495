"""Commands that follow a live season."""

from typer import Typer

commands = Typer()
