"""Reading, tagging and counting text."""
