"""The public functions. The package exports them all."""
