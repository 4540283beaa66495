"""The command that runs the papers' studies."""

from typer import Typer

commands = Typer()
