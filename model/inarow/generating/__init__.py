"""Makes boards to test with: every position, samples, near misses and edge cases."""
