"""What HCDIR learns from."""

from dataclasses import dataclass
from datetime import datetime

import polars as pl

from tact.models.words import WordVectors


@dataclass(frozen=True)
class Domains:
    """The shop (the source domain) and its insurance business (the target).

    - `purchases`: customer_id, product_id, time.
    - `products`: product_id, text (its name, category and description).
    - `policies`: customer_id, insurance_id, starts.
    - `insurance`: insurance_id, text, and a column for each property, such as kind, term or premium.
    - `customers`: customer_id, agent_id, and a column for each profile field. Null is unknown.
    - `word_vectors`: where the vectors of the products' words start from. Without it they start at random.
    - `until`: purchases and policies from this time on are not seen.
    """

    purchases: pl.DataFrame
    products: pl.DataFrame
    policies: pl.DataFrame
    insurance: pl.DataFrame
    customers: pl.DataFrame | None = None
    word_vectors: WordVectors | None = None
    until: datetime | None = None
