"""The `wsi-explorer` command."""

from wsi_explorer.cli import usages
from wsi_explorer.cli.commands import main

for command in (usages.usages, usages.score):
    main.add_command(command)

__all__ = ["main"]
