"""privml's own method for a few labels, which needs no choice from the user."""
