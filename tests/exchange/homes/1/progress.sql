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
        former TEXT,                 -- what it was before an inferred match, until it is answered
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
    );
INSERT INTO "cards" VALUES(1,1,0,3,'anki-e9b07768d494',1,'','one','**eins**','','',0,NULL,0,3,739985,5,739990,0,0,0,1,1);
INSERT INTO "cards" VALUES(3,1,1,8,'anki-085e63521611',1,'','three','Drei','','',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(4,2,0,3,'anki-247cb0ca4df2',1,'','tree','Baum','','',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(5,2,1,8,'anki-20691e368448',1,'','house','Haus','','',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(6,5,0,3,'eat',0,'','to eat','comer','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(7,3,NULL,7,'live',0,'','to live','vivir','','',1,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(8,5,1,7,'speak',0,'','to speak','hablar','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(9,5,2,11,'go',0,'','to go','ir','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(10,4,0,3,'moon',0,'','moon','luna','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(11,4,NULL,7,'dog',0,'','dog','perro','','',1,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(12,4,1,7,'cat',0,'','cat','el gato','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(13,4,2,11,'sun',0,'','sun','sol','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(14,4,3,15,'sea',0,'','sea','mar','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(15,4,4,19,'red',0,'','red','rojo','','',0,NULL,0,3,739985,4,739989,0,0,0,1,1);
INSERT INTO "cards" VALUES(16,4,NULL,27,'blue',0,'','blue','azul','','',1,NULL,0,3,739985,4,739989,0,0,0,1,1);
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:German.yaml','German','a33464aa645751817183556d2c8081eb6f3a9eb8b8f11f543ec3da9fc72a4019');
INSERT INTO "decks" VALUES(2,'home:German/Nouns.yaml','German/Nouns','76636b5611a7e2e100c90b61d22fd86ee78094a33999290b1553c3f5525ca9df');
INSERT INTO "decks" VALUES(3,'home:verbs.yaml','verbs',NULL);
INSERT INTO "decks" VALUES(4,'home:words.yaml','words','f0fd431cdc092ccec0e9c66131b2c7354ef99cf1cc268a5ad4625698171cc6b3');
INSERT INTO "decks" VALUES(5,'home:mine.yaml','mine','9e770d6950016be4a3322f0c0d96bc56179cba430ded7f6a99f632ca3ac0bd79');
CREATE TABLE log (
        number INTEGER PRIMARY KEY,
        id BLOB NOT NULL UNIQUE,     -- the same on every machine
        card INTEGER NOT NULL REFERENCES cards,
        kind TEXT NOT NULL CHECK (kind IN ('answer', 'place', 'reset', 'suspend', 'resume')),
        utc_ms INTEGER NOT NULL,
        offset_minutes INTEGER NOT NULL,
        day INTEGER NOT NULL,
        grade INTEGER,
        reply TEXT,
        seed INTEGER,
        duration_ms INTEGER,
        mistake TEXT,
        -- What the entry found and what it left. NULL on an answer that moved nothing.
        from_box INTEGER,
        from_missed_days INTEGER,
        elapsed_days INTEGER,
        box INTEGER,
        wait_days INTEGER,
        lapses INTEGER
    );
INSERT INTO "log" VALUES(1,X'01A2E1A7DDBA6E6BECD5E7DB606A6C71',1,'place',1799082204602,0,739985,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3,5,0);
INSERT INTO "log" VALUES(2,X'01A2E1A7DDB8F9008F1CC8679CB8567E',1,'answer',1799082204600,0,739985,4,NULL,NULL,0,NULL,0,0,NULL,3,5,NULL);
INSERT INTO "log" VALUES(3,X'01A2E1A7E3408D069F123278F9A96D08',10,'answer',1799082206016,0,739985,3,NULL,NULL,3,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(4,X'01A2E1A7E344D4AA652BA371DD07E455',11,'answer',1799082206020,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(5,X'01A2E1A7E348877851C59AC1E8485576',12,'answer',1799082206024,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(6,X'01A2E1A7E34A54F3E04068918308BE0B',13,'answer',1799082206026,0,739985,3,NULL,NULL,2,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(7,X'01A2E1A7E34DACCC6D49C764D21AB980',14,'answer',1799082206029,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(8,X'01A2E1A7E34F96F0CAABAA9EBEBC47DE',15,'answer',1799082206031,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(9,X'01A2E1A7E352A107715E3F723FCB94C2',16,'answer',1799082206034,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(10,X'01A2E1A7E3546254599F59877DBED011',6,'answer',1799082206036,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(11,X'01A2E1A7E3564DFEC946326A1A650019',7,'answer',1799082206038,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(12,X'01A2E1A7E358D54C53164D86E4D7F0BD',8,'answer',1799082206040,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(13,X'01A2E1A7E35A41B357A753C4901CDA9F',9,'answer',1799082206042,0,739985,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
CREATE TABLE undone (id BLOB PRIMARY KEY) WITHOUT ROWID
    ;
CREATE INDEX cards_by_deck ON cards (deck);
CREATE INDEX cards_new ON cards (deck, position) WHERE box = 0 AND NOT suspended;
CREATE INDEX cards_by_due ON cards (due, deck, wait_days, position, suspended)
        WHERE due IS NOT NULL;
CREATE INDEX cards_orphaned ON cards (id) WHERE orphaned;
CREATE INDEX cards_inferred ON cards (id) WHERE former IS NOT NULL;
CREATE INDEX log_by_card ON log (card, utc_ms);
CREATE INDEX log_by_day ON log (day, kind, card, from_box, grade);
CREATE INDEX log_mistakes ON log (card, mistake) WHERE mistake IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('cards',16);
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1179407442;
