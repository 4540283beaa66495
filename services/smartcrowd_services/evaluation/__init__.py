"""The evaluation worker: crowds, backtests, studies and advice."""
