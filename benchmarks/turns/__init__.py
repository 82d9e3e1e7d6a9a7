"""The parts of the speed benchmarks: what is said, who says it, and the two bots that hear it."""
