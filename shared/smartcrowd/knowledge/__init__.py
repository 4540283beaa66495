"""Explain strategies by the concepts that subsume their keywords, as in the 2018 paper."""
