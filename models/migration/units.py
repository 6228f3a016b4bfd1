"""The unit in which net migration is counted. It only labels figures, and changes none."""

from __future__ import annotations

from enum import IntEnum

from ..census import people_multiple
from ..messages import tr


class PeopleUnit(IntEnum):
    UNSTATED = 0
    PERSONS = 1
    THOUSANDS = 2
    TEN_THOUSANDS = 3
    MILLIONS = 4

    @property
    def multiple(self) -> int | None:
        return (None, 1, 1000, 10_000, 1_000_000)[self]

    @property
    def label(self) -> str:
        """In a form that `stated_unit` reads back from an alias, in every language."""
        multiples = (tr("1,000 persons"), tr("10,000 persons"), tr("million persons"))
        return ("", tr("persons"), *multiples)[self]

    def after(self, heading: str) -> str:
        """The heading with the unit in brackets."""
        return f"{heading} ({self.label})".strip() if self.label else heading


def stated_unit(*headings: str) -> PeopleUnit:
    """That of a field's name and alias. Unstated where they disagree."""
    multiples = set(map(people_multiple, headings)) - {None}
    return next((unit for unit in PeopleUnit if multiples == {unit.multiple}), PeopleUnit.UNSTATED)
