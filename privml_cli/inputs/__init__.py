"""From a user's files to items, features and labels: one schema, one join, one rule on leaks."""
