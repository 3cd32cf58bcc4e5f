"""A file of each format, from English to German, made from pairs of source and MT."""

import csv
import io
import json
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from xml.sax.saxutils import escape

from openpyxl import Workbook

Pairs = Sequence[tuple[str, str]]
Builder = Callable[[Pairs], bytes]

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_TEXTS = '<source>{1}</source>\n<target state="new">{2}</target>\n'
_CODES = '<bpt id="1">&lt;b&gt;</bpt>{}<ept id="1">&lt;/b&gt;</ept>'
_SEGMENT = '<mrk mtype="seg" mid="{0}">%s</mrk>'


def _file(head: str, unit: str, foot: str, spell: Callable[[str], str], tags: str) -> Builder:
    """`unit` takes a number, a source, its MT and a time. One in five has its first word tagged."""

    def spelled(text: str, number: int) -> str:
        first, space, rest = spell(text).partition(" ")
        return (first if number % 5 else tags.format(first)) + space + rest

    def build(pairs: Pairs) -> bytes:
        units = (
            unit.format(n, spelled(source, n), spelled(mt, n), _time(n))
            for n, (source, mt) in enumerate(pairs, 1)
        )
        return f"{head}{''.join(units)}{foot}".encode()

    return build


def _time(number: int) -> str:
    minutes, seconds = divmod(number * 5, 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"


def _xliff(content: str, vendor: str = "", state: str = "", tags: str = _CODES) -> Builder:
    head = (
        f'{_XML}<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"{vendor}>\n'
        '<file original="a" datatype="html" source-language="en" target-language="de"><body>\n'
    )
    unit = f'<trans-unit id="{{0}}"{state}>\n{content}</trans-unit>\n'
    return _file(head, unit, "</body></file></xliff>\n", escape, tags)


_memoq = _xliff(_TEXTS, ' xmlns:mq="MQXliff"', ' mq:status="MachineTranslated"')


def _mqxlz(pairs: Pairs) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("document.mqxliff", _memoq(pairs))
    return data.getvalue()


def _table(dialect: str, pairs: Pairs) -> bytes:
    csv.writer(text := io.StringIO(), dialect).writerows([("source", "mt"), *pairs])
    return text.getvalue().encode()


def _workbook(pairs: Pairs) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    for row, texts in enumerate([("source", "mt"), *pairs], 1):
        for column, text in enumerate(texts, 1):
            sheet.cell(row, column, text).data_type = "s"  # even if it starts with "="
    book.save(data := io.BytesIO())
    return data.getvalue()


FORMATS: dict[str, Builder] = {
    "xliff-1.2.xlf": _xliff(_TEXTS, tags='<g id="1">{}</g>'),
    "xliff-2.xlf": _file(
        f'{_XML}<xliff version="2.0" xmlns="urn:oasis:names:tc:xliff:document:2.0" '
        'srcLang="en" trgLang="de">\n<file id="a">\n',
        '<unit id="u{0}"><segment state="initial">\n<source>{1}</source>\n<target>{2}</target>\n'
        "</segment></unit>\n",
        "</file></xliff>\n",
        escape,
        '<pc id="1">{}</pc>',
    ),
    "trados.sdlxliff": _xliff(
        f"<source>{{1}}</source><seg-source>{_SEGMENT % '{1}'}</seg-source>"
        f"<target>{_SEGMENT % '{2}'}</target>"
        '<sdl:seg-defs><sdl:seg id="{0}" conf="Draft" origin="mt"/></sdl:seg-defs>',
        ' xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" sdl:version="1.0"',
        tags='<g id="1">{}</g>',
    ),
    "memoq.mqxliff": _memoq,
    "memoq.mqxlz": _mqxlz,
    "phrase.mxliff": _xliff(
        _TEXTS,
        ' xmlns:m="http://www.memsource.com/mxlf/2.0"',
        ' m:confirmed="0" m:trans-origin="mt"',
        "{{b&gt;{}&lt;b}}",
    ),
    "catalogue.po": _file(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: de\\n"\n',
        '\n#: page.html:{0}\n#, fuzzy\nmsgctxt "{0}"\nmsgid "{1}"\nmsgstr "{2}"\n',
        "",
        lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
        "{}",
    ),
    "table.csv": partial(_table, "excel"),
    "table.tsv": partial(_table, "excel-tab"),
    "table.xlsx": _workbook,
    "memory.tmx": _file(
        f'{_XML}<tmx version="1.4"><header srclang="en" segtype="sentence"/><body>\n',
        '<tu>\n<tuv xml:lang="en"><seg>{1}</seg></tuv>\n'
        '<tuv xml:lang="de" creationid="MT!"><seg>{2}</seg></tuv>\n</tu>\n',
        "</body></tmx>\n",
        escape,
        _CODES.replace("id=", "i="),
    ),
    "subtitles.srt": _file("", "{0}\n{3},000 --> {3},900\n{1}\n\n", "", str, "<i>{}</i>"),
    "subtitles.vtt": _file("WEBVTT\n", "\n{3}.000 --> {3}.900\n{1}\n", "", escape, "<i>{}</i>"),
    # It is read by the sentence, so a source that holds two gives two segments.
    "text.txt": _file("", "{1}\n\n", "", str, "{}"),
}
