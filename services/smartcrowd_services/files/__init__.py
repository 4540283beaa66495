"""Files in and out: finding them, reading them into tables, and writing tables back."""
