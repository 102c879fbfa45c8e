PRAGMA application_id = 1179407442;
PRAGMA user_version = 1;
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
INSERT INTO "cards" VALUES(1,1,0,4,'gini-impurity-0-mean',0,'','What does a Gini impurity of 0 mean?','Every sample in the node has the same class.','','
sample
',0,NULL,0,5,739983,14,739997,0,0,0,1,3);
INSERT INTO "cards" VALUES(2,1,1,6,'dog',1,'','dog','perro','','
sample
',0,NULL,0,3,739983,4,739987,0,0,0,1,1);
INSERT INTO "cards" VALUES(3,1,1,6,'dog',1,'reverse','perro','dog','','
sample
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(4,1,2,10,'leaf-predicts-mean-median',0,'c1','A leaf predicts the **[...]** or the median.','mean','','
sample
',0,NULL,0,2,739983,2,739985,0,0,0,1,1);
INSERT INTO "cards" VALUES(5,1,2,10,'leaf-predicts-mean-median',0,'c2','A leaf predicts the mean or the **[...]**.','median','','
sample
',0,NULL,0,0,NULL,0,NULL,0,0,0,0,0);
INSERT INTO "cards" VALUES(6,1,3,11,'double',1,'','What is twice {{ n }}?','','importrandomn=random.randint(2,9)','
sample
',0,NULL,0,1,739983,1,739984,1,0,0,1,1);
INSERT INTO "cards" VALUES(7,1,4,19,'paused',1,'','Is this card suspended?','yes','','
sample
',0,NULL,0,0,NULL,0,NULL,0,0,1,0,1);
INSERT INTO "cards" VALUES(8,2,NULL,1,'gone',0,'','Gone?','Gone','','',1,NULL,0,3,739983,4,739987,0,0,0,1,1);
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:sample.yaml','sample','9fa993334c1af26bb96b5bdd1bcf49c7ef0575e3064441aec37396d3e1488361');
INSERT INTO "decks" VALUES(2,'home:zz.yaml','zz',NULL);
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
INSERT INTO "log" VALUES(1,X'01A2D5EE4A45DFB250A0852E0A4A1AF5',1,'answer',1798885493317,0,739983,4,NULL,NULL,2,NULL,0,0,NULL,5,14,NULL);
INSERT INTO "log" VALUES(2,X'01A2D5EE4A487BB08F4584E2D1BA13F5',2,'answer',1798885493320,0,739983,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
INSERT INTO "log" VALUES(3,X'01A2D5EE4A5836430F8ABD8AD85947CE',4,'answer',1798885493336,0,739983,2,NULL,NULL,14,NULL,0,0,NULL,2,2,NULL);
INSERT INTO "log" VALUES(4,X'01A2D5EE4ACA3175BCAA6D7EADAAEE99',6,'answer',1798885493450,0,739983,1,'-1',142422,2,'-1',0,0,NULL,1,1,NULL);
INSERT INTO "log" VALUES(5,X'01A2D5EE4ADFA54B302148415B052026',7,'suspend',1798885493471,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "log" VALUES(6,X'01A2D5EE4AE22795F562F0082ADF066B',8,'answer',1798885493474,0,739983,3,NULL,NULL,1,NULL,0,0,NULL,3,4,NULL);
CREATE TABLE undone (id BLOB PRIMARY KEY) WITHOUT ROWID
    ;
INSERT INTO "undone" VALUES(X'01A2D5EE4A31AA50830EB1082B6D2C45');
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
INSERT INTO "sqlite_sequence" VALUES('cards',8);
COMMIT;
