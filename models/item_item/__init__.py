"""Item-item recommendations, and the discount that is worth most."""
