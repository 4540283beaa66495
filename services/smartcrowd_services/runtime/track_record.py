"""Keeps the advice that is given before its deadline."""

from smartcrowd.fpl.advice.answer import advise
from smartcrowd.fpl.advice.stored import Ranking
from smartcrowd.store.live_advice import GivenAdvice, record_advice
from smartcrowd.store.store import Store
from smartcrowd_services.runtime import clock
from smartcrowd_services.runtime.plain import plain


def record_if_live(store: Store, ranking: Ranking) -> None:
    now = clock.now()
    if ranking.deadline and now < ranking.deadline:
        advice = plain(advise(ranking))
        record_advice(store, GivenAdvice(ranking.season, ranking.round, now, advice))
