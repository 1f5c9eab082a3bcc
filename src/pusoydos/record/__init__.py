"""A match as text that a person can read and type. docs/records.md describes the format."""

from pusoydos.record.model import Record, RecordError
from pusoydos.record.reading import load, loads
from pusoydos.record.writing import dumps

__all__ = ["Record", "RecordError", "dumps", "load", "loads"]
