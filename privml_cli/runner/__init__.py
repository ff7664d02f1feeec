"""From a spec to a result: planning, the trial cache, workers, statistics and checks."""
