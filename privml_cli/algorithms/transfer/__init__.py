"""Other ways to learn from privileged information, and a search over all of them."""
