"""WordNet's noun taxonomy, labels for clusters, and the mapping of clusters to senses."""
