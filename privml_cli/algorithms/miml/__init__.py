"""Multi-instance multi-label learning: each item is a bag of feature vectors."""
