import zipfile

import pytest

from tact.assistant import clock, offers
from tact.assistant.backup import back_up, restore
from tact.assistant.errors import TactError
from tact.assistant.gateway.keys import Role, create_key, find_key, list_keys, revoke_key
from tact.assistant.privacy import erase, personal_data


def test_a_backup_moves_a_shop_to_a_new_home_and_between_databases(new_desk, postgres_url):
    first, middle, last = new_desk(), new_desk(database_url=postgres_url), new_desk()
    first.load_shop()
    key = create_key(first.shop, Role.OPERATOR)
    first.write("home/settings.toml", 'database_url = "postgresql://kim:secret@old/shop"\nrate_limit = 7')
    first.write("home/models/weights", "trained")
    for source, target in ((first, middle), (middle, last)):
        back_up(source.shop, source.folder / "copy.zip")
        restore(target.shop, source.folder / "copy.zip")
        assert target.everything() == first.everything()
    assert find_key(last.shop, key)
    assert b"secret" not in zipfile.Path(first.folder / "copy.zip", "settings.toml").read_bytes()
    assert (last.shop.home / "models/weights").read_text() == "trained"
    assert (last.shop.home / "settings.toml").read_text() == "rate_limit = 7"
    assert middle.load("facts.csv", "product_id,topic,text\nNA,storage,Keep cool\n").tables["facts"].added == 1


@pytest.mark.parametrize("large", [False, True])
def test_a_restore_takes_back_no_erasure_opt_out_or_revocation(desk, large, request):
    if large:
        request.getfixturevalue("tiny_steps")
    desk.load_shop()
    key = create_key(desk.shop, Role.OPERATOR)
    back_up(desk.shop, file := desk.folder / "copy.zip")
    desk.load("products.csv", "id,price\n0007,99\n")
    erase(desk.shop, "c1")
    revoke_key(desk.shop, list_keys(desk.shop)[0].id)
    with desk.shop.db.write() as connection:
        offers.opt_out(connection, "c2", clock.now())
    version = desk.property("catalog_version")

    restore(desk.shop, file)
    assert desk.rows("products", "price")[0] == ("3.25",)
    assert desk.property("catalog_version") != version
    assert desk.rows("customers", "id") == [("c2",)]
    assert desk.files_holding("Quartermaine", "velocipede") == []
    assert personal_data(desk.shop, "c2")["quiet_customers"][0]["opted_out"]
    assert find_key(desk.shop, key) is None


def test_bad_backups_lose_nothing(desk):
    desk.load_shop()
    before = desk.everything()
    back_up(desk.shop, file := desk.folder / "copy.zip")
    with pytest.raises(TactError, match="exists already"):
        back_up(desk.shop, file)
    with pytest.raises(TactError, match="damaged"):
        restore(desk.shop, desk.write("cut.zip", file.read_bytes()[:-200]))
    assert desk.everything() == before
