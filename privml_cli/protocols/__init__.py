"""What one trial does. `names.py` lists the protocols that a spec may name."""
