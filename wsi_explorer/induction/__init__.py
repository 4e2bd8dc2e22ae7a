"""From `Settings` to an `Induction`."""
