"""Showing how the methods work, a step at a time."""
