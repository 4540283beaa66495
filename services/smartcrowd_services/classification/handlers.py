"""What the classification worker does."""

from smartcrowd.events.jobs import classification as jobs
from smartcrowd_services.classification import explaining, labelling, training
from smartcrowd_services.runtime.execution import Handlers

HANDLERS: Handlers = {
    jobs.AdoptExamples: training.adopt_examples,
    jobs.TrainClassifiers: training.train_classifiers,
    jobs.ClassifyPosts: labelling.classify_posts,
    jobs.TypeParticipants: labelling.type_participants,
    jobs.ReadCaptains: labelling.read_captains,
    jobs.ClassifyFile: labelling.classify_file,
    jobs.ExplainStrategies: explaining.explain_strategies,
}
