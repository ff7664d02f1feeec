"""What privml keeps on disk, and how it knows that a stored thing is still current."""
