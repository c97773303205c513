import io
import zipfile

import openpyxl
import pytest

from excerpta.document import Failure
from excerpta.reading import read_bytes

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
MC = "http://schemas.openxmlformats.org/markup-compatibility/2006"


class Files:
    """Makes files in memory, and reads them."""

    @staticmethod
    def read(name, content, column=None):
        data = content.encode() if isinstance(content, str) else content
        return list(read_bytes(data, name, column=column))

    def one(self, name, content):
        (document,) = self.read(name, content)
        assert not isinstance(document, Failure), document.message
        return document

    def body(self, name, content):
        return [s.text for s in self.one(name, content).sentences if s.kind == "body"]

    def texts(self, name, content, column=None):
        items = self.read(name, content, column)
        return [item if isinstance(item, Failure) else item.text for item in items]

    def failure(self, name, content, column=None):
        (item,) = self.read(name, content, column)
        assert isinstance(item, Failure), item.text
        assert item.message.startswith(name)
        return item.message

    @staticmethod
    def zip(parts):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    def docx(self, body, namespace=W, **parts):
        parts["document"] = f"<w:body>{body}</w:body>"
        spaces = f'xmlns:w="{namespace}" xmlns:mc="{MC}"'
        return self.zip({f"word/{n}.xml": f"<w:{n} {spaces}>{x}</w:{n}>" for n, x in parts.items()})

    @staticmethod
    def xlsx(**sheets):
        book, buffer = openpyxl.Workbook(), io.BytesIO()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book.save(buffer)
        return buffer.getvalue()


@pytest.fixture(scope="session")
def files():
    return Files()
