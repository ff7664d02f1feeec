"""A stack of linear, kernel and tree learners for tables, taught by privileged information."""
