"""Active learning by optimal design: selectors that choose which items to label next."""
