"""Settings for what Tact offers unasked, and how often."""

from typing import Literal

from pydantic import BaseModel, Field


class OfferSettings(BaseModel):
    offer_policy: Literal["model", "always", "never"] = Field(
        default="model", description="Who decides on offers, outside experiments"
    )
