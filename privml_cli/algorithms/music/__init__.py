"""Music emotion: a joint representation of elements and styles, used as privileged information."""
