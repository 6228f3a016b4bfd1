"""Why a table of past events cannot be learned from."""

from __future__ import annotations

from collections.abc import Sequence

from ...messages import InhabitError, listed, tr


def unexplained_silence(table: str, silent: int, rows: int) -> InhabitError:
    return InhabitError(
        tr(
            "{layer}: {silent:,} of {rows:,} rows have no report. Say what that means in “A row "
            "without a report” (UNREPORTED): 0 if such places lost nothing, 1 if their loss is "
            "unknown. A model that sees only damaged places overstates all the others.",
            layer=table,
            silent=silent,
            rows=rows,
        )
    )


def too_few_rows(table: str, count: int, least: int, gappy: Sequence[str]) -> InhabitError:
    return InhabitError(
        tr(
            "{layer} has {count} rows with a loss and every predictor, and training needs "
            "{least}. Add past events, or leave out predictors with gaps ({names}).",
            layer=table,
            count=count,
            least=least,
            names=listed(gappy) or "–",
        )
    )


def too_few_events(table: str, count: int, least: int) -> InhabitError:
    return InhabitError(
        tr(
            "{layer} has {count} usable events, and holding events out needs {least}. Add "
            "events. For a weaker test on random rows, leave EVENT_FIELD empty and rename "
            "any field “event”.",
            layer=table,
            count=count,
            least=least,
        )
    )


def no_rain(table: str) -> InhabitError:
    return InhabitError(tr("{layer}: the rainfall field is empty. Check RAIN_FIELD.", layer=table))


def same_loss(table: str) -> InhabitError:
    return InhabitError(
        tr(
            "{layer}: every row has the same loss, so there is nothing to learn. Check LOSS_FIELD.",
            layer=table,
        )
    )
