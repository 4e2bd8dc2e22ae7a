"""The `wsi-explorer` command."""

from wsi_explorer.cli import entries, research, usages
from wsi_explorer.cli.commands import main

for command in (
    usages.usages,
    usages.score,
    entries.entries,
    entries.candidates,
    research.compare,
    research.check,
    research.sweep,
):
    main.add_command(command)

__all__ = ["main"]
