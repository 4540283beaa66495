"""How the pages write numbers, times and the names of things."""

from datetime import timedelta

from smartcrowd_services.gateway.pages.frame import pages

_BASELINES = {
    "most-captained": "The game's most captained",
    "most-owned": "The most owned player",
    "ep-next": "FPL's own forecast",
    "panel-vote": "The crowd's final vote",
    "own-picks": "Members' own picks",
}
_UNITS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


@pages.app_template_filter()
def percent(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


@pages.app_template_filter()
def number(value: float | None, style: str = ".1f") -> str:
    return "–" if value is None else format(value, style).replace("-", "−")


@pages.app_template_filter()
def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@pages.app_template_filter()
def roughly(span: timedelta) -> str:
    """In its two largest units, such as "1 day 3 hours"."""
    seconds = int(span.total_seconds())
    parts: list[str] = []
    for unit, length in _UNITS:
        count, seconds = divmod(seconds, length)
        if count or parts:
            parts.append(counted(count, unit) if count else "")
    return " ".join(parts[:2]).strip() or "under a minute"


@pages.app_template_filter()
def baseline(name: str) -> str:
    return _BASELINES.get(name, name)
