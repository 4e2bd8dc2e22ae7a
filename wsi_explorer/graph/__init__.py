"""`WordGraph`, its contexts, its readers and its file."""
