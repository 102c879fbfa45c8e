PRAGMA application_id = 1179407442;
PRAGMA user_version = 2;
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
INSERT INTO "cards" VALUES(1,1,0,1,'c0',1,'','passed since','A','','',0,'',0,8,740040,30,740070,4,4,0,2,2,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(2,1,1,2,'c1',1,'','waiting','A','','',0,'',0,7,739941,100,740041,4,4,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(3,1,2,3,'c2',1,'','never missed','A','','',0,'',0,7,739941,100,740041,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
CREATE TABLE clozes (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:Words.yaml','Words','f89f184f13e6ebf95688b7e6582d19f7f302556f7ea6eefcfdf0df011aa6b0b3');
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
INSERT INTO "log" VALUES(1,X'01A1F9E692829A1E8C44408F5115EEB4',1,'place',1795194000002,-300,739940,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,7,100,4,NULL,NULL);
INSERT INTO "log" VALUES(2,X'01A1FF0CEE82CCF293E63794C4142674',2,'place',1795280400002,-300,739941,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,7,100,4,NULL,NULL);
INSERT INTO "log" VALUES(3,X'01A1FF0CEE82B8A8051AE3A86A3090C6',3,'place',1795280400002,-300,739941,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,7,100,0,NULL,NULL);
INSERT INTO "log" VALUES(4,X'01A1F9E6928029162FB607406F85E566',1,'answer',1795194000000,-300,739940,3,NULL,NULL,5000,NULL,0,0,NULL,7,100,NULL,NULL,NULL);
INSERT INTO "log" VALUES(5,X'01A1FF0CEE8093C6AD95624B65C6B22F',2,'answer',1795280400000,-300,739941,3,NULL,NULL,5000,NULL,0,0,NULL,7,100,NULL,NULL,NULL);
INSERT INTO "log" VALUES(6,X'01A1FF0CEE80809A33685800D1CFB382',3,'answer',1795280400000,-300,739941,3,NULL,NULL,5000,NULL,0,0,NULL,7,100,NULL,NULL,NULL);
INSERT INTO "log" VALUES(7,X'01A3FCE282801CA5F915B2F8A5D6F72D',1,'answer',1803834000000,-300,740040,3,NULL,NULL,4000,NULL,7,4,100,8,30,NULL,100,NULL);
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
INSERT INTO "sqlite_sequence" VALUES('cards',3);
COMMIT;
