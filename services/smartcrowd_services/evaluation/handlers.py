"""What the evaluation worker does."""

from smartcrowd.events.jobs import evaluation as jobs
from smartcrowd_services.evaluation import advising, backtesting, portrait, studying
from smartcrowd_services.runtime.execution import Handlers

HANDLERS: Handlers = {
    jobs.ScoreMethod: backtesting.score_method,
    jobs.CompareMethods: backtesting.compare_methods,
    jobs.RunExperiment: studying.run_experiment,
    jobs.WriteReport: studying.write_report,
    jobs.PortrayCrowd: portrait.portray_crowd,
    jobs.RankPlayers: advising.rank,
    jobs.ScoreReplay: advising.score_replay,
}
