-- A dump of a schema 3 database: three games played, and Bo has asked for a rematch.
-- Every later release must open it.
PRAGMA application_id = 1313294420;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    saved_game TEXT NOT NULL, -- as Game.to_json writes it
    links TEXT NOT NULL, -- a JSON list of objects with role, seats and token
    first_seat INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    changed_at REAL NOT NULL -- seconds since 1970
, want_rematch TEXT NOT NULL DEFAULT '[]');
INSERT INTO "games" VALUES('edc3b675c9edaf35521d2bea68e010b2','{
  "format": 1,
  "size": [3, 3],
  "start": null,
  "rule": {"kind": "standard", "k": null},
  "players": [
    {"kind": "human", "name": "Ada", "piece": "X"},
    {"kind": "human", "name": "Bo", "piece": "O"}
  ],
  "moves": [[0, 0], [1, 0], [0, 1], [1, 1], [2, 2], [1, 2]]
}
','[{"role": "host", "seats": [0], "token": "host-token"}, {"role": "friend", "seats": [1], "token": "friend-token"}, {"role": "watcher", "seats": [], "token": "watch-token"}]',0,22,1.79819330291460251812e+09,'[1]');
CREATE TABLE past_games (
    id TEXT NOT NULL, -- of the row in games that has their links
    number INTEGER NOT NULL, -- from 1
    winner_seat INTEGER, -- null for a draw
    saved_game TEXT NOT NULL,
    PRIMARY KEY (id, number)
);
INSERT INTO "past_games" VALUES('edc3b675c9edaf35521d2bea68e010b2',1,0,'{
  "format": 1,
  "size": [3, 3],
  "start": null,
  "rule": {"kind": "standard", "k": null},
  "players": [
    {"kind": "human", "name": "Ada", "piece": "X"},
    {"kind": "human", "name": "Bo", "piece": "O"}
  ],
  "moves": [[0, 0], [1, 0], [0, 1], [1, 1], [0, 2]]
}
');
INSERT INTO "past_games" VALUES('edc3b675c9edaf35521d2bea68e010b2',2,NULL,'{
  "format": 1,
  "size": [3, 3],
  "start": null,
  "rule": {"kind": "standard", "k": null},
  "players": [
    {"kind": "human", "name": "Bo", "piece": "X"},
    {"kind": "human", "name": "Ada", "piece": "O"}
  ],
  "moves": [[0, 0], [0, 1], [0, 2], [1, 1], [1, 0], [1, 2], [2, 1], [2, 0], [2, 2]]
}
');
CREATE TABLE tokens (
    token TEXT PRIMARY KEY,
    id TEXT NOT NULL -- of the row in games that has it among its links
) WITHOUT ROWID;
INSERT INTO "tokens" VALUES('friend-token','edc3b675c9edaf35521d2bea68e010b2');
INSERT INTO "tokens" VALUES('host-token','edc3b675c9edaf35521d2bea68e010b2');
INSERT INTO "tokens" VALUES('watch-token','edc3b675c9edaf35521d2bea68e010b2');
CREATE INDEX tokens_by_game ON tokens (id);
CREATE INDEX games_by_age ON games (changed_at);
CREATE INDEX unplayed_games_by_age ON games (changed_at) WHERE revision = 0;
COMMIT;
