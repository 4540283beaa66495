"""Every choice that can change a result, grouped by the step that reads it."""

from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from smartcrowd.errors import InputError


class _Group(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class WordSettings(_Group):
    """How word vectors are trained."""

    #: `word2vec` starts from counts, `counts` stops at them, and `cold` is stock skip-gram.
    embedder: Literal["word2vec", "counts", "cold"] = "word2vec"
    dimensions: int = Field(300, ge=2, le=1000)
    window: int = Field(5, ge=1, le=20)
    min_count: int = Field(5, ge=1)


class AuthorSettings(_Group):
    """Who gets a vector, and how it is made from their words."""

    min_posts: int = Field(10, ge=1)
    #: If given, only posts with one of these words or phrases count towards `min_posts`.
    keywords: tuple[str, ...] = ()
    centre: bool = True
    correct_quiet: bool = True


class ClusterSettings(_Group):
    """How participants are clustered."""

    fewest: int = Field(2, ge=2)
    most: int = Field(30, ge=2, le=100)
    #: Equation 1's sigma. None scales it from the data.
    sigma: float | None = Field(None, gt=0)
    #: Counts that leave a cluster smaller than this lose to any count that does not.
    smallest: int = Field(5, ge=1)
    #: `low-rank` is a reconstruction of the method of Wang et al. that the 2019 paper uses.
    multi_view: Literal["co-regularised", "low-rank"] = "co-regularised"

    @model_validator(mode="after")
    def _range_is_not_empty(self) -> Self:
        if self.fewest > self.most:
            raise ValueError(f"fewest ({self.fewest}) is more than most ({self.most})")
        return self


class StrategySettings(_Group):
    """How posts are classified, and people typed, by strategy."""

    recipe: Literal["default", "paper"] = "default"
    typing: Literal["default", "paper"] = "default"


class CrowdSettings(_Group):
    """How crowds are drawn and scored."""

    #: None takes the same number from each cluster, and as few as make six or more.
    size: int | None = Field(None, ge=1, le=500)
    #: The 2019 paper's l: how many crowds stand for a method.
    count: int = Field(250, ge=1, le=5_000)
    #: The 2018 paper's l, for its methods and for the random crowds that all are measured against.
    large_count: int = Field(5_000, ge=1, le=20_000)
    #: Algorithm 1's I: how many crowds compete for each Pareto front.
    draws: int = Field(1_000, ge=1, le=20_000)
    ties: Literal["expected", "random"] = "expected"
    #: How a crowd's estimates become one.
    pool: Literal["mean", "median"] = "mean"


class Settings(_Group):
    seed: int = Field(0, ge=0)
    #: A backtest refits vectors and clusters every so many rounds. None fits them once.
    refit_every: int | None = Field(None, ge=1)
    words: WordSettings = WordSettings()
    authors: AuthorSettings = AuthorSettings()
    clusters: ClusterSettings = ClusterSettings()
    strategies: StrategySettings = StrategySettings()
    crowds: CrowdSettings = CrowdSettings()

    @classmethod
    def of(cls, preset: str = "default", changes: dict[str, Any] | None = None) -> Settings:
        """A preset with some settings changed, each named by its path: ``{"crowds.size": 12}``."""
        if preset not in PRESETS:
            raise InputError(f"There is no preset {preset!r}. Choose from {', '.join(PRESETS)}.")
        values = cls().model_dump()
        for path, value in (PRESETS[preset] | (changes or {})).items():
            group, _, name = path.rpartition(".")
            holder = values.get(group) if group else values
            if not isinstance(holder, dict) or name not in holder:
                raise InputError(f"There is no setting {path!r}. See docs/methods.md for the list.")
            holder[name] = value
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            path = ".".join(map(str, first["loc"]))
            raise InputError(f"{path} cannot be {first['input']!r}: {first['msg']}.") from None


PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {
        "words.embedder": "cold",
        "authors.centre": False,
        "authors.correct_quiet": False,
        "clusters.sigma": 2.0,
        "clusters.smallest": 1,
        "clusters.multi_view": "low-rank",
        "strategies.recipe": "paper",
        "strategies.typing": "paper",
        "crowds.ties": "random",
    },
}
