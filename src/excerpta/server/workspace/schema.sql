-- Version 1. Columns marked JSON hold it as text.

CREATE TABLE settings (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL  -- JSON
);

CREATE TABLE documents (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  name      TEXT NOT NULL UNIQUE,
  words     INTEGER NOT NULL,
  taught    INTEGER NOT NULL DEFAULT 0,  -- the model may hold some of its words
  language  TEXT NOT NULL,
  warnings  TEXT NOT NULL,  -- JSON
  sentences TEXT NOT NULL,  -- JSON: [start, end, kind, paragraph, location] for each
  text      TEXT NOT NULL
);

CREATE TABLE corrections (
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  topic    TEXT NOT NULL,
  accepted TEXT NOT NULL,  -- JSON: sentence indices
  rejected TEXT NOT NULL,  -- JSON: sentence indices
  absent   INTEGER NOT NULL,
  PRIMARY KEY (document, topic)
);

CREATE TABLE studies (
  id      INTEGER PRIMARY KEY AUTOINCREMENT,
  topics  TEXT NOT NULL,  -- JSON: [name, description] for each
  methods TEXT NOT NULL,  -- JSON
  seed    TEXT NOT NULL   -- of the shuffles, and never sent to a rater
);

CREATE TABLE study_summaries (
  study    INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,
  document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
  method   TEXT NOT NULL,
  text     TEXT NOT NULL,
  PRIMARY KEY (study, document, method)
);

CREATE TABLE ratings (
  study    INTEGER NOT NULL,
  document INTEGER NOT NULL,
  method   TEXT NOT NULL,
  rater    TEXT NOT NULL,
  axis     INTEGER NOT NULL,  -- the topics in order, then coherence and fluency
  score    INTEGER NOT NULL CHECK (score BETWEEN 1 AND 3),
  PRIMARY KEY (study, document, method, rater, axis),
  FOREIGN KEY (study, document, method) REFERENCES study_summaries ON DELETE CASCADE
);
