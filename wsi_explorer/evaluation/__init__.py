"""Scores: against WordNet, on pseudowords, and between two clusterings."""
