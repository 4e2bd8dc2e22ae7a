"""Clustering a word's occurrences."""
