"""What is kept on disk: the database, its migrations and the artifact files."""
