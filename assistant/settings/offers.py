"""Settings for what Tact offers unasked, and how often."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field
from pydantic_settings import NoDecode

Channels = Annotated[
    frozenset[Literal["all", "none", "shell", "rest", "web", "alexa", "wyoming"]],
    NoDecode,
    BeforeValidator(lambda names: names.replace(",", " ").split() if isinstance(names, str) else names),
]


class OfferSettings(BaseModel):
    offer_policy: Literal["model", "always", "never"] = Field(
        default="model", description="Who decides on offers, outside experiments"
    )
    offer_threshold: float | None = Field(
        default=None, ge=0, le=1, description="The score needed for an add-to-list offer; unset, the model's own"
    )
    offers_per_session: int = Field(default=3, ge=0, description="The most offers to one customer in one session")
    offers_per_week: int = Field(default=10, ge=0, description="The most offers to one customer in seven days")
    refusal_pause: float = Field(
        default=10, ge=0, description="Minutes without offers after a refusal; it triples with each further one"
    )
    holdout: float = Field(
        default=0.02, ge=0, le=0.05, description="The share of customers who get no offers, to keep training honest"
    )
    mute_add_to_list: Channels = Field(
        default=frozenset({"none"}), description="Channels without add-to-list offers, or `all` or `none`"
    )
    mute_related: Channels = Field(default=frozenset({"none"}), description="Channels without related-item offers")
    mute_deal: Channels = Field(default=frozenset({"alexa"}), description="Channels without unasked deals")
    mute_insurance: Channels = Field(default=frozenset({"alexa"}), description="Channels without unasked insurance")
    max_personal_discount: float = Field(
        default=0, ge=0, lt=1, description="The largest share of a price that a personal deal takes off; 0 allows none"
    )
    price_elasticity: float = Field(
        default=2.5, gt=0, description="For personal deals: the percent rise in demand that 1% off brings"
    )
    log_days: int = Field(
        default=180, ge=30, description="Days for which decisions, turns and unanswered questions are kept"
    )
