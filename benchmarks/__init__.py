"""Side-by-side timings. `python -m benchmarks` runs them and rewrites docs/performance.md."""
