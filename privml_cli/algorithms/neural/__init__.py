"""What every torch model shares: the training loop, devices, and weights as arrays."""
