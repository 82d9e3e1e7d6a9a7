"""One figure from several folds or splits."""

import numpy as np


def spread(values: np.ndarray) -> str:
    """The mean, and the standard deviation if there is more than one value."""
    return f"{values.mean():.3f}" + (f" ± {values.std(ddof=1):.3f}" if len(values) > 1 else "")
