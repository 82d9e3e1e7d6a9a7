import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from tact.assistant.errors import TactError
from tact.assistant.shop import Shop, get_property, set_property
from tact.assistant.store.tables import metadata


def test_the_migrations_build_the_tables_that_the_code_uses(either):
    with either.db.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_failed_transaction_leaves_nothing(either):
    def fail_half_way():
        with either.db.write() as connection:
            set_property(connection, "currency", "EUR")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_half_way()
    with either.db.read() as connection:
        assert get_property(connection, "currency") is None


def test_a_database_from_a_newer_tact_is_refused(either):
    with either.db.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(TactError, match="newer Tact"):
        Shop(either.settings)
