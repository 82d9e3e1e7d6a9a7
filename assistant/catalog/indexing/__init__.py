"""The shop's names, taken apart into `words`, their roles in `names`, and an `index` whose fits `grading` ranks."""
