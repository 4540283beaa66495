"""Track record: how the advice has done."""

from smartcrowd_services.gateway.live_record import live_record
from smartcrowd_services.gateway.pages.frame import Reply, page, pages
from smartcrowd_services.gateway.results import BACKTEST, REPLAY
from smartcrowd_services.gateway.shown import shown, why_not


@pages.get("/track-record")
def record() -> Reply:
    replay, backtest = shown(REPLAY), shown(BACKTEST)
    return page(
        "record",
        live=live_record(),
        replay=replay.value if replay else None,
        no_replay=None if replay else why_not(REPLAY),
        backtest=backtest.value if backtest else None,
    )
