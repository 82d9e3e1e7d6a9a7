"""Reads a shop's own files into the database: all of them, or nothing.

`files` opens a file as sheets; `formats` knows a sheet by its headers, and `values` types its cells; `plan` compares
the rows with those stored; and `store.bulk` writes the difference.
"""

from tact.assistant.importing.options import Options
from tact.assistant.importing.report import ImportReport
from tact.assistant.importing.run import import_bytes, import_frames, import_paths
from tact.assistant.importing.single_table import read_table

__all__ = ["ImportReport", "Options", "import_bytes", "import_frames", "import_paths", "read_table"]
