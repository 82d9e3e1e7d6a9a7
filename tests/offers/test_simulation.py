import pytest
from sqlalchemy import func, select

from tact.assistant import clock
from tact.assistant.errors import TactError
from tact.assistant.experiments.printing import print_report
from tact.assistant.experiments.report import report
from tact.assistant.simulation.experiment import NAME, simulate
from tact.assistant.store.tables import metadata


def test_a_simulation_leaves_the_shop_only_a_report_marked_as_simulated(shop, capsys):
    result = simulate(shop, ["never", "always"], visits=300)
    never, always = result.arms.values()
    assert never.offers == 0 < always.accepted < always.prompts
    assert never.means["added"] < always.means["added"]

    assert report(shop, NAME, clock.now()) == result
    with shop.db.read() as connection:
        rows = {name: connection.scalar(select(func.count()).select_from(t)) for name, t in metadata.tables.items()}
    assert {name: count for name, count in rows.items() if count} == {"experiments": 1}
    print_report(result, json=False)
    assert "SIMULATED" in capsys.readouterr().out


def test_it_will_not_write_into_a_folder_that_exists(shop):
    with pytest.raises(TactError, match="exists already"):
        simulate(shop, ["never", "always"], keep=shop.home)
