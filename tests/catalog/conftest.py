import pytest

from tact.assistant.catalog import Catalog, Insurance, Product

PRODUCTS = [
    Product("milk-1l", "Whole milk", "全脂牛奶", category="Milk", size="1 L", price=1.1),
    Product("milk-2l", "Whole milk", "全脂牛奶", category="Milk", size="2 L", price=1.9),
    Product("oat", "Oat milk", "燕麦奶", "oat drink", category="Plant drinks", size="1 L", price=1.7),
    Product("chocolate", "Milk chocolate", "牛奶巧克力", category="Chocolate"),
    Product("eggs-6", "Eggs", "鸡蛋", category="Eggs", size="6 pack", price=1.6),
    Product("eggs-12", "Eggs", "鸡蛋", category="Eggs", size="box of 12", price=2.9),
    Product("cheddar", "Cheese, cheddar", category="Cheese"),
    Product("peanut", "Peanut butter", "花生酱", category="Spreads"),
    Product("spread", "Nutella hazelnut spread", category="Spreads"),
    Product("crisps", "Salt and vinegar crisps", "盐醋薯片", category="Crisps"),
    Product("bread", "Bread", "面包", category="Bakery"),
    Product("coffee", "Coffee", "咖啡", category="Coffee"),
    Product("apples", "Apples", "苹果", category="Fruit", parent_category="Produce", sold_by="kg"),
    Product("tomatoes", "Tomatoes", "番茄", category="Vegetables", parent_category="Produce"),
    Product("aubergine", "Aubergine", category="Vegetables", parent_category="Produce"),
    Product("salmon", "Salmon fillets", "三文鱼", category="Fish"),
    Product("tuna", "Tuna in olive oil", category="Tins"),
    Product("curry", "Lemongrass coconut chicken", category="Ready meals"),
    Product("biscuits", "Gluten-free biscuits", category="Biscuits"),
    Product("flakes", "Cornflakes", category="Cereal"),
    Product("sweets", "M&M's", category="Sweets"),
    Product("kettle", "Electric kettle", "电热水壶", category="Kitchen"),
    Product("phone", "iPhone 15", category="Phones"),
    Product("speaker", "Bluetooth speaker", "蓝牙音箱", category="Audio"),
    Product("ink", "Printer ink", category="Office"),
    Product("leeks", "Leeks", category="Soup vegetables"),
    Product("batteries", "AA batteries", category="Household"),
    Product("caviar", "Caviar", category="Fish", for_sale=False),
]
INSURANCES = [Insurance("trip", "Travel insurance", "旅游保险"), Insurance("pet", "Pet insurance", "宠物保险")]


@pytest.fixture(scope="session")
def catalog():
    return Catalog(PRODUCTS, INSURANCES)
