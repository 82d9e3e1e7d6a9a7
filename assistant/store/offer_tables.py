"""Offers and what followed from them."""

from sqlalchemy import JSON, Boolean, Column, Double, Index, Integer, Table, Text, text

from tact.assistant.store.schema import Instant, Serial, metadata

IN_EXPERIMENT = text("experiment IS NOT NULL")
STILL_OPEN = text("closed IS NULL")

# One row for each turn with a chance to offer. `kind` to `reason` describe the proposal that got furthest.
decisions = Table(
    "decisions",
    metadata,
    Column("turn_id", Text, primary_key=True),
    Column("time", Instant, nullable=False, index=True),
    Column("customer_id", Text, nullable=False),
    Column("session_id", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("intent", Text, nullable=False),
    Column("asked_product_id", Text),
    Column("experiment", Text),
    Column("arm", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("product_id", Text),
    Column("price", Double),
    Column("score", Double),
    Column("threshold", Double),
    Column("source", Text),
    Column("probability", Double, nullable=False),  # of showing an offer
    Column("shown", Boolean, nullable=False),
    Column("reason", Text, nullable=False),
    Column("proposals", JSON, nullable=False),  # every source's, with its own score, model version and reason
    Column("outcome", Text),
    Column("settled", Instant),
    Index(None, "customer_id", "shown", "time"),
    # A report reads this index alone, in order.
    Index(
        "ix_decisions_report",
        *("experiment", "customer_id", "arm", "reason", "kind", "outcome"),
        sqlite_where=IN_EXPERIMENT,
        postgresql_where=IN_EXPERIMENT,
    ),
)

quiet_customers = Table(
    "quiet_customers",
    metadata,
    Column("customer_id", Text, primary_key=True),
    Column("opted_out", Instant),
    Column("sensitive_session_id", Text),  # the last session that mentioned an allergy, a bereavement or a claim
)

personal_deals = Table(
    "personal_deals",
    metadata,
    Column("id", Text, primary_key=True),  # the id of the turn that promised it
    Column("customer_id", Text, nullable=False, index=True),
    Column("product_id", Text, nullable=False),
    Column("price", Double, nullable=False),
    Column("starts", Instant, nullable=False),
    Column("ends", Instant, nullable=False),
    Column("redeemed", Instant),
)

experiments = Table(
    "experiments",
    metadata,
    Column("name", Text, primary_key=True),
    Column("arms", JSON, nullable=False),  # their names; the first is the control
    Column("phases", JSON, nullable=False),  # each set of weights that the arms have had; the last is in force
    Column("goal", Text, nullable=False),  # the measure on which the verdict rests
    Column("started", Instant, nullable=False),
    Column("stopped", Instant),
    Column("running", Boolean, unique=True),  # true or null, so that only one can run
    Column("simulated", Boolean, nullable=False),
    Column("final_report", JSON),  # kept once its decisions begin to expire
)

assignments = Table(
    "assignments",
    metadata,
    Column("experiment", Text, primary_key=True),
    Column("customer_id", Text, primary_key=True, index=True),
    Column("arm", Text, nullable=False),
    Column("phase", Integer, nullable=False),
    Column("time", Instant, nullable=False),
    Column("prior_purchases", Integer, nullable=False),  # from before the experiment, for variance reduction
    Column("asked", Instant),  # when they first asked a product question
    Column("prior_habit", Integer),  # how often they had bought that question's product
    sqlite_with_rowid=False,
)

# What an experiment's customers asked about, and when they first did. One question may be about several products.
asked_products = Table(
    "asked_products",
    metadata,
    Column("customer_id", Text, primary_key=True),
    Column("experiment", Text, primary_key=True),
    Column("product_id", Text, primary_key=True),
    Column("time", Instant, nullable=False),
    sqlite_with_rowid=False,
)

leads = Table(
    "leads",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("customer_id", Text, nullable=False, index=True),
    Column("insurance_id", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("words", Text, nullable=False),  # what the customer said that led here
    Column("score", Double),
    Column("consent", Text, nullable=False),  # the words with which they agreed to a call
    Column("consented", Instant, nullable=False),
    Column("call_when", Text),
    Column("phone", Text),
    Column("language", Text),
    Column("closed", Instant),
    Index(None, "customer_id", "insurance_id", unique=True, sqlite_where=STILL_OPEN, postgresql_where=STILL_OPEN),
)
