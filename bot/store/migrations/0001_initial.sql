-- Each distinct set of cards once, so that changing a pack leaves running games as they were.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY,
    digest TEXT NOT NULL UNIQUE,
    json TEXT NOT NULL
);

CREATE TABLE films (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('lobby', 'playing', 'over')),
    wake_at REAL,
    content INTEGER REFERENCES contents (id),
    film TEXT NOT NULL,
    snapshot TEXT
);
CREATE UNIQUE INDEX one_game_a_channel ON films (channel) WHERE status != 'over';
CREATE INDEX films_by_channel ON films (channel, id);
CREATE INDEX films_by_guild ON films (guild, id);
CREATE INDEX films_by_wake ON films (wake_at) WHERE wake_at IS NOT NULL;

CREATE TABLE moves (
    film INTEGER NOT NULL REFERENCES films (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move TEXT NOT NULL,
    events TEXT NOT NULL,
    before TEXT,
    PRIMARY KEY (film, number)
) WITHOUT ROWID;

-- Everyone whom a film mentions: its players, and anyone who has been offered a seat.
CREATE TABLE people (
    film INTEGER NOT NULL REFERENCES films (id) ON DELETE CASCADE,
    user INTEGER NOT NULL,
    PRIMARY KEY (film, user)
) WITHOUT ROWID;
CREATE INDEX films_by_person ON people (user, film);

CREATE TABLE players (
    user INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
);

CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    removed_at REAL NOT NULL
);

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
