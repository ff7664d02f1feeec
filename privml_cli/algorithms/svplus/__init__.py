"""Support vector machines with privileged information, and the solver that they share."""
