"""Knows a sheet by its headers, and reads it as rows for Tact's tables."""

from tact.assistant.importing.directory import Directory
from tact.assistant.importing.formats import google, native, shopify, woocommerce, zendesk
from tact.assistant.importing.formats.mapping import choose_table
from tact.assistant.importing.report import ImportReport
from tact.assistant.importing.sheet import Sheet
from tact.assistant.importing.source import Source
from tact.assistant.importing.values import Reading

# Each format's name, the headers that mark it (one from every group), and its reader.
PLATFORMS = (
    ("Shopify orders", (["Lineitem name", "Lineitem sku"],), shopify.orders),
    ("Shopify products", (["Handle", "URL handle"], ["Title", "Variant Price", "Option1 Value"]), shopify.products),
    ("Shopify customers", (["Email"], shopify.CONSENTS, ["First Name", "Customer ID"]), shopify.customers),
    (
        "WooCommerce products",
        (["Regular price", "Visibility in catalog", "Is featured?"], ["Type", "Published", "Categories", "Parent"]),
        woocommerce.products,
    ),
    ("a Google Merchant feed", (["id"], ["title"], ["availability", "link", "image link"]), google.products),
    ("Zendesk chats", (["id"], ["history"], ["visitor"]), zendesk.transcripts),
)


def recognise(sheet: Sheet, reading: Reading, directory: Directory, report: ImportReport) -> list[Source]:
    if not (reading.options.mapping or sheet.table):
        for name, marks, read in PLATFORMS:
            if all(sheet.find(*group) for group in marks):
                sources = read(sheet, reading, directory)
                if reading.options.table in (None, *(source.spec.name for source in sources)):
                    report.files.append(f"{sheet.name} as {name}")
                    return sources
        woocommerce.refuse_translation(sheet)
    spec, columns = choose_table(sheet, reading.options)
    report.files.append(f"{sheet.name} as {spec.name}")
    return [native.rows(sheet, spec, columns, reading, directory, report)]
