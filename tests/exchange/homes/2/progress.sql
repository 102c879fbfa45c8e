BEGIN TRANSACTION;
CREATE TABLE cards (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        -- The card as last seen, by which it is recognised after an edit.
        deck INTEGER NOT NULL REFERENCES decks,
        position INTEGER,            -- in its file, shared by siblings, NULL if it cannot be read
        line INTEGER NOT NULL,
        name TEXT NOT NULL,
        has_own_name INTEGER NOT NULL,
        variant TEXT NOT NULL,
        question TEXT NOT NULL,
        answer TEXT NOT NULL,
        detail TEXT NOT NULL,        -- the start of its code and choices, without spacing
        tags TEXT NOT NULL,          -- each between newlines
        orphaned INTEGER NOT NULL DEFAULT 0,
        expect TEXT,                 -- what it was before an inferred match, until it is answered
        log_size INTEGER NOT NULL DEFAULT 0,  -- the newest log number when it first appeared
        -- Its state, which a replay of its log entries gives again.
        box INTEGER NOT NULL DEFAULT 0,
        last_day INTEGER,
        wait_days INTEGER NOT NULL DEFAULT 0,
        due INTEGER,
        missed_days INTEGER NOT NULL DEFAULT 0,
        lapses INTEGER NOT NULL DEFAULT 0,
        suspended INTEGER NOT NULL DEFAULT 0,
        reviews INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0   -- rises with each change of state
    , cloze INTEGER REFERENCES clozes, has_code INTEGER NOT NULL DEFAULT 0, has_lesson INTEGER NOT NULL DEFAULT 0, suggested INTEGER, needs TEXT NOT NULL DEFAULT '', waiting INTEGER NOT NULL DEFAULT 0, ready_ms INTEGER);
INSERT INTO "cards" VALUES(1,1,0,3,'anki-e9b07768d494',1,'','one','**eins**','','',0,'',0,3,739985,5,739990,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(3,1,1,8,'anki-085e63521611',1,'','three','Drei','','',0,'',0,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(4,2,0,3,'anki-247cb0ca4df2',1,'','tree','Baum','','',0,'',0,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(5,2,1,8,'anki-20691e368448',1,'','house','Haus','','',0,'',0,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(6,3,0,3,'moon',0,'','moon','luna','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(7,3,NULL,7,'dog',0,'','dog','perro','','',1,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(8,3,1,7,'cat',0,'','cat','el gato','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(9,3,2,11,'sun',0,'','sun','sol','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(10,3,3,15,'sea',0,'','sea','mar','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(11,3,4,19,'red',0,'','red','rojo','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(12,3,NULL,27,'blue',0,'','blue','azul','','',1,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(13,9,0,3,'eat',0,'','to eat','comer','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(14,4,NULL,7,'live',0,'','to live','vivir','','',1,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(15,9,1,7,'speak',0,'','to speak','hablar','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(16,9,2,11,'go',0,'','to go','ir','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(17,5,0,5,'france',1,'','What is the capital of France?','Paris','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(18,5,NULL,9,'capital-spain',0,'','What is the capital of Spain?','Madrid','','',1,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(19,5,1,9,'capital-italy',0,'','What is the capital of Italy?','Roma','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(20,5,2,12,'capital-peru',0,'','What is the capital of Peru?','Lima','','',0,'',2,3,739985,4,739989,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(22,7,0,3,'total',1,'','What is the total?','','total = int(open("data.csv").read())','',0,'total',2,0,NULL,0,NULL,0,0,0,0,0,NULL,1,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(23,8,0,1,'two-two',0,'','Two and two','four','','',0,'',2,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
CREATE TABLE clozes (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:German.yaml','German','a33464aa645751817183556d2c8081eb6f3a9eb8b8f11f543ec3da9fc72a4019');
INSERT INTO "decks" VALUES(2,'home:German/Nouns.yaml','German/Nouns','76636b5611a7e2e100c90b61d22fd86ee78094a33999290b1553c3f5525ca9df');
INSERT INTO "decks" VALUES(3,'home:words.yaml','words','f0fd431cdc092ccec0e9c66131b2c7354ef99cf1cc268a5ad4625698171cc6b3');
INSERT INTO "decks" VALUES(4,'home:verbs.yaml','verbs',NULL);
INSERT INTO "decks" VALUES(5,'home:course/basics.yaml','course/basics','96a9b1fcc793b705c704898dc46a1e39489a338f042aecd942f1588fcd08ec45');
INSERT INTO "decks" VALUES(6,'home:course/flags.yaml','course/flags',NULL);
INSERT INTO "decks" VALUES(7,'home:course/more/sums.yaml','course/more/sums','68809ea6e21b93fb59f075ed95386686b2ffd5e10964220902e3b10d52124843');
INSERT INTO "decks" VALUES(8,'home:course/short.yaml','course/short','877b616f3dbbd2f30b7314ebdeb3b2ea69a9d0cdaadf8f4ce7a7954f39058ffd');
INSERT INTO "decks" VALUES(9,'home:mine.yaml','mine','9e770d6950016be4a3322f0c0d96bc56179cba430ded7f6a99f632ca3ac0bd79');
CREATE TABLE "log" (
        number INTEGER PRIMARY KEY,
        id BLOB NOT NULL UNIQUE,
        card INTEGER NOT NULL REFERENCES cards,
        kind TEXT NOT NULL,          -- see `log.Kind`
        utc_ms INTEGER NOT NULL,
        offset_minutes INTEGER NOT NULL,
        day INTEGER NOT NULL,
        grade INTEGER,
        reply TEXT,
        seed INTEGER,
        duration_ms INTEGER,
        mistake TEXT,
        from_box INTEGER,
        from_missed_days INTEGER,
        elapsed_days INTEGER,
        box INTEGER,
        wait_days INTEGER,
        lapses INTEGER,
        from_wait_days INTEGER,
        occasion TEXT                -- see `log.Occasion`
    );
INSERT INTO "log" VALUES(1,X'01A2E1A7DDBA6E6BECD5E7DB606A6C71',1,'place',1799082204602,0,739985,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,5,0,NULL,NULL);
INSERT INTO "log" VALUES(2,X'01A2E1A7DDB8F9008F1CC8679CB8567E',1,'answer',1799082204600,0,739985,4,NULL,NULL,0,NULL,0,0,NULL,3,5,NULL,NULL,NULL);
INSERT INTO "log" VALUES(3,X'01A2E1A7E9EB338614A179A825D93C3C',6,'answer',1799082207723,0,739985,3,NULL,NULL,3,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(4,X'01A2E1A7E9EE40E6D3CF3CFA8E1D055E',7,'answer',1799082207726,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(5,X'01A2E1A7E9F18F6908FBB5FE65BCF44E',8,'answer',1799082207729,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(6,X'01A2E1A7E9F4061EFABC8FFBF2F31629',9,'answer',1799082207732,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(7,X'01A2E1A7E9F743D7B8045E23C82F63C2',10,'answer',1799082207735,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(8,X'01A2E1A7E9FAE3B884DEAEE1CE571A93',11,'answer',1799082207738,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(9,X'01A2E1A7E9FDA4B2A0D7735E0E20D27C',12,'answer',1799082207741,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(10,X'01A2E1A7EA005B95925B6AA37911BAEF',13,'answer',1799082207744,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(11,X'01A2E1A7EA03C96A046EE5C9969D314E',14,'answer',1799082207747,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(12,X'01A2E1A7EA06BDDC068AAB8297F2A683',15,'answer',1799082207750,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(13,X'01A2E1A7EA093087E7E1D86245C1E607',16,'answer',1799082207753,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(14,X'01A2E1A7EAA37592F040BAA61698AE78',17,'answer',1799082207907,0,739985,3,NULL,NULL,3,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(15,X'01A2E1A7EAA7924FFF6A78053AD02404',18,'answer',1799082207911,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(16,X'01A2E1A7EAA92BC31DDD3FB29541C760',19,'answer',1799082207913,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(17,X'01A2E1A7EAAC89F556E6808F2B6FFFE2',20,'answer',1799082207916,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
CREATE TABLE needs (
        card INTEGER NOT NULL REFERENCES cards,
        need INTEGER NOT NULL REFERENCES cards,
        hold INTEGER NOT NULL,       -- see `needs.Hold`
        passed_ms INTEGER,           -- when the need was first passed since it was last reset
        is_unmet INTEGER,            -- neither passed nor suspended
        PRIMARY KEY (card, need)
    ) WITHOUT ROWID;
CREATE TABLE plans (
        decks TEXT NOT NULL,         -- a JSON list of names, empty for the whole library
        tags TEXT NOT NULL,          -- a JSON list
        first_day INTEGER NOT NULL,
        exam_day INTEGER,            -- NULL once cleared, so that a merge does not bring it back
        minutes INTEGER,
        utc_ms INTEGER NOT NULL,     -- of the last change, which wins in a merge
        PRIMARY KEY (decks, tags)
    ) WITHOUT ROWID;
CREATE TABLE undone (id BLOB PRIMARY KEY) WITHOUT ROWID
    ;
CREATE INDEX cards_by_deck ON cards (deck);
CREATE INDEX cards_by_due ON cards (due, deck, wait_days, position, suspended)
        WHERE due IS NOT NULL;
CREATE INDEX cards_orphaned ON cards (id) WHERE orphaned;
CREATE INDEX log_by_card ON log (card, utc_ms);
CREATE INDEX log_by_day ON log (day, kind, card, from_box, grade);
CREATE INDEX log_mistakes ON log (card, mistake) WHERE mistake IS NOT NULL;
CREATE INDEX cards_suggested ON cards (suggested) WHERE suggested > 0;
CREATE INDEX needs_by_need ON needs (need);
CREATE INDEX cards_with_needs ON cards (id) WHERE needs != '';
CREATE INDEX cards_ready ON cards (deck, ready_ms DESC, has_lesson, position)
        WHERE box = 0 AND ready_ms IS NOT NULL;
CREATE INDEX cards_new ON cards (deck, waiting = 3, position, waiting)
        WHERE box = 0 AND NOT suspended
    ;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',23);
COMMIT;
PRAGMA user_version = 2;
PRAGMA application_id = 1179407442;
