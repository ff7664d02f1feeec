"""The catalogue, downloads, and the papers' sets."""
