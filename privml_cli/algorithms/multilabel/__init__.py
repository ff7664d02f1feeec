"""Multi-label learning from partly known labels: LRML, SLRM and their baselines."""
