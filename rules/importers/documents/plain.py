"""Plain text, in which a blank line ends a block and a form feed ends a page."""

from rules.importers.documents.document import Block, Document


def read_plain(text: str) -> Document:
    pages = text.split("\f")
    document, row = Document("text", pages=len(pages) if len(pages) > 1 else 0), 1
    for number, page in enumerate(pages, 1):
        lines: list[str] = []
        for line in [*page.split("\n"), ""]:
            if line.strip():
                lines.append(line.replace("\xa0", " ").strip())
            elif lines:
                page_number = number if document.pages else 0
                document.blocks.append(Block("paragraph", "\n".join(lines), page=page_number, row=row - len(lines)))
                lines = []
            row += 1
        row -= 2
    return document
