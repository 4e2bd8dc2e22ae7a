"""Positions, hulls and visible labels, as one scene that each renderer merely draws."""
