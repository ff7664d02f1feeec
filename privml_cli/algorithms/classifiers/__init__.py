"""The supervised classifiers that weak supervision is built around."""
