-- Made by pg_dump. Never regenerate it: every later release must still open it.


CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;

CREATE TABLE public.segue_document_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);

CREATE TABLE public.segue_passages (
    key bigint NOT NULL,
    collection text NOT NULL COLLATE pg_catalog."C",
    source bigint NOT NULL,
    passage text NOT NULL,
    terms text[] NOT NULL,
    spellings text[] NOT NULL
);

CREATE TABLE public.segue_postings (
    collection text NOT NULL COLLATE pg_catalog."C",
    term text NOT NULL COLLATE pg_catalog."C",
    passage bigint NOT NULL,
    weight real NOT NULL
);

CREATE TABLE public.segue_sources (
    key bigint NOT NULL,
    collection text NOT NULL COLLATE pg_catalog."C",
    tally text NOT NULL
);

CREATE TABLE public.segue_vectors_3ba4530c8dbae9f1 (
    passage bigint NOT NULL,
    embedding public.vector(64) NOT NULL
);

CREATE TABLE public.segue_words (
    collection text NOT NULL COLLATE pg_catalog."C",
    word text NOT NULL COLLATE pg_catalog."C",
    initial integer NOT NULL,
    passages bigint NOT NULL
);

COPY public.segue_document_migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	documents	2026-12-30 09:36:58.936868+00	t	\\x2146c5f5352e0223408fd6d0a0c39ca721cbfe824fda21924dc2f79875a80a0e80ce4981487a76d4f6db911f0a2b79b0	11552967
\.

COPY public.segue_passages (key, collection, source, passage, terms, spellings) FROM stdin;
2133476130511831291	trees	3382591804669137332	{"number":0,"id":"ash.md#1","document":"ash.md","title":"Ash","headings":[],"text":"The ash has winged seeds."}	{ash,ash,ash,wing,seed}	{ash,seeds,winged}
1400354379813001838	trees	4753577214378907227	{"number":0,"id":"elm.md#1","document":"elm.md","title":"Elm","headings":[],"text":"Beetles carry the elm's disease."}	{elm,elm,beetl,carri,elm,diseas}	{beetles,carry,disease,elm}
8945822606880994052	trees	4195557061796870855	{"number":0,"id":"oak.md#1","document":"oak.md","title":"Oak","headings":[],"text":"Acorns are the seeds of the oak."}	{oak,oak,acorn,seed,oak}	{acorns,oak,seeds}
\.

COPY public.segue_postings (collection, term, passage, weight) FROM stdin;
trees	ash	2133476130511831291	0.5657213
trees	seed	2133476130511831291	0.46665484
trees	wing	2133476130511831291	0.46665484
trees	elm	1400354379813001838	0.5638313
trees	beetl	1400354379813001838	0.4628158
trees	carri	1400354379813001838	0.4628158
trees	diseas	1400354379813001838	0.4628158
trees	oak	8945822606880994052	0.5657213
trees	seed	8945822606880994052	0.46665484
trees	acorn	8945822606880994052	0.46665484
\.

COPY public.segue_sources (key, collection, tally) FROM stdin;
3382591804669137332	trees	{"passages":1,"terms":5,"skipped":[]}
4753577214378907227	trees	{"passages":1,"terms":6,"skipped":[]}
4195557061796870855	trees	{"passages":1,"terms":5,"skipped":[]}
\.

COPY public.segue_vectors_3ba4530c8dbae9f1 (passage, embedding) FROM stdin;
2133476130511831291	[0.12828031,0.12828031,0.12828031,0.12828031,0.012217176,-0.10384596,-0.103845954,0.012217176,0.12828031,0.12828031,-0.103845954,0.12828031,0.12828031,0.012217176,0.012217176,0.012217176,0.012217176,0.12828031,0.012217176,-0.2199091,0.012217176,-0.103845954,0.12828031,0.12828031,-0.10384596,-0.103845954,-0.10384596,0.24434346,0.012217176,-0.10384596,0.24434346,-0.10384596,0.012217176,-0.103845954,-0.103845954,-0.2199091,-0.103845954,-0.103845954,-0.10384596,0.012217176,0.12828031,0.12828031,0.012217176,0.012217176,0.12828031,0.12828031,-0.2199091,0.12828031,-0.103845954,0.12828031,-0.2199091,0.12828031,-0.103845954,-0.103845954,-0.2199091,0.12828031,-0.2199091,0.012217176,-0.103845954,0.012217176,-0.103845954,0.24434346,-0.103845954,0.012217176]
1400354379813001838	[-0.13222352,-0.03559864,-0.22884841,-0.13222352,0.254276,0.061026245,0.061026245,0.061026245,0.15765113,0.061026245,0.061026245,-0.03559864,0.061026245,0.061026238,0.061026238,0.15765113,0.061026238,-0.13222352,0.061026238,-0.22884841,0.15765113,0.254276,0.061026245,-0.03559864,0.061026245,0.15765113,0.15765113,-0.03559864,-0.03559864,-0.13222352,-0.13222352,0.061026245,0.254276,0.061026238,0.061026238,0.15765113,-0.03559864,0.061026245,0.061026238,-0.03559864,-0.13222352,-0.13222352,0.254276,-0.03559864,0.061026238,-0.13222352,-0.22884841,0.15765113,-0.03559864,0.061026238,0.061026238,-0.03559864,0.15765113,-0.03559864,0.061026238,-0.03559864,-0.22884841,-0.03559864,-0.13222352,0.061026245,-0.22884841,0.061026245,-0.13222352,0.061026238]
8945822606880994052	[0.11734954,0.22352295,-0.09499725,-0.20117065,-0.09499725,-0.20117065,0.01117615,-0.09499725,-0.09499725,0.01117615,0.22352295,0.22352295,0.01117615,0.11734954,-0.09499725,0.11734954,-0.20117065,-0.09499725,0.22352295,-0.09499725,-0.20117065,0.11734954,0.01117615,0.01117615,-0.20117065,0.11734954,-0.09499725,0.22352295,0.01117615,0.01117615,0.11734954,0.11734954,0.11734954,0.22352295,0.11734954,-0.09499725,0.01117615,-0.09499725,0.11734954,-0.20117065,0.11734954,0.11734954,-0.09499725,0.01117615,-0.09499725,-0.09499725,0.11734954,0.01117615,0.01117615,0.01117615,0.11734954,0.01117615,-0.09499725,0.01117615,-0.20117065,0.22352295,-0.09499725,0.11734954,0.11734954,0.01117615,0.01117615,0.01117615,-0.09499725,0.01117615]
\.

COPY public.segue_words (collection, word, initial, passages) FROM stdin;
trees	seeds	115	2
trees	carry	99	1
trees	ash	97	1
trees	beetles	98	1
trees	elm	101	1
trees	oak	111	1
trees	winged	119	1
trees	disease	100	1
trees	acorns	97	1
\.

ALTER TABLE ONLY public.segue_document_migrations
    ADD CONSTRAINT segue_document_migrations_pkey PRIMARY KEY (version);

ALTER TABLE ONLY public.segue_passages
    ADD CONSTRAINT segue_passages_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.segue_postings
    ADD CONSTRAINT segue_postings_pkey PRIMARY KEY (collection, term, passage) INCLUDE (weight);

ALTER TABLE ONLY public.segue_sources
    ADD CONSTRAINT segue_sources_pkey PRIMARY KEY (key);

ALTER TABLE ONLY public.segue_vectors_3ba4530c8dbae9f1
    ADD CONSTRAINT segue_vectors_3ba4530c8dbae9f1_pkey PRIMARY KEY (passage);

ALTER TABLE ONLY public.segue_words
    ADD CONSTRAINT segue_words_pkey PRIMARY KEY (collection, word);

CREATE INDEX segue_passages_by_source ON public.segue_passages USING btree (collection, source);

CREATE INDEX segue_vectors_3ba4530c8dbae9f1_by_meaning ON public.segue_vectors_3ba4530c8dbae9f1 USING hnsw (embedding public.vector_ip_ops);

CREATE INDEX segue_words_by_shape ON public.segue_words USING btree (collection, initial, octet_length(word));

ALTER TABLE ONLY public.segue_vectors_3ba4530c8dbae9f1
    ADD CONSTRAINT segue_vectors_3ba4530c8dbae9f1_passage_fkey FOREIGN KEY (passage) REFERENCES public.segue_passages(key) ON DELETE CASCADE;
