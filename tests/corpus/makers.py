"""Small documents of each kind, and short ways to read them."""

import io
import zipfile
from itertools import pairwise
from xml.sax.saxutils import escape

from wordscope.core.tasks import finish
from wordscope.corpus.loading import corpus_from_texts, load_corpus
from wordscope.text.recipe import Recipe

_OFFICE = "http://schemas.openxmlformats.org"
_LINKS = f"{_OFFICE}/officeDocument/2006/relationships"


def load(*paths, aligned=False, **options):
    return finish(load_corpus(paths, Recipe(**{"min_count": 1} | options), aligned=aligned))


def read(tmp_path, name, content, **options):
    return load(write(tmp_path / name, content), **options)


def of_text(*texts, **options):
    return finish(corpus_from_texts(texts, Recipe(**{"min_count": 1} | options)))


def counts(corpus):
    return dict(zip(corpus.vocabulary.words, corpus.vocabulary.counts.tolist(), strict=True))


def sentences(corpus):
    words = [corpus.vocabulary.words[row] for row in corpus.ids]
    return [" ".join(words[start:end]) for start, end in pairwise(corpus.sentence_starts)]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def zipped(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in members.items():
            # Undated, so that the same members give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def pdf(*pages):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for lines in pages:
        stream = "BT /F1 12 Tf 14 TL 72 720 Td " + " T* ".join(f"({line}) Tj" for line in lines) + " ET"
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R "
            "/Resources << /Font << /F1 3 0 R >> >> >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + trailer).encode()


def docx(body, link="https://example.org/tracker"):
    spaces = f'xmlns:w="{_OFFICE}/wordprocessingml/2006/main" xmlns:r="{_LINKS}"'
    return zipped(
        {
            "_rels/.rels": _relationships([("officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": _relationships([("hyperlink", link)]),
            "word/document.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
        }
    )


def xlsx(**sheets):
    """Each sheet is a list of rows of text and numbers."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    space = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(sheets, 1)
    )
    members = {
        "_rels/.rels": _relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {space} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relationships(
            [("worksheet", f"worksheets/{name}.xml") for name in sheets]
        ),
    }
    for name, rows in sheets.items():
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        members[f"xl/worksheets/{name}.xml"] = f"<worksheet {space}><sheetData>{data}</sheetData></worksheet>"
    return zipped(members)


def _relationships(targets):
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{links}</Relationships>'


def sentences_of(corpus, document):
    """Empty for a document that was not chosen."""
    return range(*corpus.origin.document_starts[corpus.chosen.searchsorted([document, document + 1])])
