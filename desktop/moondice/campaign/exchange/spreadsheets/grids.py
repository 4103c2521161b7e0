"""The cells of a workbook or of delimited text, and writing CSV."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from moondice.campaign.errors import CampaignError
from moondice.campaign.exchange import limits

DELIMITERS = ",;\t|"
# A loose limit, with room for titles and headers. `reading.py` applies the exact one.
_MOST_FILLED_ROWS = 2 * limits.MOST_ROWS
_MOST_CELLS = 10_000_000
# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
_FORMULA = r"'*\s*[=+\-@]"
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True)
class GridRow:
    """A row with something in it."""

    number: int  # as a spreadsheet counts them
    cells: list[str]
    unclosed: bool = False  # a cell opens a quotation that never ends


@dataclass(frozen=True)
class Grid:
    """One sheet of a workbook, or all of a text."""

    rows: list[GridRow]
    title: str = ""  # the name of the workbook's sheet; empty for text
    delimiter: str = ""  # what separates the cells of delimited text; empty for a workbook


def write_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    for row in rows:
        cells = (f"'{c}" if isinstance(c, str) and re.match(_FORMULA, c) else c for c in row)
        csv.writer(text).writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def as_typed(cell: str) -> str:
    """The cell without the apostrophe that kept it from being run as a formula."""
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell


def text_grid(name: str, text: str, delimiter: str) -> Grid:
    return Grid(_within_limit(name, text_rows(name, text, delimiter)), delimiter=delimiter)


def text_rows(name: str, text: str, delimiter: str) -> Iterator[GridRow]:
    """Quotation marks enclose a cell only if they begin and end it. Any others are its text.

    The csv module drops such stray marks, and lets an unclosed one swallow the rows that follow.
    """
    between = re.escape(delimiter)
    blank = re.compile(rf"[\s{between}]*\n")
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *|([^{between}\n]*+))({between}|\n|\Z)')
    at, number = 0, 0
    while at < len(text):
        if skipped := blank.match(text, at):
            at, number = skipped.end(), number + skipped[0].count("\n")
        cells, unclosed, number = [], False, number + 1
        while found := cell.match(text, at):
            enclosed, bare, end = found.groups()
            cells.append(_trimmed(enclosed.replace('""', '"') if bare is None else bare))
            unclosed |= bool(bare) and cells[-1].startswith('"') and bare.count('"') == 1
            at = found.end()
            if end != delimiter:
                break
            if len(cells) > limits.MOST_COLUMNS:
                raise limits.past_limit(name, f"{limits.MOST_COLUMNS:,} columns")
        if any(cells):
            yield GridRow(number, cells, unclosed)


def may_be_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def workbook_grids(name: str, data: bytes) -> list[Grid] | None:
    """The sheets of an .xlsx, .xls or .ods file. None if it is damaged, or no workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(one.file_size for one in archive.infolist()) > limits.MOST_UNPACKED:
                    raise limits.past_limit(name, "200 MB unpacked")
        book, grids = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            bottom, right = sheet.end or (0, 0)
            if (bottom + 1) * (right + 1) > _MOST_CELLS:
                raise limits.past_limit(name, f"{_MOST_CELLS:,} cells in a sheet")
            values = enumerate(sheet.to_python(skip_empty_area=False), 1)
            rows = (GridRow(number, list(map(_as_text, cells))) for number, cells in values)
            grids.append(Grid(_within_limit(name, (one for one in rows if any(one.cells))), title))
    except PasswordError:
        raise CampaignError(f"{name} is locked. Save it again without a password.") from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError):
        return None
    return grids


def _within_limit(name: str, rows: Iterable[GridRow]) -> list[GridRow]:
    first = list(islice(rows, _MOST_FILLED_ROWS + 1))
    if len(first) > _MOST_FILLED_ROWS:
        raise limits.too_long(name)
    return first


def _as_text(value: object) -> str:
    return _trimmed(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _trimmed(cell: str) -> str:
    return cell.strip().strip("\u200b\ufeff")
