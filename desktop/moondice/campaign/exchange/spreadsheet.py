"""CSV as spreadsheets and people write it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from moondice.campaign.errors import CampaignError
from moondice.campaign.storage.disk import MOST_BYTES, read_text

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
_FORMULA = r"'*\s*[=+\-@]"
# A last line of our own, which an unclosed quotation mark would swallow.
_END = "\0"


@dataclass(frozen=True)
class Row:
    """One row's cells, by the name of their column."""

    number: int  # as a spreadsheet counts them
    cells: dict[str, str]


@dataclass(frozen=True)
class Spreadsheet:
    """The rows of a CSV file that lie below its header."""

    rows: list[Row]
    ignored: list[str]  # headings that the importer does not know


@dataclass(frozen=True)
class _Header:
    number: int
    delimiter: str
    cells: list[str]
    columns: list[str]  # the column that each cell names; empty for an unknown heading


def write_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    for row in rows:
        cells = (f"'{c}" if isinstance(c, str) and re.match(_FORMULA, c) else c for c in row)
        csv.writer(text).writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def row_mistake(path: Path, number: int, cause: str) -> CampaignError:
    return CampaignError(f"{path.name}, row {number}: {cause}.")


def read_csv(path: Path, headings: Mapping[str, str], required: str) -> Spreadsheet:
    """`headings` gives the column that each heading, in lower case, stands for."""
    text = read_text(path)
    csv.field_size_limit(MOST_BYTES)
    header = _find_header(text, headings, required)
    if header is None:
        raise CampaignError(
            f"{path.name} has no header row with a “{required}” column. "
            f"Start it with: {','.join(dict.fromkeys(headings.values()))}"
        )
    columns = header.columns
    if twice := next((one for one in columns if one and columns.count(one) > 1), ""):
        raise row_mistake(path, header.number, f"two columns give the {twice}. Remove one")
    rows = []
    for number, cells in _filled_rows(f"{text}\n{_END}", header.delimiter):
        if number <= header.number or cells in ([_END], ["```"], header.cells):
            continue
        if _END in cells[-1]:
            raise row_mistake(path, number, "a quotation mark is never closed")
        if any(cells[len(columns) :]):
            cure = f"Put quotation marks round text that holds “{header.delimiter}”"
            raise row_mistake(path, number, f"it has more cells than the header. {cure}")
        given = zip(columns, cells, strict=False)
        rows.append(Row(number, {column: _as_typed(cell) for column, cell in given if column}))
    named = zip(header.cells, columns, strict=True)
    return Spreadsheet(rows, [cell for cell, column in named if cell and not column])


def _find_header(text: str, headings: Mapping[str, str], required: str) -> _Header | None:
    """The row that names the most columns, under any delimiter; then the first, then the widest."""
    found = []
    for delimiter in _DELIMITERS:
        for number, cells in islice(_filled_rows(text, delimiter), _MOST_TITLE_ROWS):
            columns = [headings.get(cell.casefold().strip("#:* "), "") for cell in cells]
            if required in columns:
                found.append(_Header(number, delimiter, cells, columns))
    return max(
        found,
        key=lambda one: (sum(map(bool, one.columns)), -one.number, len(one.cells)),
        default=None,
    )


def _filled_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, row in enumerate(reader, 1):
        cells = [cell.strip().strip("\u200b\ufeff") for cell in row]
        if any(cells):
            yield number, cells


def _as_typed(cell: str) -> str:
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell
