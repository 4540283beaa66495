"""Commands for the host of the pages."""

from typer import Typer

commands = Typer()
