"""The shop's own data, as imported. There are no foreign keys, because a shop's files arrive in any order."""

from sqlalchemy import JSON, Boolean, Column, Date, Double, Integer, Table, Text

from tact.assistant.store.schema import Instant, Serial, metadata

properties = Table(
    "properties",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

products = Table(
    "products",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_zh", Text),
    Column("aliases", Text),  # split by |
    Column("category", Text),
    Column("parent_category", Text),
    Column("size", Text),
    Column("sold_by", Text, nullable=False, server_default="item"),
    Column("price", Double),
    Column("cost", Double),
    Column("stock", Double),  # 0 is out of stock; null is no count
    Column("in_stock", Boolean),  # true where the shop says "in stock" but gives no count; else null
    Column("for_sale", Boolean, nullable=False, server_default="1"),
    Column("description", Text),
)

facts = Table(
    "facts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("product_id", Text, nullable=False, index=True),  # a product's or an insurance's
    Column("topic", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("language", Text),
)

customers = Table(
    "customers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("email", Text),
    Column("phone", Text),
    Column("birth_date", Date),
    Column("region", Text),
    Column("language", Text),
    Column("agent_id", Text),
    Column("marketing_consent", Boolean),  # null means no
    Column("profile", JSON, nullable=False, server_default="{}"),  # further columns: name to text
)

# SQLite keeps the rows in key order, so one customer's history is one read. Add no index: a large import would have to
# build it while turns wait.
purchases = Table(
    "purchases",
    metadata,
    Column("customer_id", Text, primary_key=True),
    Column("time", Instant, primary_key=True),
    Column("product_id", Text, primary_key=True),
    Column("line", Integer, primary_key=True, server_default="0"),  # tells apart rows that agree on the three above
    Column("quantity", Double),
    Column("amount", Double),
    Column("order_id", Text),
    sqlite_with_rowid=False,
)

deals = Table(
    "deals",
    metadata,
    Column("product_id", Text, nullable=False, index=True),
    Column("price", Double, nullable=False),
    Column("starts", Instant),
    Column("ends", Instant),  # the first instant at which the deal no longer holds
)

insurance = Table(
    "insurance",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("name_zh", Text),
    Column("aliases", Text),  # split by |
    Column("min_age", Double),
    Column("max_age", Double),
    Column("regions", Text),  # split by |; null is everywhere
    Column("premium", Double),
    Column("description", Text),
    Column("properties", JSON, nullable=False, server_default="{}"),  # further columns: name to text
)

policies = Table(
    "policies",
    metadata,
    Column("customer_id", Text, nullable=False, index=True),
    Column("insurance_id", Text, nullable=False),
    Column("starts", Instant, nullable=False),
    Column("ends", Instant),
    Column("agent_id", Text),
    Column("premium", Double),
    Column("policy_id", Text),
)

transcripts = Table(
    "transcripts",
    metadata,
    Column("id", Serial, primary_key=True),  # orders lines whose times tie
    Column("conversation_id", Text, nullable=False, index=True),
    Column("customer_id", Text, nullable=False, index=True),
    Column("time", Instant, nullable=False),
    Column("speaker", Text, nullable=False),
    Column("text", Text, nullable=False),
)

questions = Table(
    "questions",
    metadata,
    Column("customer_id", Text, nullable=False, index=True),
    Column("product_id", Text, nullable=False),
    Column("time", Instant, nullable=False),
    Column("question", Text, nullable=False),
    Column("answer", Text),
)

# Who was erased, as digests of their id, email and phone, so that an old file cannot bring them back.
erasures = Table(
    "erasures",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("time", Instant, nullable=False),
)
