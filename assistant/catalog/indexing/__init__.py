"""Reads the shop's names once: `words`, then the roles of each in `names`, then an `index` that is `grading` its fits."""
