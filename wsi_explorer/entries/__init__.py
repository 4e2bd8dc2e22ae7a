"""A lexicographer's own entries: drafting, editing and keeping them."""
