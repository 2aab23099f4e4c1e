"""The `qwars` command, with a module for what each of its subcommands prints."""

from .commands import main

__all__ = ["main"]
