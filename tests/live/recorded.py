"""Replies that FPL really gave."""

import gzip
import json


def read_body(real_data, name):
    path = next((real_data / "fpl-api").glob(f"{name}.json*"))
    content = path.read_bytes()
    return json.loads(gzip.decompress(content) if path.suffix == ".gz" else content)
