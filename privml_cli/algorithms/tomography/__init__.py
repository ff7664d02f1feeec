"""Fan-beam CT from a share of the rays: the projector, masks, solvers and scatter removal."""
