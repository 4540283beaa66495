"""The evaluation worker: crowds, backtests and advice."""
