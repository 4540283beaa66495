"""What outside services have been asked, so that nothing is asked twice.

An answer's rows wait here until they have joined the tables, so a fetch that dies loses none.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from smartcrowd.store.codec import decode, encode
from smartcrowd.store.database import METADATA, Instant, insert_missing
from smartcrowd.store.store import Store

#: By table, rows as they would stand in a JSON file.
Rows = Mapping[str, list[dict[str, Any]]]

ANSWERS = sa.Table(
    "answers",
    METADATA,
    sa.Column("season", sa.Text, primary_key=True),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("item", sa.Text, primary_key=True),
    sa.Column("asked", Instant, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("rows", sa.Text),
)


@dataclass(frozen=True)
class Question:
    item: str
    season: str = ""
    #: The team or the handle that it is about, if it is about a person.
    subject: str = ""


@dataclass(frozen=True)
class Answer:
    question: Question
    asked: datetime
    #: Whatever later questions need to know of it.
    detail: Any = None


def keep_answer(store: Store, answer: Answer, rows: Rows | None = None) -> None:
    key = asdict(answer.question)
    values = {"asked": answer.asked, "detail": json.dumps(encode(answer.detail))}
    if rows:
        values["rows"] = json.dumps(rows)
    with store.engine.begin() as connection:
        insert_missing(connection, ANSWERS, [key | values])
        connection.execute(ANSWERS.update().filter_by(**key).values(values))


def find_answer(store: Store, question: Question) -> Answer | None:
    return read_answers(store, **asdict(question)).get(question)


def read_answers(store: Store, **matching: str) -> dict[Question, Answer]:
    query = sa.select(*ANSWERS.c["item", "season", "subject", "asked", "detail"])
    with store.engine.connect() as connection:
        rows = connection.execute(query.filter_by(**matching)).all()
    answers = (Answer(_question(row), row.asked, decode(json.loads(row.detail))) for row in rows)
    return {answer.question: answer for answer in answers}


def answered_subjects(store: Store) -> list[str]:
    with store.engine.connect() as connection:
        return list(connection.scalars(sa.select(ANSWERS.c.subject).distinct()))


def drop_answers(store: Store, subject: str) -> None:
    with store.engine.begin() as connection:
        connection.execute(ANSWERS.delete().filter_by(subject=subject))


def waiting_rows(store: Store) -> dict[Answer, Rows]:
    """The rows that have not joined the tables yet, from the earliest answer."""
    query = ANSWERS.select().where(ANSWERS.c.rows.is_not(None)).order_by(ANSWERS.c.asked)
    with store.engine.connect() as connection:
        return {
            Answer(_question(row), row.asked): json.loads(row.rows)
            for row in connection.execute(query)
        }


def mark_stored(store: Store, answers: Iterable[Answer]) -> None:
    with store.engine.begin() as connection:
        for answer in answers:
            same = ANSWERS.update().filter_by(**asdict(answer.question), asked=answer.asked)
            connection.execute(same.values(rows=None))


def _question(row: sa.Row[*tuple[Any, ...]]) -> Question:
    return Question(row.item, row.season, row.subject)
