"""The `wsi-explorer` command."""

from wsi_explorer.cli.commands import main

__all__ = ["main"]
