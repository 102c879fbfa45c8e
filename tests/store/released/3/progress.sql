PRAGMA application_id = 1179407442;
PRAGMA user_version = 3;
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
INSERT INTO "cards" VALUES(1,1,0,4,'leaf',1,'','What is a leaf?','A node with no children.','','
sample
',0,'',0,2,739983,2,739985,0,0,0,1,1,NULL,0,1,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(2,1,1,8,'double',1,'','What is twice {{ n }}?','','n = 4','
sample
',0,'2 * n',0,3,739983,4,739987,0,0,0,1,1,NULL,1,0,NULL,'leaf',0,1798896701387);
INSERT INTO "cards" VALUES(3,1,2,13,'leaf-predicts-mean-median',0,'c1','','','','
sample
',0,'',0,2,739983,2,739985,0,0,0,1,1,7087408085665525690,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(4,1,2,13,'leaf-predicts-mean-median',0,'c2','','','','
sample
',0,'',0,0,NULL,0,NULL,0,0,0,0,0,7087408085665525690,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(5,1,3,14,'twice',1,'','Write `twice(n)`.','','','
sample
',0,'def twice(n):
    return 2 * n',0,1,739983,1,739984,1,0,0,1,1,NULL,1,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(6,1,4,23,'halves',1,'','Start from 8.','','Halve it.
Halve it again.','
sample
',0,'8 / 2
8 / 4',0,3,739983,4,739987,0,0,0,1,1,NULL,1,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(7,1,5,28,'dog',1,'','dog','perro','','
sample
',0,'',0,5,739983,14,739997,0,0,0,1,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(8,1,5,28,'dog',1,'reverse','perro','dog','','
sample
',0,'',0,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(9,1,NULL,29,'planet-largest',0,'','Which planet is the largest?','Jupiter','','
sample
',1,'',0,3,739983,4,739987,0,0,0,1,1,NULL,0,0,12,'',0,NULL);
INSERT INTO "cards" VALUES(10,1,7,30,'paused',1,'','Is this card suspended?','yes','','
sample
',0,'',0,0,NULL,0,NULL,0,0,1,0,1,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(11,1,8,31,'later',1,'','Is this card waiting?','yes','','
sample
',0,'',0,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'paused
twice',3,NULL);
INSERT INTO "cards" VALUES(12,1,6,29,'planet-biggest',0,'','Which planet is the biggest?','Jupiter','','
sample
',0,'',9,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(13,1,9,32,'circle',1,'','The unit circle?','x^2 + y^2 = 1','','
sample
',0,'',10,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(14,1,10,33,'integral',1,'','Integrate 2x.','x^2 + C','','
sample
',0,'',10,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(15,1,11,34,'factors',1,'','Factorise x^2 - 1.','(x - 1)(x + 1)','','
sample
',0,'',10,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(16,1,12,35,'big',1,'','groß','big, large','','
sample
',0,'',10,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(17,1,13,36,'order',1,'','Which is first?','elm','elm
oak','
sample
',0,'',10,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'',0,NULL);
INSERT INTO "cards" VALUES(18,1,14,37,'loop',1,'','Does this card wait for itself?','yes','','
sample
',0,'',10,0,NULL,0,NULL,0,0,0,0,0,NULL,0,0,NULL,'loop',3,NULL);
CREATE TABLE circles (card INTEGER PRIMARY KEY REFERENCES cards);
INSERT INTO "circles" VALUES(18);
CREATE TABLE clozes (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "clozes" VALUES(7087408085665525690,'A leaf predicts the {{c1::mean}} or the {{c2::median}}.');
CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );
INSERT INTO "decks" VALUES(1,'home:sample.yaml','sample','d2ca34d7d2cb0b2ab56866de04e7c8c99f7d8170b1c31f468f9342900aa70f7e');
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
INSERT INTO "log" VALUES(1,X'01A2D6994DA36FC47C776CCE2ACC45B2',10,'suspend',1798896700835,0,739983,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "log" VALUES(2,X'01A2D6994FCB36B00C60528E488B7874',1,'answer',1798896701387,0,739983,3,NULL,NULL,57,NULL,0,0,NULL,2,2,NULL,NULL,'lesson');
INSERT INTO "log" VALUES(3,X'01A2D699517F7B8711499C03E2C3D65F',2,'answer',1798896701823,0,739983,3,'8',NULL,21,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(4,X'01A2D69951A410E594BA0497ECE77C56',3,'answer',1798896701860,0,739983,2,NULL,NULL,27,NULL,0,0,NULL,2,2,NULL,NULL,NULL);
INSERT INTO "log" VALUES(5,X'01A2D69951EAD866A58EBE676C1C39E9',5,'answer',1798896701930,0,739983,1,'def twice(n):
    return n',NULL,53,NULL,0,0,NULL,1,1,NULL,NULL,NULL);
INSERT INTO "log" VALUES(6,X'01A2D69952D8972F4A4EF4F4DA7D4147',6,'answer',1798896702168,0,739983,3,'4
2',NULL,40,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(7,X'01A2D69952FEC1527897CE9580C1C457',7,'answer',1798896702206,0,739983,4,NULL,NULL,19,NULL,0,0,NULL,5,14,NULL,NULL,NULL);
INSERT INTO "log" VALUES(8,X'01A2D699531E9D0865528E54AE7719BE',9,'answer',1798896702238,0,739983,3,NULL,NULL,15,NULL,0,0,NULL,3,4,NULL,NULL,NULL);
INSERT INTO "log" VALUES(9,X'01A2D6995B5D0C5F40EC949BB124867E',1,'practice',1798896704349,0,739983,3,NULL,NULL,3,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "log" VALUES(10,X'01A2D69A3C903F3EC2FF973BC69A049F',5,'quiz',1798896762000,0,739983,3,'def twice(n):
    return n + n',NULL,93,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE needs (
        card INTEGER NOT NULL REFERENCES cards,
        need INTEGER NOT NULL REFERENCES cards,
        hold INTEGER NOT NULL,       -- see `needs.Hold`
        passed_ms INTEGER,           -- when the need was first passed since it was last reset
        is_unmet INTEGER,            -- neither passed nor suspended
        PRIMARY KEY (card, need)
    ) WITHOUT ROWID;
INSERT INTO "needs" VALUES(2,1,3,1798896701387,0);
INSERT INTO "needs" VALUES(11,5,3,NULL,1);
INSERT INTO "needs" VALUES(11,10,3,NULL,0);
INSERT INTO "needs" VALUES(18,18,3,NULL,1);
CREATE TABLE old_imports (id BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE plans (
        decks TEXT NOT NULL,         -- a JSON list of names, empty for the whole library
        tags TEXT NOT NULL,          -- a JSON list
        first_day INTEGER NOT NULL,
        exam_day INTEGER,            -- NULL once cleared, so that a merge does not bring it back
        minutes INTEGER,
        utc_ms INTEGER NOT NULL,     -- of the last change, which wins in a merge
        PRIMARY KEY (decks, tags)
    ) WITHOUT ROWID;
INSERT INTO "plans" VALUES('["sample"]','[]',739983,740013,10,1798896762948);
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
INSERT INTO "sqlite_sequence" VALUES('cards',18);
COMMIT;
