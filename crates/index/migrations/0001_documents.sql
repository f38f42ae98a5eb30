-- A key is a digest of the collection's name and of the content, so every replica makes the same ones.
CREATE TABLE segue_sources (
    key        BIGINT PRIMARY KEY,
    collection TEXT COLLATE "C" NOT NULL,
    -- JSON: what the file gave. It is null until all of its passages are stored.
    tally      TEXT NOT NULL
);

-- Their vectors are in a table for each collection and model, since a column of vectors has one width.
CREATE TABLE segue_passages (
    key        BIGINT PRIMARY KEY,
    collection TEXT COLLATE "C" NOT NULL,
    source     BIGINT NOT NULL,
    -- JSON. It is not JSONB, which refuses \u0000.
    passage    TEXT   NOT NULL,
    terms      TEXT[] NOT NULL,
    spellings  TEXT[] NOT NULL
);

CREATE INDEX segue_passages_by_source ON segue_passages (collection, source);

-- The inverted index. PostgreSQL's own text search knows neither Segue's terms nor how rare they are.
CREATE TABLE segue_postings (
    collection TEXT COLLATE "C" NOT NULL,
    term       TEXT COLLATE "C" NOT NULL,
    passage    BIGINT NOT NULL,
    weight     REAL   NOT NULL,
    PRIMARY KEY (collection, term, passage) INCLUDE (weight)
);

-- The words as they are spelt, and in how many passages.
CREATE TABLE segue_words (
    collection TEXT COLLATE "C" NOT NULL,
    word       TEXT COLLATE "C" NOT NULL,
    -- Its first byte.
    initial    INTEGER NOT NULL,
    passages   BIGINT  NOT NULL,
    PRIMARY KEY (collection, word)
);

CREATE INDEX segue_words_by_shape ON segue_words (collection, initial, octet_length(word));
