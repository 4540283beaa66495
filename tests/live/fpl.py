"""A stand-in for FPL, which plays a season's tables back as its clock moves on."""

import re
from collections import Counter, defaultdict
from datetime import timedelta

import polars as pl

from smartcrowd.fpl.live.game import MARKET_FIELDS
from tests.loopback import Answer

LEAGUE, OVERALL = "77", "314"
FIRST_ENTRY = 1001
NOT_FOUND = Answer({"detail": "Not found."}, 404)
UPDATING = "The game is being updated."
_POSITIONS = {"GK": 1, "DEF": 2, "MID": 3, "FWD": 4}
_MATCH = timedelta(hours=2)


class Fpl:
    """``recorded`` holds real bodies, which lend their ids and all the fields that we ignore.

    Tests may change any attribute. ``faults`` are (path pattern, answer), each given once.
    """

    def __init__(self, tables, now, recorded=None):
        self.now, self.recorded, self.faults = now, recorded or {}, []
        rounds = tables["rounds"].sort("deadline").to_dicts()
        self.deadlines = {int(row["round"]): row["deadline"] for row in rounds}
        self.favourites = dict(tables["rounds"].select("round", "most_captained").iter_rows())
        self.players = {row["player"]: row for row in tables["players"].to_dicts()}
        self.fixtures = tables["fixtures"].to_dicts()
        self.market = _by(tables["market"], "player")
        self.points = _by(tables["points"], "option")
        self.history = tables["history"].partition_by("participant", as_dict=True)
        self.picks = _by(tables["picks"], "participant")
        people = sorted(set(tables["picks"]["participant"]))
        self.entries = {str(n): who for n, who in enumerate(people, FIRST_ENTRY)}
        real = self.recorded.get("bootstrap", {}).get("elements", ())
        self._real = {str(element["code"]): element for element in real}
        self.ids = {code: n for n, code in enumerate(self.players, 1)}
        self.ids |= {code: element["id"] for code, element in self._real.items()}
        self.clubs = {name: n for n, name in enumerate(sorted(set(tables["players"]["club"])), 1)}
        self.league, self.page_size = LEAGUE, 50

    def confirmed(self, week):
        """When a gameweek's points become final."""
        kickoffs = [f["kickoff"] for f in self.fixtures if f["round"] == str(week)]
        return max([self.deadlines[week], *kickoffs]) + timedelta(hours=14)

    def __call__(self, request):
        for fault in self.faults:
            if re.search(fault[0], request.path):
                self.faults.remove(fault)
                return fault[1]() if callable(fault[1]) else fault[1]
        page = int(request.query.get("page_standings", 1))
        routes = {
            "/bootstrap-static/": self.bootstrap,
            "/fixtures/": lambda: [self._fixture(row) for row in self.fixtures],
            r"/event/(\d+)/live/": lambda week: self.live(int(week)),
            r"/leagues-classic/(\d+)/standings/": lambda league: self._standings(league, page),
            r"/entry/(\d+)/": self._entry,
            r"/entry/(\d+)/history/": self._history,
            r"/entry/(\d+)/event/(\d+)/picks/": lambda entry, week: self._picks(entry, int(week)),
        }
        for pattern, route in routes.items():
            if found := re.fullmatch(pattern, request.path):
                is_unknown = pattern.startswith("/entry") and found[1] not in self.entries
                body = None if is_unknown else route(*found.groups())
                return NOT_FOUND if body is None else Answer(body)
        return Answer(b"<html>Not Found</html>", 404)

    def bootstrap(self):
        closed = self._closed()
        ahead = next((week for week in self.deadlines if week not in closed), max(self.deadlines))
        totals = Counter()
        for week in closed:
            totals.update({code: int(row["points"]) for code, row in self.points[week].items()})
        latest = self.points[closed[-1]] if closed else {}
        market = {}
        for week in (week for week in self.deadlines if week <= ahead):
            market |= self.market[week]
        elements = [
            self._element(code, market.get(code, {}))
            | {"total_points": totals[code] if closed else int(market[code]["season_points"])}
            | {"event_points": int(latest.get(code, {}).get("points", 0))}
            for code in self.players
            if code in market or code in totals
        ]
        return self.recorded.get("bootstrap", {}) | {
            "events": [self._event(week, closed) for week in self.deadlines],
            "elements": elements,
            "teams": [{"id": n, "name": name} for name, n in self.clubs.items()],
            "element_types": [{"id": 5, "singular_name_short": "AM"}],
            "total_players": 9_000_000,
        }

    def live(self, week):
        if week in self.recorded:
            return self.recorded[week]
        scored = self.points[week].items() if week in self._closed() else ()
        stats = {c: {"total_points": int(r["points"]), "minutes": r["minutes"]} for c, r in scored}
        return {"elements": [{"id": self.ids[c], "stats": stats[c], "explain": []} for c in stats]}

    def _closed(self):
        now = self.now()
        return [week for week, deadline in self.deadlines.items() if deadline <= now]

    def _event(self, week, closed):
        is_final = self.confirmed(week) <= self.now()
        return {
            "id": week,
            "name": f"Gameweek {week}",
            "deadline_time": _time(self.deadlines[week]),
            "is_current": [week] == closed[-1:],
            "finished": self.confirmed(week) - timedelta(hours=10) <= self.now(),
            "data_checked": is_final,
            "most_captained": self.ids.get(self.favourites[str(week)]) if week in closed else None,
        }

    def _element(self, code, market):
        player = self.players[code]
        return (
            self._real.get(code, {})
            | {field: market.get(column) for column, field in MARKET_FIELDS.items()}
            | {"id": self.ids[code], "code": int(code), "web_name": player["name"]}
            | {"first_name": player["first_name"], "second_name": player["last_name"]}
            | {"team": self.clubs[market.get("club", player["club"])]}
            | {"element_type": _POSITIONS.get(player["position"], 5)}
            | {"now_cost": round(10 * market.get("price", 4))}
        )

    def _fixture(self, row):
        is_over = bool(row["kickoff"]) and row["kickoff"] + _MATCH <= self.now()
        body = self.recorded.get("fixture", {}) | {
            "id": int(row["fixture"]),
            "event": row["round"] and int(row["round"]),
            "kickoff_time": row["kickoff"] and _time(row["kickoff"]),
            "finished": is_over,
            "finished_provisional": is_over,
        }
        for side, team in (("home", "team_h"), ("away", "team_a")):
            body[team] = self.clubs[row[side]]
            body[f"{team}_difficulty"] = row[f"{side}_difficulty"]
            body[f"{team}_score"] = row[f"{side}_goals"] if is_over else None
        return body

    def _weeks(self, entry):
        return [week for week in self.deadlines if self.entries[entry] in self.picks[week]]

    def _standings(self, league, page):
        if league not in (self.league, OVERALL):
            return None
        current = max(self._closed(), default=0)
        starts = {entry: self._weeks(entry)[0] for entry in self.entries}
        ranked = [
            {"entry": int(entry), "player_name": f"Manager {self.entries[entry]}"}
            for entry in starts
            if starts[entry] <= current
        ]
        new = [
            {"entry": int(entry), **self._names(entry)}
            for entry in starts
            if starts[entry] == current + 1 and league != OVERALL
        ]
        end = page * self.page_size
        sections = {
            name: {"has_next": len(rows) > end, "results": rows[end - self.page_size : end]}
            for name, rows in {"standings": ranked, "new_entries": new}.items()
        }
        return {"league": {"name": "The League"}} | self.recorded.get("standings", {}) | sections

    def _names(self, entry):
        return {"player_first_name": "Manager", "player_last_name": self.entries[entry]}

    def _entry(self, entry):
        started = {"started_event": self._weeks(entry)[0]}
        return self.recorded.get("entry", {}) | self._names(entry) | started

    def _history(self, entry):
        past = self.history.get((self.entries[entry],), pl.DataFrame()).to_dicts()
        return self.recorded.get("history", {}) | {
            "current": [{"event": week} for week in self._weeks(entry) if week in self._closed()],
            "past": [
                {"season_name": row["season"].replace("-", "/"), "total_points": row["points"]}
                | {"rank": row["rank"]}
                for row in past
            ],
        }

    def _picks(self, entry, week):
        row = self.picks[week].get(self.entries[entry])
        if row is None or week not in self._closed():
            return None
        # As after a takeover: only the flags tell who was chosen.
        picks = [
            {"element": self.ids[code], "position": place, "multiplier": 2 * (code == row["vice"])}
            | {"is_captain": code == row["option"], "is_vice_captain": code == row["vice"]}
            for place, code in enumerate(reversed(row["squad"]), 1)
        ]
        return self.recorded.get("picks", {}) | {"active_chip": row["chip"], "picks": picks}


def _by(table, key):
    weeks = defaultdict(dict)
    for row in table.to_dicts():
        weeks[int(row["round"])][row[key]] = row
    return weeks


def _time(instant):
    return f"{instant:%Y-%m-%dT%H:%M:%SZ}"
