import subprocess
import sys

from bot.store.schema import metadata

READ_A_ROW = """
from bot.store.queries.prepared import as_row
from bot.store.schema import SeatRow
print(as_row(SeatRow, [7] * len(SeatRow.model_fields)).seat)
"""


def test_the_first_row_of_a_new_process_can_be_read():
    assert subprocess.check_output([sys.executable, "-c", READ_A_ROW], text=True).strip() == "7"


def test_no_key_has_a_default_that_every_new_row_would_share():
    assert not [key for table in metadata.tables.values() for key in table.primary_key if key.default is not None]
