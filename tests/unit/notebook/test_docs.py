import re
from pathlib import Path

PAGE = Path(__file__).parents[3] / "docs" / "library.md"


def test_the_examples_run_in_order():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", PAGE.read_text(), re.DOTALL):
        exec(example, names)
    assert len(names["crowd"]) >= 6
    assert len(names["labels"]) == len(names["people"])
    assert names["result"].methods[-1].name == "most-typical"
    assert "rivals" in names["study"].experiments
    assert names["advice"].captain in names["tables"]["players"]["player"]
