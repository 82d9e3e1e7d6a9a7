"""Messages and progress. They go to standard error, which leaves standard output to results."""

from rich.console import Console

# Markup is off because messages quote what users wrote.
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
