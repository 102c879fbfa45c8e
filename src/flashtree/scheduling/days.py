"""Which study day a moment belongs to."""

from datetime import date, datetime, time, timedelta


def study_day(moment: datetime, day_starts_at: time) -> date:
    """The study day of a moment given in local time.

    It goes by the wall clock, so the day turns at the same hour when daylight saving changes.
    """
    if moment.time() < day_starts_at:
        return moment.date() - timedelta(days=1)
    return moment.date()
