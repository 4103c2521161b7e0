"""CSV as spreadsheets and people write it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from moondice.campaign.disk import MOST_BYTES, read_text
from moondice.campaign.errors import CampaignError

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
_FORMULA = r"'*\s*[=+\-@]"
_END = "\0"


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet counts them
    cells: dict[str, str]


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    ignored: list[str]  # the columns that mean nothing here


def write_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    text = io.StringIO()
    for row in rows:
        cells = (f"'{c}" if isinstance(c, str) and re.match(_FORMULA, c) else c for c in row)
        csv.writer(text).writerow(cells)
    return text.getvalue().encode("utf-8-sig")


def row_mistake(path: Path, number: int, cause: str) -> CampaignError:
    return CampaignError(f"{path.name}, row {number}: {cause}.")


def read_csv(path: Path, headings: Mapping[str, str], required: str) -> Sheet:
    """`headings` gives the column that each heading, in lower case, stands for."""
    text = read_text(path)
    csv.field_size_limit(MOST_BYTES)

    def columns_of(cells: Sequence[str]) -> list[str]:
        return [headings.get(cell.casefold().strip("#:* "), "") for cell in cells]

    # The header is the early row, under any delimiter, that names the most columns.
    headers = [
        (sum(map(bool, columns_of(cells))), -number, -place, cells)
        for place, delimiter in enumerate(_DELIMITERS)
        for number, cells in islice(_filled_rows(text, delimiter), _MOST_TITLE_ROWS)
        if required in columns_of(cells)
    ]
    if not headers:
        raise CampaignError(
            f"{path.name} has no header row with a “{required}” column. "
            f"Start it with: {','.join(dict.fromkeys(headings.values()))}"
        )
    _, top, place, header = max(headers, key=lambda one: (one[0], one[1], len(one[3]), one[2]))
    columns = columns_of(header)
    if twice := next((one for one in columns if one and columns.count(one) > 1), ""):
        raise row_mistake(path, -top, f"two columns give the {twice}. Remove one")
    rows = []
    for number, cells in _filled_rows(f"{text}\n{_END}", _DELIMITERS[-place]):
        if number <= -top or cells in ([_END], ["```"], header):
            continue
        if _END in cells[-1]:
            raise row_mistake(path, number, "a quotation mark is never closed")
        if any(cells[len(header) :]):
            cure = f"Put quotation marks round text that holds “{_DELIMITERS[-place]}”"
            raise row_mistake(path, number, f"it has more cells than the header. {cure}")
        given = zip(columns, cells, strict=False)
        rows.append(Row(number, {column: _as_typed(cell) for column, cell in given if column}))
    return Sheet(
        rows, [one for one, known in zip(header, columns, strict=True) if one and not known]
    )


def _filled_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, row in enumerate(reader, 1):
        cells = [cell.strip().strip("\u200b\ufeff") for cell in row]
        if any(cells):
            yield number, cells


def _as_typed(cell: str) -> str:
    return cell[1:] if re.match(f"'{_FORMULA}", cell) else cell
