"""Readers for the files that users bring, and output that is safe to interrupt."""

from .bitexts import BLANKED, Bitext, read_bitext
from .delimited import spreadsheet_safe, write_table
from .moses import PhrasePair, read_phrase_table
from .output import atomic_path, open_output
from .rows import Row, read_pairs, read_rows, read_word_list
from .streams import TABLES, error_at, read_lines, suffix_of
from .texts import read_docs, read_json_lines, read_records, read_texts, text_files

__all__ = [
    "BLANKED",
    "TABLES",
    "Bitext",
    "PhrasePair",
    "Row",
    "atomic_path",
    "error_at",
    "open_output",
    "read_bitext",
    "read_docs",
    "read_json_lines",
    "read_lines",
    "read_pairs",
    "read_phrase_table",
    "read_records",
    "read_rows",
    "read_texts",
    "read_word_list",
    "spreadsheet_safe",
    "suffix_of",
    "text_files",
    "write_table",
]
