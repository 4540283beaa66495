"""The ingestion worker: files and live sources become tables."""
