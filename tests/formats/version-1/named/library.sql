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
        person TEXT NOT NULL, feat TEXT NOT NULL, detail TEXT NOT NULL,
        number INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        PRIMARY KEY (feat, person, detail, number)) WITHOUT ROWID;
INSERT INTO "feats" VALUES('Bo','day','2026-12-29',2);
INSERT INTO "feats" VALUES('Cy','day','2026-12-29',2);
INSERT INTO "feats" VALUES('Bo','finish','any4 medium',2);
INSERT INTO "feats" VALUES('Cy','finish','any4 medium',2);
INSERT INTO "feats" VALUES('Bo','loss','any4 medium',2);
INSERT INTO "feats" VALUES('Cy','trait','height',2);
INSERT INTO "feats" VALUES('Cy','win','any4 medium',2);
CREATE TABLE games (
        number INTEGER PRIMARY KEY AUTOINCREMENT, identity TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL, level TEXT, result TEXT NOT NULL, date TEXT, names TEXT NOT NULL,
        source TEXT NOT NULL, final INTEGER NOT NULL, person1 TEXT, person2 TEXT,
        tags TEXT NOT NULL, moves TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'id:fb94d619473ae2a2','any4','medium','unfinished','2026-12-29','ada
bo','played',1,'Ada','Bo','{"Game":"any4","Level":"medium","Date":"2026-12-29","Player1":"Ada","Player2":"Bo","Result":"unfinished","Seconds":"8","Id":"fb94d619473ae2a2"}','TLRH a1 TDQF b1 TLQH c1');
INSERT INTO "games" VALUES(2,'id:5737a74f2afefdbd','any4','medium','player1','2026-12-29','cy
bo','played',1,'Cy','Bo','{"Game":"any4","Level":"medium","Date":"2026-12-29","Player1":"Cy","Player2":"Bo","Result":"player1","Seconds":"8","Id":"5737a74f2afefdbd"}','TLRH a1 TDQF b1 TLQH c1 TDRH d1');
INSERT INTO "games" VALUES(3,'c40f8321ca90c80b753a298cf7dfc76f','any4','medium','unfinished',NULL,'ada lane
','imported',1,NULL,NULL,'{"Game":"any4","Level":"medium","Player1":"Ada Lane","Result":"unfinished"}','TLRH a1');
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('player','Cy');
INSERT INTO "settings" VALUES('second','Bo');
CREATE INDEX listing ON games (number, game, level, result, date, source, names);
CREATE INDEX feats_of_game ON feats (number);
CREATE INDEX comments_of_game ON comments (number);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',4);
COMMIT;
PRAGMA application_id = 879127652;
PRAGMA user_version = 1;
