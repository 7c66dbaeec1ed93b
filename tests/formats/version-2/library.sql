BEGIN TRANSACTION;
CREATE TABLE best (
        board TEXT NOT NULL, card INTEGER NOT NULL, seconds INTEGER NOT NULL,
        PRIMARY KEY (board, card));
CREATE TABLE comments (
        number INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        moves INTEGER NOT NULL, text TEXT NOT NULL);
INSERT INTO "comments" VALUES(3,2,'a corner');
CREATE TABLE deleted (identity TEXT PRIMARY KEY, final INTEGER NOT NULL, moves TEXT NOT NULL);
INSERT INTO "deleted" VALUES('df3f334368c090fd4756355a56ef2718',1,'SDQF d4');
CREATE TABLE feats (
        person INTEGER NOT NULL REFERENCES people, feat TEXT NOT NULL, detail TEXT NOT NULL,
        number INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (feat, person, detail, number)) WITHOUT ROWID;
INSERT INTO "feats" VALUES(12455,'day','2026-12-29',2);
INSERT INTO "feats" VALUES(64853,'day','2026-12-29',2);
INSERT INTO "feats" VALUES(12455,'finish','any4 medium',2);
INSERT INTO "feats" VALUES(64853,'finish','any4 medium',2);
INSERT INTO "feats" VALUES(64853,'loss','any4 medium',2);
INSERT INTO "feats" VALUES(12455,'trait','height',2);
INSERT INTO "feats" VALUES(12455,'win','any4 medium',2);
CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL, level TEXT, result TEXT NOT NULL, date TEXT, names TEXT NOT NULL,
        source TEXT NOT NULL, final INTEGER NOT NULL,
        person1 INTEGER REFERENCES people, person2 INTEGER REFERENCES people,
        tags TEXT NOT NULL, moves TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'id:24557d783194fddd','any4','medium','unfinished','2026-12-29','ada
bo','played',1,41548,64853,'{"Game":"any4","Level":"medium","Date":"2026-12-29","Player1":"Ada","Player2":"Bo","Result":"unfinished","Seconds":"8","Id":"24557d783194fddd"}','TLRH a1 TDQF b1 TLQH c1');
INSERT INTO "games" VALUES(2,'id:573177eb2c9dbaec','any4','medium','player1','2026-12-29','cy
bo','played',1,12455,64853,'{"Game":"any4","Level":"medium","Date":"2026-12-29","Player1":"Cy","Player2":"Bo","Result":"player1","Seconds":"8","Id":"573177eb2c9dbaec"}','TLRH a1 TDQF b1 TLQH c1 TDRH d1');
INSERT INTO "games" VALUES(3,'25560bd85bdf6fde7d57458e0cc5c61d','any4','medium','unfinished',NULL,'ada lane
','imported',1,NULL,NULL,'{"Game":"any4","Level":"medium","Player1":"Ada Lane","Result":"unfinished"}','TLRH a1');
CREATE TABLE online (identity TEXT PRIMARY KEY, person INTEGER NOT NULL REFERENCES people);
CREATE TABLE people (
        key INTEGER PRIMARY KEY, name TEXT NOT NULL, merged INTEGER REFERENCES people,
        lately INTEGER NOT NULL DEFAULT 0);
INSERT INTO "people" VALUES(12455,'Cy',NULL,12);
INSERT INTO "people" VALUES(17648,'You',41548,1);
INSERT INTO "people" VALUES(41548,'Ada',NULL,7);
INSERT INTO "people" VALUES(62375,'Guest',64853,2);
INSERT INTO "people" VALUES(64853,'Bo',NULL,13);
CREATE TABLE seats (seat TEXT PRIMARY KEY, person INTEGER NOT NULL REFERENCES people);
INSERT INTO "seats" VALUES('player',12455);
INSERT INTO "seats" VALUES('second',64853);
CREATE INDEX listing ON games (number, game, level, result, date, source, names);
CREATE INDEX comments_of_game ON comments (number);
CREATE INDEX feats_of_game ON feats (number);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',4);
COMMIT;
PRAGMA application_id = 879127652;
PRAGMA user_version = 2;
