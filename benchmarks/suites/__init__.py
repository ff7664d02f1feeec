"""One module a suite. Its docstring gives the title and the method; `measure()` yields rows."""
