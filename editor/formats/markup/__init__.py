"""XML read as a stream of elements that know their place in the file, and edited in place.

Serialising a tree would respell quotes, empty elements and references all over a client's file,
and hold all of it in memory. Splicing at expat's byte offsets leaves everything else as it was.
"""

from editor.formats.markup.document import Document, load
from editor.formats.markup.element import Element, Splice, escaped, with_attribute
from editor.formats.markup.reader import stream

__all__ = ["Document", "Element", "Splice", "escaped", "load", "stream", "with_attribute"]
