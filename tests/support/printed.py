"""One small page of headings, paragraphs, numbered lists and tables, as each kind of document."""

import io
import zipfile
from html import escape

_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def _each(page, heading, paragraph, table, row, cell):
    """A page's parts are "# headings", paragraphs, and tables as lists of rows."""
    for part in page:
        if isinstance(part, list):
            yield table.format("".join(row.format("".join(cell.format(escape(one)) for one in r)) for r in part))
        else:
            yield (heading if part.startswith("# ") else paragraph).format(escape(part.removeprefix("# ")))


def html(page):
    parts = _each(page, "<h2>{}</h2>", "<p>{}</p>", "<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>")
    return f"<!doctype html><body>{''.join(parts)}</body>".encode()


def docx(page):
    text = "<w:p><w:r><w:t>{}</w:t></w:r></w:p>"
    bold = text.replace("<w:t>", "<w:rPr><w:b/></w:rPr><w:t>")
    body = "".join(_each(page, bold, text, "<w:tbl>{}</w:tbl>", "<w:tr>{}</w:tr>", f"<w:tc>{text}</w:tc>"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", f"<w:document {_WORD}><w:body>{body}</w:body></w:document>")
    return file.getvalue()


def odt(page):
    import odfdo

    document = odfdo.Document("text")
    text = "<text:p>{}</text:p>"
    grid = (
        f"<table:{name}>{inner}</table:{name}>"
        for name, inner in (("table", "{}"), ("table-row", "{}"), ("table-cell", text))
    )
    for part in _each(page, '<text:h text:outline-level="2">{}</text:h>', text, *grid):
        document.body.append(odfdo.Element.from_tag(part))
    document.save(file := io.BytesIO())
    return file.getvalue()


def pdf(page):
    marks, height = [], 760
    for part in page:
        size = 15 if part[0] == "#" else 10
        for row in part if isinstance(part, list) else [[part.removeprefix("# ")]]:
            for at, cell in enumerate(row):
                words = cell.replace("(", "\\(").replace(")", "\\)")
                marks.append(f"BT /F {size} Tf {60 + 100 * at} {height} Td ({words}) Tj ET")
            height -= 13
        height -= 16
    stream = "\n".join(marks)
    font = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 900]/Contents 4 0 R/Resources<</Font<</F {font}>>>>>>",
        f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
    ]
    body = "".join(f"{at} 0 obj\n{one}\nendobj\n" for at, one in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")


FORMATS = {"html": html, "docx": docx, "odt": odt, "pdf": pdf}
