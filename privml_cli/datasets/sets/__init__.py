"""One loader a data set, from its release's own files to a `Dataset`."""
