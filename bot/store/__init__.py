"""Storage, in one SQLite file. No game lives only in memory."""
