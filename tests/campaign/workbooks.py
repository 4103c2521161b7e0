"""Workbooks as spreadsheets save them, from rows by the title of their sheet."""

import io
import zipfile
from xml.sax.saxutils import escape

_OFFICE = "http://schemas.openxmlformats.org"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def xlsx(sheets):
    def cell(value, place):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def links(targets, kind):
        each = (
            f'<Relationship Id="r{n}" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" '
            f'Target="{target}"/>'
            for n, target in enumerate(targets)
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    files = {}
    for number, rows in enumerate(sheets.values()):
        body = "".join(
            f'<row r="{r}">'
            + "".join(cell(one, f"{chr(65 + c)}{r}") for c, one in enumerate(row) if one != "")
            + "</row>"
            for r, row in enumerate(rows, 1)
        )
        files[f"worksheets/{number}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    listed = "".join(f'<sheet name="{title}" r:id="r{n}"/>' for n, title in enumerate(sheets))
    book = (
        f'<workbook xmlns:r="{_OFFICE}/officeDocument/2006/relationships">'
        f"<sheets>{listed}</sheets></workbook>"
    )
    return zipped(
        {
            "_rels/.rels": links(["xl/workbook.xml"], "officeDocument"),
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": links(files, "worksheet"),
            **{f"xl/{name}": text for name, text in files.items()},
        }
    )


def ods(sheets):
    def cell(value):
        if value == "":
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    body = "".join(
        f'<table:table table:name="{title}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for title, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
