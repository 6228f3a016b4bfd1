"""Rain from rasters and gauges: its unit, its days, and its total in each event."""

from .totals import Daily, Period, event_rain

__all__ = ["Daily", "Period", "event_rain"]
