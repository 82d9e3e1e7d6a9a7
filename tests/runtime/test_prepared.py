from datetime import UTC, date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import bindparam, delete, insert, select, true
from sqlalchemy.exc import IntegrityError

from tact.assistant.store.offer_tables import decisions
from tact.assistant.store.prepared import Prepared
from tact.assistant.store.shop_tables import customers

TEXT = st.text(st.characters(codec="utf-8", min_codepoint=1))
DECISION = st.fixed_dictionaries(
    dict.fromkeys(("turn_id", "customer_id", "session_id", "channel", "intent", "arm", "kind", "reason"), TEXT)
    | {
        "time": st.datetimes(timezones=st.just(UTC)),
        "settled": st.none() | st.datetimes(timezones=st.just(UTC)),
        "probability": st.floats(0, 1),
        "shown": st.just(True),
        "proposals": st.lists(st.dictionaries(TEXT, TEXT | st.none(), max_size=2), max_size=2),
    }
)
SHOWN = select(decisions).where(decisions.c.time >= bindparam("since"), decisions.c.shown == true()).limit(5)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(row=DECISION)
def test_it_writes_and_reads_what_sqlalchemy_does(either, row):
    with either.db.write() as connection:
        Prepared(delete(decisions)).execute(connection, {})
        Prepared(insert(decisions)).execute(connection, row)
    with either.db.read() as connection:
        stored = connection.execute(SHOWN, {"since": row["time"]}).one()._asdict()
        assert stored.items() >= row.items()
        assert Prepared(SHOWN).first(connection, {"since": row["time"]})._asdict() == stored


def test_a_refused_write_raises_sqlalchemys_error_and_is_rolled_back(either):
    amy = {"id": "amy", "birth_date": date(1990, 1, 2)}
    with pytest.raises(IntegrityError), either.db.write() as connection:
        Prepared(insert(customers)).execute(connection, amy, amy)
    with either.db.read() as connection:
        assert Prepared(select(customers.c.id)).scalars(connection, {}) == []
