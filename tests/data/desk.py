"""A shop, and a folder in which to write the files that it imports."""

import csv
import io
import subprocess
from textwrap import dedent

import openpyxl

from tact.assistant.exporting import export_table
from tact.assistant.importing import Options, import_paths
from tact.assistant.importing.tables import SPECS
from tact.assistant.shop import get_property

SHOP = {
    "products": """
        id,name,name_zh,aliases,category,size,sold_by,price,cost,stock,in_stock,for_sale,description
        0007,Rye loaf,黑麦面包,rye|black bread,Bakery,600 g,item,3.25,1.1,12,,,"Dense, dark and ""sour""."
        1e5,=Leeks,,,Produce,,kg,1.234,,,yes,,'Tis the season
        NA,Quince paste,,,Deli,200 g,,1250,,0,,no,-50% sugar
        """,
    "insurance": """
        id,name,name_zh,min_age,max_age,regions,premium,kind
        bike,Bicycle cover,自行车险,16,,east|west,55,property
        """,
    "customers": """
        id,name,email,phone,birth_date,language,marketing_consent,income
        c1,Zebulon Quartermaine,zq@example.org,+44 20 7946 0001,1961-04-23,en,yes,high
        c2,Ida Frost,ida@example.org,,1990-11-02,zh,,
        """,
    "facts": """
        product_id,topic,text,language
        0007,allergens,Contains rye.,en
        0007,allergens,Baked near sesame.,en
        0007,allergens,含黑麦。,zh
        """,
    "deals": """
        product_id,price,starts,ends
        0007,2.5,2026-06-01,2026-06-30
        0007,2.75,2026-08-01 08:30,
        """,
    "purchases": """
        customer_id,product_id,time,quantity,amount,order_id
        c1,0007,2026-03-14 10:00:00,1,3.25,A1
        c1,0007,2026-03-14 10:00:00,1,3.25,A1
        c2,1e5,2026-07-20 17:45:10,0.5,0.62,
        """,
    "policies": """
        customer_id,insurance_id,starts,ends,agent_id,premium,policy_id
        c1,bike,2026-02-15,2027-02-14,g1,55,P001
        """,
    "transcripts": """
        conversation_id,customer_id,time,speaker,text
        t1,c1,2026-02-13 09:00,customer,My velocipede was stolen
        t1,c1,2026-02-13 09:00,agent,How awful
        """,
    "questions": """
        customer_id,product_id,time,question,answer
        c1,0007,2026-03-13 09:00,Does it suit pumpernickel lovers?,It does
        """,
}


class Desk:
    def __init__(self, shop, folder):
        self.shop, self.folder = shop, folder

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    def load(self, name, content, **options):
        return import_paths(self.shop, [self.write(name, content)], Options(**options))

    def load_shop(self):
        for table, content in SHOP.items():
            self.write(f"shop/{table}.csv", content)
        return self.load_folder("shop")

    def load_folder(self, name):
        return import_paths(self.shop, [self.folder / name])

    def export(self, table, form="csv"):
        file = io.BytesIO()
        export_table(self.shop, table, file, form)
        return file.getvalue()

    def everything(self):
        return {table: self.export(table) for table in SPECS}

    def rows(self, table, columns):
        """The exported cells under some columns, which are named with spaces between them."""
        rows = csv.DictReader(io.StringIO(self.export(table).decode()))
        return [tuple(row[name] for name in columns.split()) for row in rows]

    def property(self, name):
        with self.shop.db.read() as connection:
            return get_property(connection, name)

    def files_holding(self, *words):
        files = [path for path in self.shop.home.rglob("*") if path.is_file()]
        # Read by another process, since closing a database's file drops the locks that this one holds on it.
        patterns = [argument for word in words for argument in ("-e", word)]
        return subprocess.run(["grep", "-lF", *patterns, *files], capture_output=True, text=True).stdout.split()


def workbook(*sheets, formats=None):
    """The bytes of a workbook with these titles and rows. `formats` gives some cells of the last sheet a format."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets:
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    for cell, number_format in (formats or {}).items():
        page[cell].number_format = number_format
    book.save(file)
    return file.getvalue()


def skipped(report):
    return {entry.reason: entry.rows for entry in report.skipped}
