"""Multi-label ranking: GaussianMLR, its baselines LSEP and CRPC, and an estimator over them."""
