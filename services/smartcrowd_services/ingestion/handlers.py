"""What the ingestion worker does."""

from smartcrowd.events.jobs.ingestion import ImportFiles, Survey
from smartcrowd_services.ingestion.importing import import_files
from smartcrowd_services.ingestion.survey import survey
from smartcrowd_services.runtime.execution import Handlers

HANDLERS: Handlers = {ImportFiles: import_files, Survey: survey}
