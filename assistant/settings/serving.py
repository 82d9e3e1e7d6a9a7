"""Settings for the server: its limits and deadlines."""

from pydantic import BaseModel, Field


class ServingSettings(BaseModel):
    rate_limit: int = Field(default=120, ge=0, description="Turns a minute allowed to one customer; 0 lifts the limit")
    max_message_length: int = Field(default=4000, gt=0, description="Characters allowed in one message")
    turn_deadline: float = Field(default=7, gt=0, description="Seconds after which a turn is answered with an apology")
    worker_deadline: float = Field(default=1, gt=0, description="Seconds to wait for the models on one turn")
    wyoming_port: int | None = Field(default=None, ge=1, le=65535, description="Opens the Wyoming channel on this port")
    wyoming_customer: str | None = Field(default=None, description="The one customer that Wyoming speaks for")
    wyoming_host: str = Field(default="127.0.0.1", description="Wyoming has no authentication: open it with care")
    alexa_skill_id: str | None = Field(default=None, description="Opens the Alexa channel for this skill")
    chat_token_minutes: float = Field(default=60, gt=0, le=1440, description="How long a web chat's token lasts")
    worker_url: str | None = Field(default=None, description="A worker to use instead of starting one")
