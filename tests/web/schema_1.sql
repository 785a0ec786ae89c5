-- A dump of a schema 1 database, two moves into a rematch. Every later release must open it.
PRAGMA application_id = 1313294420;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
    id TEXT PRIMARY KEY,
    saved_game TEXT NOT NULL, -- as Game.to_json writes it
    links TEXT NOT NULL, -- a JSON list of objects with role, seats and token
    first_seat INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    changed_at REAL NOT NULL -- seconds since 1970
);
INSERT INTO "games" VALUES('896e48c62c048626920fd8d835815bb3','{
  "format": 1,
  "size": [4, 5],
  "start": null,
  "rule": {"kind": "rowcol", "k": 3},
  "players": [
    {"kind": "human", "name": "Zoë", "piece": "X"},
    {"kind": "ai", "name": "Computer", "piece": "O", "level": "easy", "time_limit": 1.0, "seed": null},
    {"kind": "human", "name": "Ada", "piece": "*"}
  ],
  "moves": [[0, 0], [1, 1]]
}
','[{"role": "host", "seats": [0], "token": "host-token"}, {"role": "friend", "seats": [1], "token": "friend-token"}, {"role": "watcher", "seats": [], "token": "watch-token"}]',1,10,1.79817479513611602781e+09);
COMMIT;
