"""From a result to one table model, and from that to every format; and figures."""
