"""The progress database. A released migration never changes: add another to the list.

Days are proleptic Gregorian ordinals, as `date.toordinal` gives them.
"""

APPLICATION_ID = 0x464C5452  # "FLTR"

MIGRATIONS = (
    f"""
    PRAGMA application_id = {APPLICATION_ID};

    CREATE TABLE decks (
        id INTEGER PRIMARY KEY,
        place TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        digest TEXT                  -- of the file that its cards reflect, NULL once that is gone
    );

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
    CREATE INDEX cards_by_deck ON cards (deck);
    CREATE INDEX cards_new ON cards (deck, position) WHERE box = 0 AND NOT suspended;
    CREATE INDEX cards_by_due ON cards (due, deck, wait_days, position, suspended)
        WHERE due IS NOT NULL;
    CREATE INDEX cards_orphaned ON cards (id) WHERE orphaned;
    CREATE INDEX cards_inferred ON cards (id) WHERE former IS NOT NULL;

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
    CREATE INDEX log_by_card ON log (card, utc_ms);
    CREATE INDEX log_by_day ON log (day, kind, card, from_box, grade);
    CREATE INDEX log_mistakes ON log (card, mistake) WHERE mistake IS NOT NULL;

    -- Entries taken back, remembered so that a merge does not bring them in again.
    CREATE TABLE undone (id BLOB PRIMARY KEY) WITHOUT ROWID
    """,
    """
    -- SQLite cannot change a CHECK, so the log is copied to admit the new kinds of entry.
    CREATE TABLE new_log (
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
    INSERT INTO new_log SELECT *, CASE WHEN from_box > 0 THEN (
        SELECT wait_days FROM log earlier
        WHERE earlier.card = log.card AND earlier.utc_ms < log.utc_ms
            AND earlier.day = log.day - log.elapsed_days AND earlier.box = log.from_box
        ORDER BY earlier.utc_ms DESC LIMIT 1
    ) END, NULL FROM log;
    DROP TABLE log;
    ALTER TABLE new_log RENAME TO log;
    CREATE INDEX log_by_card ON log (card, utc_ms);
    CREATE INDEX log_by_day ON log (day, kind, card, from_box, grade);
    CREATE INDEX log_mistakes ON log (card, mistake) WHERE mistake IS NOT NULL;

    CREATE TABLE plans (
        decks TEXT NOT NULL,         -- a JSON list of names, empty for the whole library
        tags TEXT NOT NULL,          -- a JSON list
        first_day INTEGER NOT NULL,
        exam_day INTEGER,            -- NULL once cleared, so that a merge does not bring it back
        minutes INTEGER,
        utc_ms INTEGER NOT NULL,     -- of the last change, which wins in a merge
        PRIMARY KEY (decks, tags)
    ) WITHOUT ROWID;

    -- Cards are now known by their source text, so each deck must be read again.
    UPDATE decks SET digest = 'version 1' WHERE digest IS NOT NULL;
    -- SQLite before 3.35 cannot drop a column, so `former` is put to a new use.
    DROP INDEX cards_inferred;
    UPDATE cards SET former = NULL WHERE former IS NOT NULL;
    ALTER TABLE cards RENAME COLUMN former TO expect;
    -- A cloze's blanks share one text, and have no question or answer of their own.
    CREATE TABLE clozes (id INTEGER PRIMARY KEY, text TEXT NOT NULL);
    ALTER TABLE cards ADD cloze INTEGER REFERENCES clozes;
    ALTER TABLE cards ADD has_code INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE cards ADD has_lesson INTEGER NOT NULL DEFAULT 0;
    -- The card that an orphan has probably become, or 0 once the user has said no.
    ALTER TABLE cards ADD suggested INTEGER;
    CREATE INDEX cards_suggested ON cards (suggested) WHERE suggested > 0;

    -- The key `needs` as written, a line each. Then its firmest hold, and its latest first pass.
    ALTER TABLE cards ADD needs TEXT NOT NULL DEFAULT '';
    ALTER TABLE cards ADD waiting INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE cards ADD ready_ms INTEGER;
    CREATE TABLE needs (
        card INTEGER NOT NULL REFERENCES cards,
        need INTEGER NOT NULL REFERENCES cards,
        hold INTEGER NOT NULL,       -- see `needs.Hold`
        passed_ms INTEGER,           -- when the need was first passed since it was last reset
        is_unmet INTEGER,            -- neither passed nor suspended
        PRIMARY KEY (card, need)
    ) WITHOUT ROWID;
    CREATE INDEX needs_by_need ON needs (need);
    CREATE INDEX cards_with_needs ON cards (id) WHERE needs != '';
    CREATE INDEX cards_ready ON cards (deck, ready_ms DESC, has_lesson, position)
        WHERE box = 0 AND ready_ms IS NOT NULL;
    DROP INDEX cards_new;
    CREATE INDEX cards_new ON cards (deck, waiting = 3, position, waiting)
        WHERE box = 0 AND NOT suspended
    """,
    """
    -- Entries for `history.mend_old_imports`, which needs the user's settings.
    CREATE TABLE old_imports (id BLOB PRIMARY KEY) WITHOUT ROWID;
    INSERT INTO old_imports SELECT id FROM log WHERE kind = 'place' AND box AND lapses > 1;

    -- The cards that are in a circle of needs, or wait for one. Reading the decks again finds them.
    CREATE TABLE circles (card INTEGER PRIMARY KEY REFERENCES cards);
    UPDATE decks SET digest = 'version 2'
        WHERE digest IS NOT NULL AND id IN (SELECT deck FROM cards WHERE needs != '')
    """,
)
