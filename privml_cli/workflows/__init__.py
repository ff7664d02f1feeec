"""Each command's job, as a function of paths, data frames or arrays."""
