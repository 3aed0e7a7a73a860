BEGIN;
SELECT pg_advisory_xact_lock(hashtext('seasoned'), hashtext('migrate'));

SELECT set_config('search_path', extnamespace::regnamespace::text, true)
    FROM pg_extension WHERE extname = 'vector';

CREATE SCHEMA seasoned;

CREATE TABLE seasoned.migrations (
    name       text PRIMARY KEY,
    checksum   text NOT NULL,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- Migration 0001_lessons
-- Every key begins with tenant_id, so that Citus can shard by it. Times are microseconds since
-- 1970. A body is JSON, or ciphertext where the tenant has a key; shelves, terms and *_key
-- columns are hashes made with that key.

-- key_check tells a wrong encryption key from an empty store. index_version is that of the build
-- which first wrote for the tenant, or last reindexed it.
CREATE TABLE seasoned.tenants (
    tenant_id     text COLLATE "C" PRIMARY KEY,
    key_check     bigint NOT NULL,
    created_at    bigint NOT NULL,
    index_version bigint NOT NULL
);

-- A key is looked up before its tenant is known, so this table is global. The session is then named
-- for the key's hash, and the application sees that one row. The owner is not bound.
CREATE TABLE seasoned.api_keys (
    key_hash   text COLLATE "C" PRIMARY KEY,
    tenant     text COLLATE "C" NOT NULL,
    id         text NOT NULL,
    user_key   bigint,
    created_at bigint NOT NULL,
    revoked_at bigint,
    body       text NOT NULL,
    UNIQUE (tenant, id)
);
ALTER TABLE seasoned.api_keys ENABLE ROW LEVEL SECURITY;
CREATE POLICY shown_key ON seasoned.api_keys FOR SELECT
    USING (key_hash = current_setting('seasoned.tenant', true));

-- Global too: what servers sign delivery tokens with, and whether a key was ever made.
CREATE TABLE seasoned.server (
    name  text PRIMARY KEY,
    value text NOT NULL
);

-- A shelf is a scope. Only a validated lesson has terms, and postings for them.
CREATE TABLE seasoned.lessons (
    tenant_id  text COLLATE "C" NOT NULL,
    id         bigint NOT NULL,
    shelf      bigint NOT NULL,
    status     text NOT NULL,
    merge_key  bytea,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    terms      bytea,
    body       text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX lessons_by_merge_key ON seasoned.lessons (tenant_id, merge_key)
    WHERE merge_key IS NOT NULL;
CREATE INDEX lessons_by_status ON seasoned.lessons (tenant_id, shelf, status, created_at, id);
CREATE INDEX lessons_by_age ON seasoned.lessons (tenant_id, created_at, id);

-- Recall reads the index alone, which needs an up-to-date visibility map: vacuum early.
CREATE TABLE seasoned.postings (
    tenant_id text COLLATE "C" NOT NULL,
    term      bigint NOT NULL,
    entry_id  bigint NOT NULL,
    sketch    bigint NOT NULL,
    PRIMARY KEY (tenant_id, term, entry_id) INCLUDE (sketch)
) WITH (autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_vacuum_scale_factor = 0.02);

-- What each run contributed, so that a lesson can be rebuilt without an erased user's runs.
-- Stats are summed from the columns between ran_at and body. project is the project's own shelf,
-- day counts from 1970, and arm is the holdout in ten-thousandths: negative if the run was held
-- out, null if nothing matched it. passed is null with no verdict.
CREATE TABLE seasoned.runs (
    tenant_id    text COLLATE "C" NOT NULL,
    run_key      bytea NOT NULL,
    lesson_id    bigint NOT NULL,
    user_key     bigint,
    ran_at       bigint NOT NULL,
    project      bigint,
    shelf        bigint NOT NULL,
    day          bigint,
    arm          bigint,
    passed       bigint,
    failed_calls bigint NOT NULL,
    body         text NOT NULL,
    PRIMARY KEY (tenant_id, run_key)
);
CREATE INDEX runs_by_age ON seasoned.runs (tenant_id, project, ran_at, run_key);
-- The condition always holds. It keeps the planner from paging through a new project by this index.
CREATE INDEX runs_by_day ON seasoned.runs (tenant_id, project, day, arm, shelf, passed, failed_calls)
    WHERE day IS NOT NULL;
CREATE INDEX runs_by_lesson ON seasoned.runs (tenant_id, lesson_id);
CREATE INDEX runs_by_user ON seasoned.runs (tenant_id, user_key) WHERE user_key IS NOT NULL;

-- One row for each symptom that a run met. symptom and pinned are terms under which the index
-- would have its fix: the bare one, and the one with a value that the remedy repeats.
CREATE TABLE seasoned.faults (
    tenant_id    text COLLATE "C" NOT NULL,
    run_key      bytea NOT NULL,
    symptom      bigint NOT NULL,
    pinned       bigint,
    project      bigint NOT NULL,
    shelf        bigint NOT NULL,
    day          bigint NOT NULL,
    ran_at       bigint NOT NULL,
    failed_calls bigint NOT NULL,
    failed_run   bigint NOT NULL,
    duration_ms  bigint NOT NULL,
    PRIMARY KEY (tenant_id, run_key, symptom)
);
CREATE INDEX faults_by_symptom ON seasoned.faults
    (tenant_id, project, symptom, day, ran_at, shelf, failed_calls, failed_run, duration_ms);
CREATE INDEX faults_pinned ON seasoned.faults (tenant_id, symptom, pinned) WHERE pinned IS NOT NULL;

-- Near-duplicate functions and motifs. They are listed by spread, the widest first.
CREATE TABLE seasoned.code (
    tenant_id  text COLLATE "C" NOT NULL,
    id         bigint NOT NULL,
    shelf      bigint NOT NULL,
    folder_key bigint NOT NULL,
    user_key   bigint,
    is_motif   bigint NOT NULL,
    spread     bigint NOT NULL,
    terms      bytea NOT NULL,
    body       text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX code_by_folder ON seasoned.code (tenant_id, folder_key);
CREATE INDEX code_by_spread ON seasoned.code (tenant_id, shelf, is_motif, spread);
CREATE INDEX code_by_user ON seasoned.code (tenant_id, user_key) WHERE user_key IS NOT NULL;

CREATE TABLE seasoned.deliveries (
    tenant_id text COLLATE "C" NOT NULL,
    run_key   bytea NOT NULL,
    lesson_id bigint NOT NULL,
    feedback  text NOT NULL DEFAULT 'undecided',
    ran_at    bigint NOT NULL,
    PRIMARY KEY (tenant_id, run_key, lesson_id)
);
CREATE INDEX deliveries_by_lesson ON seasoned.deliveries (tenant_id, lesson_id, ran_at);

-- The contract's views. They run with their caller's rights, so row security binds them. An
-- encrypted tenant has no record that SQL can read.
CREATE VIEW seasoned.records_v1 WITH (security_invoker) AS
    SELECT tenant_id, id AS record_key, status, body::jsonb AS record
    FROM seasoned.lessons WHERE body LIKE '{%';
CREATE VIEW seasoned.deliveries_v1 WITH (security_invoker) AS
    SELECT tenant_id, run_key, lesson_id AS record_key, ran_at AS shown_at_micros
    FROM seasoned.deliveries;

-- Outlives the revoked lesson, so that an equal run cannot bring it back.
CREATE TABLE seasoned.revocations (
    tenant_id text COLLATE "C" NOT NULL,
    merge_key bytea NOT NULL,
    PRIMARY KEY (tenant_id, merge_key)
);

-- The project on shelf `reader` also recalls from shelf `source`.
CREATE TABLE seasoned.grants (
    tenant_id text COLLATE "C" NOT NULL,
    reader    bigint NOT NULL,
    source    bigint NOT NULL,
    body      text NOT NULL,
    PRIMARY KEY (tenant_id, reader, source)
);

-- One row a section of a note.
CREATE TABLE seasoned.notes (
    tenant_id     text COLLATE "C" NOT NULL,
    id            bigint NOT NULL,
    shelf         bigint NOT NULL,
    note_key      bigint NOT NULL,
    user_key      bigint,
    terms         bytea NOT NULL,
    passage_terms bytea NOT NULL,
    body          text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX notes_by_key ON seasoned.notes (tenant_id, note_key);
CREATE INDEX notes_by_user ON seasoned.notes (tenant_id, user_key) WHERE user_key IS NOT NULL;

-- What is known of users. A shelf is one user in one project.
CREATE TABLE seasoned.facts (
    tenant_id  text COLLATE "C" NOT NULL,
    id         bigint NOT NULL,
    shelf      bigint NOT NULL,
    user_key   bigint NOT NULL,
    class      text NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    terms      bytea NOT NULL,
    body       text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX facts_by_age ON seasoned.facts (tenant_id, shelf, created_at, id);
CREATE INDEX facts_by_class ON seasoned.facts (tenant_id, shelf, class, updated_at);
CREATE INDEX facts_by_user ON seasoned.facts (tenant_id, user_key);

-- The messages, events and notes that facts cite.
CREATE TABLE seasoned.episodes (
    tenant_id   text COLLATE "C" NOT NULL,
    id          bigint NOT NULL,
    shelf       bigint NOT NULL,
    user_key    bigint NOT NULL,
    class       text NOT NULL,
    happened_at bigint NOT NULL,
    body        text NOT NULL,
    PRIMARY KEY (tenant_id, id)
);
CREATE INDEX episodes_by_age ON seasoned.episodes (tenant_id, shelf, happened_at, id);
CREATE INDEX episodes_by_class ON seasoned.episodes (tenant_id, shelf, class, happened_at);
CREATE INDEX episodes_by_user ON seasoned.episodes (tenant_id, user_key);

-- Unit vectors, one a lesson or passage. A plain array, so that the table needs no pgvector.
CREATE TABLE seasoned.vectors (
    tenant_id text COLLATE "C" NOT NULL,
    entry_id  bigint NOT NULL,
    model     text COLLATE "C" NOT NULL,
    part      bigint NOT NULL,
    shelf     bigint NOT NULL,
    width     bigint NOT NULL,
    embedding real[] NOT NULL,
    PRIMARY KEY (tenant_id, entry_id, model, part)
);
CREATE INDEX vectors_by_shelf ON seasoned.vectors (tenant_id, model, shelf);

-- The audit log. facts holds no one's words; actor, note and fact_user do, and can be blanked.
CREATE TABLE seasoned.events (
    tenant_id text COLLATE "C" NOT NULL,
    seq       bigserial,
    lesson_id bigint,
    facts     text NOT NULL,
    user_key  bigint,
    actor     text,
    note      text,
    -- Set for a change to a fact. There user_key is the fact's user, who need not be the actor.
    project_key bigint,
    fact_id     bigint,
    fact_user   text,
    actor_key   bigint,
    PRIMARY KEY (tenant_id, seq)
);
CREATE INDEX events_by_lesson ON seasoned.events (tenant_id, lesson_id, seq);
CREATE INDEX events_by_fact ON seasoned.events (tenant_id, fact_id) WHERE fact_id IS NOT NULL;
CREATE INDEX events_of_facts ON seasoned.events (tenant_id, user_key, project_key, seq)
    WHERE project_key IS NOT NULL;
CREATE POLICY only_blanked ON seasoned.events AS RESTRICTIVE FOR UPDATE
    USING (true) WITH CHECK (note IS NULL);

DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY[
        'faults', 'code',
        'tenants', 'lessons', 'postings', 'runs', 'deliveries', 'revocations', 'grants',
        'notes', 'facts', 'episodes', 'vectors', 'events'
    ] LOOP
        EXECUTE format('ALTER TABLE seasoned.%I ENABLE ROW LEVEL SECURITY', name);
        EXECUTE format('ALTER TABLE seasoned.%I FORCE ROW LEVEL SECURITY', name);
        EXECUTE format($policy$CREATE POLICY own_tenant ON seasoned.%I
            USING (tenant_id = current_setting('seasoned.tenant', true))$policy$, name);
        -- For backups, pruning and migrations: the owner alone, and only when it asks.
        EXECUTE format($policy$CREATE POLICY maintenance ON seasoned.%I TO %I
            USING (current_setting('seasoned.maintenance', true) = 'on')$policy$, name, current_user);
        -- Statistics say that a tenant newer than they are has one row, and the planner then
        -- takes any index that begins with tenant_id and scans the whole tenant.
        EXECUTE format('ALTER TABLE seasoned.%I ALTER tenant_id SET STATISTICS 0', name);
    END LOOP;
END
$$;

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0001_lessons', '900d3322e2f70414948cf9b8b5345654');

-- Migration 0002_hnsw
-- Applied only where pgvector is installed. Vectors of other widths are scanned exactly.

-- On Citus 14, IF NOT EXISTS still fails for a role that does not own the extension.
DO $$ BEGIN
    IF NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'vector') THEN
        CREATE EXTENSION vector;
    END IF;
END $$;

CREATE INDEX vectors_384 ON seasoned.vectors
    USING hnsw ((embedding::vector(384)) vector_ip_ops) WHERE width = 384;
CREATE INDEX vectors_512 ON seasoned.vectors
    USING hnsw ((embedding::vector(512)) vector_ip_ops) WHERE width = 512;
CREATE INDEX vectors_768 ON seasoned.vectors
    USING hnsw ((embedding::vector(768)) vector_ip_ops) WHERE width = 768;
CREATE INDEX vectors_1024 ON seasoned.vectors
    USING hnsw ((embedding::vector(1024)) vector_ip_ops) WHERE width = 1024;
CREATE INDEX vectors_1536 ON seasoned.vectors
    USING hnsw ((embedding::vector(1536)) vector_ip_ops) WHERE width = 1536;

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0002_hnsw', '56edf5ac576d3a02a80177b5ffb54f7e');

-- Migration 0003_playbook
-- One row a pool: the votes of one scope's runs on one symptom or recipe. advice is what they add
-- up to, and is all that recall reads. weight orders pools for a briefing: it is 0 if no entry of
-- the pool is active, and null if it has none. Each scope also has a row with no body, whose advice
-- holds what is true of its whole playbook, and which outweighs the rest.
CREATE TABLE seasoned.playbook (
    tenant_id text COLLATE "C" NOT NULL,
    id        bigint NOT NULL,
    shelf     bigint NOT NULL,
    weight    bigint,
    advice    text NOT NULL,
    body      text,
    PRIMARY KEY (tenant_id, id)
) WITH (autovacuum_vacuum_scale_factor = 0.02);
CREATE INDEX playbook_by_weight ON seasoned.playbook (tenant_id, shelf, weight, id) WHERE weight IS NOT NULL;

ALTER TABLE seasoned.playbook ENABLE ROW LEVEL SECURITY;
ALTER TABLE seasoned.playbook FORCE ROW LEVEL SECURITY;
CREATE POLICY own_tenant ON seasoned.playbook
    USING (tenant_id = current_setting('seasoned.tenant', true));
CREATE POLICY maintenance ON seasoned.playbook TO CURRENT_USER
    USING (current_setting('seasoned.maintenance', true) = 'on');
ALTER TABLE seasoned.playbook ALTER tenant_id SET STATISTICS 0;

-- The runs of the lessons from this id on are not in the playbook yet. Null once all are. Pooling
-- them needs the tenant's key, so it cannot be done here.
ALTER TABLE seasoned.tenants ADD COLUMN unpooled_from bigint DEFAULT -9223372036854775808;

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0003_playbook', 'eac036da646f8668325e0a8ded95edfa');

-- Migration 0004_halfvec
-- Applied only where pgvector is 0.7 or later. It indexes a vector of more than 2,000 dimensions
-- only at half precision, and none of more than 4,000.
CREATE INDEX vectors_2048 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(2048)) halfvec_ip_ops) WHERE width = 2048;
CREATE INDEX vectors_2560 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(2560)) halfvec_ip_ops) WHERE width = 2560;
CREATE INDEX vectors_3072 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(3072)) halfvec_ip_ops) WHERE width = 3072;
CREATE INDEX vectors_3584 ON seasoned.vectors
    USING hnsw ((embedding::halfvec(3584)) halfvec_ip_ops) WHERE width = 3584;

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0004_halfvec', '33c47043f9c05f2f3e8fce4f7a896316');

-- Migration 0005_upkeep
-- sanitizer_version is that of the rules which all of the tenant's text has been through. While it
-- is behind the build's, upkeep says how far the work of catching up has come. That needs the
-- tenant's key, so it cannot be done here. It also pools runs, so unpooled_from is not read.
ALTER TABLE seasoned.tenants
    ADD COLUMN sanitizer_version bigint NOT NULL DEFAULT 0,
    ADD COLUMN upkeep text NOT NULL DEFAULT '';

-- The part of erasing a user that the application's role may not do by itself. With the right to
-- update these columns, it could also put another's name to an event.
CREATE FUNCTION seasoned.forget_user(whose text, person bigint, places bigint[]) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF whose IS DISTINCT FROM current_setting('seasoned.tenant', true) THEN
        RAISE insufficient_privilege USING MESSAGE = 'the session is for another tenant';
    END IF;
    DELETE FROM seasoned.api_keys WHERE tenant = whose AND user_key = person;
    UPDATE seasoned.events SET actor = NULL, actor_key = NULL, note = NULL,
        user_key = nullif(user_key, person),
        fact_user = CASE WHEN user_key <> person THEN fact_user END
    WHERE tenant_id = whose AND seq = ANY(places) AND (user_key = person OR actor_key = person);
END
$$;
REVOKE ALL ON FUNCTION seasoned.forget_user FROM PUBLIC;

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0005_upkeep', '96cdba5cb7727c15d66aab5b8c57812d');

COMMIT;

SET seasoned.maintenance = 'on';
INSERT INTO seasoned.api_keys VALUES ('f271a8041de9d78441ee23d0aeb1846a', 'acme', 'f271a8041de9', NULL, 1798701084365198, NULL, '{"id":"f271a8041de9","name":"ci","tenant":"acme","rights":["recall"],"project":null,"user":null,"created_at":"2026-12-31T07:11:24.365198065Z","revoked_at":null}');
INSERT INTO seasoned.code VALUES ('acme', 2287882698729317345, 269107170895981873, 4643058600972501218, NULL, 1, 1, '\x000000000000000000382918a17d2f8557015b45b1d9343a1a0b01', '{"kind":"motif","name":"retry loop","similarity":null,"folder":"/srv/billing","occurrences":1,"files":1,"evidence":[{"file":"src/upload.py","line":3,"function":"upload"}]}');
INSERT INTO seasoned.code VALUES ('globex', 9082536357659189061, 4555500588117837384, -3136228604177813876, NULL, 1, 1, '\xd4c4706f92cd8e98010000000000000000005c45efab30f1a34b01', 'x1:ovfogZNKrNMtYj+46GhHxuNEy5xSpIXGVhfmNniJ7FkdgMhatghn4IP+2+P/Q4wgYfF/AlN+1nUpsVVSKBGjxZByrTyi+TVRu3L/9+A5V1W38jdC08KrXyumjD8I2DXRwXhHGOoG057Jaa1+plluiYCWVE7OrcG8yg9XFkAIaX5pG2mIjTD6M81rv4/YxUnHHcyUXiYsi0/mim5ZJ1vlHXnaIRUC6bcpbSHEmcowWxhbFOJ9izXK1LAZaEr9stEE4JkUcKa+ZB+tU3qpFq7ks6N5kQ');
INSERT INTO seasoned.deliveries VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, 'supported', 1798701080664065);
INSERT INTO seasoned.deliveries VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, 'supported', 1798701082625530);
INSERT INTO seasoned.episodes VALUES ('acme', -2001350668824283853, -8869388725014388795, 744671980849864616, 'stating', 1798701081864958, '{"version":1,"id":"1f61bc6459d0a842","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T07:11:21.864958334+00:00","kind":"message","text":"My home airport is SFO.","facts":["d9b0199220be15e2"],"pending":false,"statements":[{"span":{"start":0,"end":22},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"My home airport is SFO","tags":["airport","home"]},"intent":"state"}]}');
INSERT INTO seasoned.episodes VALUES ('acme', 6518377162216980, -8869388725014388795, 744671980849864616, 'stating', 1798701082071473, '{"version":1,"id":"d781f563ef839b90","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T07:11:22.071473598+00:00","kind":"message","text":"My home airport is now SJC.","facts":["d9b0199220be15e2","fb64e3c9a4be5397"],"pending":false,"statements":[{"span":{"start":0,"end":26},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"My home airport is now SJC","tags":["airport","home"]},"intent":"change"}]}');
INSERT INTO seasoned.episodes VALUES ('globex', 4609663210796217235, -3840085505143859159, -6656789979146575194, 'stating', 1798701083835797, 'x1:2NvCac0a3PobeO4Ya0luVjSXGO8C4pWCSQXNQ7+6Kv0kWHigMYWbLKn0OVUrP+8JLQEWZfs129ymLvS96uKL9ZN6z7eSEAmLP9bpkJ/uOsd5ap9LAXR/NO7BNo2myVs3JcsXABeGDL2Y8Fww0mmEp13otzG5Ag2xusKZNT2jWSUkJKjM/ggRqIkxLS5PoRp9wHuAH3VFj15aHYltIKuMxneKJx524n4a+5NljK6bVYK/7jQWzYWb0QWOEzZPWTrtBuXbPDZfSOPvAVWqpKjmvODrTwWPN92qV7QGSeqQBFmCGt7xK7FnIh0Z90Tqx5czU/U0NuneCRViLDwmOt8NtiHPUmbI+MiMnLAH01qYVpfxZJvDDooZ+gm0Fr7Q9uGjzA9OM2q4T65sJaKYYLbFiOeBtEdxuBp9PDjhx1nOvkSX3YB/GNt3aDp/1wjFC72Omnu9tGuS4WLNcl5rEgH4aMyyPEXRJBEV0vfyCWm1+FswRRwwtYcUj23pOy5fwv1ZQ/o1Pr+mVfEsp1/pKFZjIvpQMecnVpEhVxZlm3NJAiGIQNdq/XspizKknpIB458yIIJNCkPMVkfAQTgQXuW+kLaifjqSyU/WiuisL+Bq5Jo87/qXdk25l8UeXI8SxtHpCL1+GwjZ8RVSRRmK7bfrrTQ7XzYAz5FqKqtZYgCIyGLr0GSUQJLYh9k3pTITocsXE7/YhTPqhA');
INSERT INTO seasoned.episodes VALUES ('globex', 67974983349320525, -3840085505143859159, -6656789979146575194, 'stating', 1798701083980341, 'x1:2lfnAZ5u8hf+4CxaGzDzsqxeR5/7jrDnQj6LGSbWT6jWU9WP5UhzC0H1gstzHy5q+DkTKkpZrq2nN9Azni7hpvyz1ju49573aIOHOB1yOdxVGfrUK8EwwCfcgkxZ5QkcAAbE5SiRiXh/Lvz/UCczsKfHefw7OaI/HqWr5Yhn1QYxAYd68RfR5gXTKa3gVkvsq6NjQglEt3yLCrGXrstPDaWdm/8v3x5pRpiZBFk6Z5rqtyuvJqEuhvu6LiO3bv6P1mHzgZA4s97pbDa5XDHf+O8JyDjOMqWSbe5gESZ9nRm9wLju1QHFdAm5Yx1v6udJGttdzx9NbI2EGW8mBqPYisjgcFPkxLSY4V169DjsmwrGhuLGrYNBKevoiMC0qXsx9i8syIFUPPrgJOmkOIq08W4aWDkE1jYnNsc90ZPMVWKSOhpxXvd6KZsHyZJuuzPNcKPQ7m/MFPGoRRolge/lszNrYgF4lu0aU58Y7Mn4Ae4kX6a+Tqbmbi5Daz6TwKzVQxZUJdibJupgBVTrwYi7UAVJHdloJQYdIS6tx7J925Q3+AWFlO0szWItn2SDbmKcHf+cJVkwWH2sgygcyfwBUH6Ooqoat/W1SfqyQs227weIqee/Gxois1uyjaILBVVDUyCf4XGu0iTvLhNluRN1JVSJzMWVbHf0x42z6gKyJKwB5F/xmKAWZfaToFhDuA9pLxiaM78aW8MsgJVvSJoTBFovljfAxr+B8ko9ET7Q12Mfyug');
INSERT INTO seasoned.events VALUES ('acme', 1, -550412751851879992, '{"at":"2026-12-31T07:11:20.273373274Z","change":"created","lesson":["f85c8a84b60601c8","validated",0.6666666666666666]}', NULL, '"run:f85c8a84"', '"first"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 2, -550412751851879992, '{"at":"2026-12-31T07:11:20.669881143Z","change":"supported","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 3, -550412751851879992, '{"at":"2026-12-31T07:11:20.669881143Z","change":"merged","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 4, -8128692555004048905, '{"at":"2026-12-31T07:11:20.81041609Z","change":"created","lesson":["8f3115305a9f09f7","quarantined",0.5]}', NULL, '"run:8f311530"', '"waits"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 5, -1511271607394187691, '{"at":"2026-12-31T07:11:20.892449785Z","change":"created","lesson":["eb06e27aea22c655","validated",0.6666666666666666]}', NULL, '"run:eb06e27a"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 6, -1511271607394187691, '{"at":"2026-12-31T07:11:21.113014727Z","change":"revoked","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 7, -1511271607394187691, '{"at":"2026-12-31T07:11:21.263121547Z","change":"deleted","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 8, NULL, '{"at":"2026-12-31T07:11:21.361824787Z","change":"playbook","lesson":null}', -6289976439687248374, '"ops"', '"added 86c14f4da16d3dd8"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 9, NULL, '{"at":"2026-12-31T07:11:21.393229545Z","change":"granted","lesson":null}', -6289976439687248374, '"ops"', '"billing → shop"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 10, NULL, '{"at":"2026-12-31T07:11:21.882793997Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 11, NULL, '{"at":"2026-12-31T07:11:22.072229266Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added fb64e3c9a4be5397"', -4266057800184002160, 4430961963752434716, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 12, NULL, '{"at":"2026-12-31T07:11:22.072229266Z","change":"fact","lesson":null,"fact":"superseded"}', 744671980849864616, '"u-1"', '"superseded d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('globex', 13, -5539819110651363805, '{"at":"2026-12-31T07:11:22.26219483Z","change":"created","lesson":["b31e9bdebdb47e23","validated",0.6666666666666666]}', NULL, 'x1:7JtDRmBgQijYFTLU/b6yKWs224qhpnQA+JuOE3RRuQqNh7G9cbOYviCArCpj/+YJKPJn8RxN', 'x1:QEN6xiVPF2EtcuxYV86BlvreAYRSIZVsaR7iulUyIQ2mY7XRTifyyN7OkPeie3w', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 14, -5539819110651363805, '{"at":"2026-12-31T07:11:22.63824158Z","change":"supported","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:eu+0RBQG33pkRWN3pbnaSdnLx1KYGZwCy4mvvrI31GV38xzAWKKC3nzs0lpwcIdgn9FZvUy/', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 15, -5539819110651363805, '{"at":"2026-12-31T07:11:22.63824158Z","change":"merged","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:Cl1ywUCTi7j76V7QUWR4qeriKc2sp5KWpsxltIKxiQUjHT0CBLORlQUC/174X0GrsJWpBrXw', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 16, -3258132683767295421, '{"at":"2026-12-31T07:11:22.792101654Z","change":"created","lesson":["d2c8c99620f5d243","quarantined",0.5]}', NULL, 'x1:QPxEqSiJvWtUJN/f0S8xaP5NNCjMJNAhNbswPFilGB/k+aSIx2NMl/J18/mGhgaHvmEVUCdI', 'x1:DqNk946Phh6kJFOwdzmvKFiQnP86z/1DKFDbxu5tAW7J8ssh2GTY1AtJ61DuO0k', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 17, 8953502388380895714, '{"at":"2026-12-31T07:11:22.883752428Z","change":"created","lesson":["7c413afc0b0e09e2","validated",0.6666666666666666]}', NULL, 'x1:3DSyYNH56+6+j0rb5EK4l5pigxa73x2yVlLjeZFN4n9NVu+a5tERYZTmAw5oSE+5lIR4IRHf', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 18, 8953502388380895714, '{"at":"2026-12-31T07:11:23.167529371Z","change":"revoked","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:ALlUtFGpoOt+MClUFPn2ZEG5ISKIeEKVVXWZC9hM+RhYKZMAj10nDKp8fOrA', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 19, 8953502388380895714, '{"at":"2026-12-31T07:11:23.426209465Z","change":"deleted","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:hLMPxzaZcLTv8Mgdd34PATeI/y9wD6SpZHFMf7ABOD0jEKz25Xm5DLud6cn1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 20, NULL, '{"at":"2026-12-31T07:11:23.56191085Z","change":"playbook","lesson":null}', -4697253186965822249, 'x1:+lAH52AUsxA6aUQqlnAvFbDHYq5tNfpOQ3oV4ZJLSu01QibVX+JIcqtHugnR', 'x1:V6xYgQ3x7/rTNAooopT3z08vjnpZObjlD60xRSLxdoP95b0noQ9gbOldAGXIo84O/K08InU42EC3WWYklEe4eA', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 21, NULL, '{"at":"2026-12-31T07:11:23.652187976Z","change":"granted","lesson":null}', -4697253186965822249, 'x1:D/1AtYfbExO5Nq7MVrMUn+Z+0+0bXN6CWbT6ShaJRIEyNhqKyj6ZGi+4CPvE', 'x1:cWCd/CMJ8yBxCFT9zUMG14IHQg/xSE0rKezlSgz+Aqu90EHwhtjw24zX/mAztQRGPvZXKB5wpBxuTA', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 22, NULL, '{"at":"2026-12-31T07:11:23.836619956Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:P1XMw3C7Zb0weh09xTROwtI3dZglJ0N82HtN5nLJrFv9ZdpU+16XZ2qZDhQv', 'x1:SwtkTYS8LgLg/S+pqkFaxcW3hQr7FPdQnJwsWtAmv2dDHWcriFu5MEsCOJWi/PHhtwXdKVCZwNdQaty33uHCuQ', -3946521905045216068, 2718243588363055275, 'x1:yEQFNqGVWc5Sm4SSmLXpANOV9Wjg9nfodnKbsYfgb8Ufp4A/HI7HpMlDbZmV', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 23, NULL, '{"at":"2026-12-31T07:11:23.98123Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:tMKdoluRc1DAvhnwaKenR0af8bEOQ1DJ/yvSec+04/dD9BmbUIgt3F6uD2I1', 'x1:yex0bfPw9ok2xfjh8DE6DGmN2D79wu6x4vxabrzyX4X997pVzMKPt9QIXDAnojqr/7lUEYgZ0MyUG3HjoyP/Mg', -3946521905045216068, 9130665711283819577, 'x1:7VUxvu/jwiw8HWKzf0nSd2l9Xw/9vO9FGzu133ou8eRoyQEwxhEwi1AuZK39', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 24, NULL, '{"at":"2026-12-31T07:11:23.98123Z","change":"fact","lesson":null,"fact":"superseded"}', -6656789979146575194, 'x1:3q3ZrYOUJtE2xVS+DxjpkpsyJG/YatDJSjeJQ7rrVsicTpUs4QS8MZ6ARE2b', 'x1:MOy43MjGY7YeLjQsp+mnnIWH62SlDlty6f61V0K8KQogFzY5hsD4cJqFUs06DTDTjNObtf47nwpfG8INcfdXSQ43c+qz', -3946521905045216068, 2718243588363055275, 'x1:bgcaVAP3T1NCVEv/KA+Y+go1NlVp4mBtZ/81bWSZVxhLiqUhI9EUmj8zu0Bh', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('acme', 25, NULL, '{"at":"2026-12-31T07:11:24.365198065Z","change":"key_created","lesson":null}', -6289976439687248374, '"ops"', '"f271a8041de9"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.facts VALUES ('acme', 8602049066987332269, -8869388725014388795, 744671980849864616, 'inactive', 1798701081864958, 1798701082071473, '\x832d2b12d72432350090aab4d06cae2bcf009e29ee91df1a82f700cef31a0066b93f0f00e54770fb3f54763800000000000000000000040f6dbcd181134f0026bf4144b3f18f1b00325a94d8fb472be600646a25ef7a98c6d000', '{"version":1,"id":"d9b0199220be15e2","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"My home airport is SFO","tags":["airport","home"],"status":"superseded","evidence":[{"episode":"1f61bc6459d0a842","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T07:11:21.864958334Z","quote":"My home airport is SFO","span":{"start":0,"end":22}}],"endings":[{"at":"2026-12-31T07:11:22.071473598Z","status":"superseded","by":"fb64e3c9a4be5397","episode":"d781f563ef839b90"}],"replaced_by":"fb64e3c9a4be5397","rivals":[],"verified":false,"confirmed":false,"created_at":"2026-12-31T07:11:21.864958334Z","updated_at":"2026-12-31T07:11:22.071473598Z"}');
INSERT INTO seasoned.facts VALUES ('acme', 4430961963752434716, -8869388725014388795, 744671980849864616, 'active', 1798701082071473, 1798701082071473, '\x8cfc7dd388d8e892009e29ee91df1a82f700af88422bd019243300c57f1d67738b13c500e85ec07075845e900200000000000000000009ba5df28f346719001dcdbb3e6e8b5e5f003a8cce71978b0c3a00400151ebd34d632d0053dd58b9cefba1050261a937166db31675006ece50e9b172cabd01', '{"version":1,"id":"fb64e3c9a4be5397","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"My home airport is now SJC","tags":["airport","home"],"status":"active","evidence":[{"episode":"d781f563ef839b90","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T07:11:22.071473598Z","quote":"My home airport is now SJC","span":{"start":0,"end":26}}],"rivals":[],"verified":true,"confirmed":true,"created_at":"2026-12-31T07:11:22.071473598Z","updated_at":"2026-12-31T07:11:22.071473598Z"}');
INSERT INTO seasoned.facts VALUES ('globex', 2718243588363055275, -3840085505143859159, -6656789979146575194, 'inactive', 1798701083835797, 1798701083980341, '\x80145e90c80e5d2b0085c91e780079961f00c92a624fe150e5fe00e421c33e6f3501e100eac34d77c4ccbe3a000000000000000000000747753351b311ff004d9bd2a2f49b0ce70069ec4a06edba8fe2007a1e58c405e74f9500', 'x1:g/Ru/WPDL1mJV/e8MgOarCgqc+pM2oGY75a/uCbgDI1R8pBhkvohapjAXM4SpyGV7ZYHR1t2HLhM2XV9VLvms8yLydk16S0ZLdsuLflAsPEFwDs74UbZYhCIsKelUxDg8mjK3LmpjZTSFC4DxKvFIEIbRyqP7yS5v0ZQP1jJxa71wsBZubcPrbJkynNw3U4l3TAMwmsNzeKwNo8pmUpRc7URWXt+n5G5bSGELRAGMhT2zZ6+rLPxjNO990Mp0c09x9RxPt+hTgIfJPs4K5GnSEgjRz7MBFkpanBYKJ/y/uj7VEKpfdLvjVX38wgbTHigYgNqVWprenfhUG9nvtwfRzvtGUqvoSMZ73nxDIC0QGs4QPzD+52TEMUjFmIOisV6h9iJGa6+2r5VvH+6jENUvH0ejekq3QNg5BVbd9xJAsLmifIH5HdivEtoV0jbQxkBLQUgXmvAeK+sbc23rSYzR4gFzoMGAuCRcktCo1HXr4oHF7Pa06uoPU58RZEJTdGXuAgSutdWItvQPk/shypv8i+axLcryPut+RBkDYlFfT12mHBFAib5og0z5HpcyPmBKIgyKhlJRFZdFZjpa8oQTza58piZhQnD8FQnYGzCDVfEQ2WqQTHFS0DoF5Mu5yyXwayRBeZv3UB6/uYzvcbFVkM55TZbdMslXzVMHnTnFb5H12fnkLuunx3GAqosbBE/g9hX21MefiF3qsmDIov0JMOzysY2SFz/P1YPsmstbJ0tAW/SQykRQtX3+9gSEGInfPLahAgzZtwnKjSrz4P3fnz1+8BpSpyAc4Go/yNANN38Bb5dQ3P0m8hs/q/Z7xap2lvX7XkFYp4OZOD/9rSnnSVGO/ah7QqLNbBSURYFPi/83E4mebdHoBkuxpJZq7Sp3QKadVlqTg8r/ftTmQRjXZGhjYKmCCRVfFa3rawHc5+vHugQ9nhS0Q14Qw0vqyaDIGRqv6JmogeZgdLlhEbgwez6Xk7KZxIcIHbm1uZFadzVMn2l7dqzRkyJfKHDXCHTpY5Xzs1GaMUJB0HlQiVeRe371YWSmo1HKom4tc9k4AH3hAMX54A');
INSERT INTO seasoned.facts VALUES ('globex', 9130665711283819577, -3840085505143859159, -6656789979146575194, 'active', 1798701083980341, 1798701083980341, '\x85c91e780079961f00aec08f3d6b25787000bb2b997bb035ca3a00d99bb534cf9aa39d000000000000000000000d35c274c82b009c0013ba48bdd8c0cd0f001c0ad18f2fba5520022ba08e60d0df88a0013782515e953d18460049e55511718979d50257399946a2392fbe006c00de14f994d78100', 'x1:p9jmqzlrKuvn5BCSZ7M1UifupytH13+LpXx4v45TsV1nsISBkLiNiDWMygsZEiV8PaxuR0WN91LLz60le7ijWbdprtASGd7NgR8Ec0qHvfVs5QC6EPghfKfRYxbk4kUl8K+06oxPYBVa45ClnQkRG46fkCpLNrXPrPWurcEBF9+dWx3w8n4uSiWtDxHtoHn2bGSgQeypSq8jcK26497JUdXB8JNQQmpxDF9anjiKO1OjzHAmao/BZD+73ynO3c6JIHG0LX96MEyTg3BwcmXacFCnYRzVhljCYC/mrjnpfSDQ9dkquakLqOjADwBYAEKJxxfmR1XFLESeBJGyV4dojGrc71s1sCD9136nNWDrX5eNMTSPqQ1dbSHH/q8gwGehzzJNp49sPjjdmjDQDqQZMIOdDuaX5nZkYna5VEgOCrRgXxlBEbyf2aH/hzZS+0aOLm0m5vLdsD0xVqyA6hpFKU9id+zO12lOqMUoYVMduFo7dXyYGmH5zESK8Q3AU1NgTQ4FHk41VIuilYPjfrh6Uwb/M1vWjbDGQxxlyGBNqm1gK+obhp+3pNPdOXAZSvoyRjikUGW9ChsYsbF2fbTd7wQ3dkNm8zhZ9OjVepdDBA3FO11DfCVw9ka9eI827gd3GbXRknCnNw0fiUxHy5du3yuambXoCE3tVRh960CsqYLgVN3IW5Qa/cAOx8Xon/ecvtELnsdnMk470hqk2r8q2Mj8KWdyf9p5Xd5b1EkmnAMwdtDxbL0xcHGr35GwIoEdZdsCull52UxXKuIxjVLCupFZZxbNhrF4DRO+DBZpMPp4xGtT5J+0F6poK6nkOWultGXU9QGdRdgbkVYR0vqKMgJuXUHXVluy');
INSERT INTO seasoned.faults VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', 6105214600020729735, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798701080170487, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', 18249962561977583, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798701080781605, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -6445975867247017714, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798701082231362, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3767584221241520834, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798701082779612, 1, 0, 0);
INSERT INTO seasoned.grants VALUES ('acme', 2252293008062331600, -4266057800184002160, '{"from":"billing","to":"shop"}');
INSERT INTO seasoned.grants VALUES ('globex', -6508798648205096250, -3946521905045216068, 'x1:u+pxigw7Vbik9oAYwXcMlB5oj5TbqbdEiqNClwUlt4SIKb0/lbBh0xTTKV9iYkXhSISPtAGQYyvZK3xoiKXjcjuXRI1WnA');
INSERT INTO seasoned.lessons VALUES ('acme', -550412751851879992, -4266057800184002160, 'validated', '\xdeae2022dd7be4ddcd39a207031789c8', 1798701080273373, 1798701080669881, '\x867a79f9c50113f181c11721db64d03a470100000000000000000054ba1454f7c39f87006bb670e8cdf6f423016bb888041f89ee5001', '{"version":1,"id":"f85c8a84b60601c8","status":"validated","scope":{"project":"billing"},"task":"Run the billing service''s tests","run_id":"first","basis":"asserted","checks":[{"name":"tests","passed":true}],"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green","evidence":{"supports":2,"contradictions":0,"streak":0},"occurrences":2,"created_at":"2026-12-31T07:11:20.273373274Z","updated_at":"2026-12-31T07:11:20.669881143Z","verified_at":"2026-12-31T07:11:20.664065299Z"}');
INSERT INTO seasoned.lessons VALUES ('acme', -8128692555004048905, -4266057800184002160, 'quarantined', NULL, 1798701080810416, 1798701080810416, '\x', '{"version":1,"id":"8f3115305a9f09f7","status":"quarantined","scope":{"project":"billing"},"task":"Draw the sales chart","run_id":"waits","basis":"asserted","checks":[{"name":"review","passed":null}],"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green","evidence":{"supports":0,"contradictions":0,"streak":0},"occurrences":1,"created_at":"2026-12-31T07:11:20.81041609Z","updated_at":"2026-12-31T07:11:20.81041609Z"}');
INSERT INTO seasoned.lessons VALUES ('globex', -5539819110651363805, -3946521905045216068, 'validated', '\x6e65bb24c7356ca56bc4ce58035b22a5', 1798701082262194, 1798701082638241, '\x960794942cf8644101a68b4b19da00410e00dd8a7196bbbb83c2010000000000000000002a644ecaed7ab926017cfbb436642a163c81', 'x1:6CMDRnLq3CZWy9DwCd/GBI5xlXFkkOTSwdLSvxYyJwNtWwcu2TU64OeymKL9ll/7+VlTfh1MAbB9/0rpCoVfd5tKi1FjuLOHLy3XLWQRjU5g/fFxsdJj1f8gDqXdsYpXjXiD0+/niXWORkxe0GfbgYOrqyk080V5tUo7nl8xMf1WArC5FVmGVN+xo4CZ9Fpknq51LTka8dW9hn4qlBXQjhnjQTtzwBgMarNcfiwkjXnyW19EvcYTAFZKkHaGY6EIV6xutHvNEyNfFKAbBbofdegEGxIQ0n8dJt69XjkuhckGEqDja1518hZuttQkBH4uFuzMgPoDlAqaeJn5CxDLiXKt+2AjeIZO9A0IjVEBdF2u2W9aWCw/tETUMY+GyRg1eKLR5m65NOoYV1Vr25qq5g5oznTNAjTU7PyPdADLDnGhVr5sUwrb0YB7jBRO19DKG2Q4LH5Tmylls+9Kg84LqDtL9flFxvwI0LCClodGtFScDl7jxuzoSsdGlqzsIW1re9C1lPwgr0sk9RjgmJh1uTiYdtXNzq4AtBmIjYRW5Dtn0inhBwhfGesmReepP16TVrn/96BIABcSY9EtYxVOB1SVjYH8Rg5T3OIW/1Fs+ccboVvQuasgelM9d1ne5vj/w53mkvU/PG0y+IN39fr8ZH1Io1lyu6EEg4ZQmuKfsc41u0GgLA2E3id55Ym/iZlIph5LJz+H16FApPLD04Lhe/0vRohW9FU3jQu2mbbvwdC0qNiQrF2ySnoEC7Vb8LLpi99y4QBHUPfeGz8FXflaTgU9KXbTS0ATMMj2Z/6Dhw7r5xBhEfH1vW6naiPuJIqt73nXhPJPX4t1uEc4mr4fGxFE50NzBdD30BRrQ8WUqmRci3+8arDwJwldcXyiMQotoSiQ3z9tk63bCmeDy9vBA9ul+pl5pxEGrJ15jqFy3EQCh9qh9WPHsoZ9l2HlZivyqG1yIfAFRRuCl/IXNFlNNq4cUz/bWRjLbFu57AJs3t/yQcL09id9QJG3k7EyyWyjUFoNPBY3r9AzQZZ90W6+wDdZ3t2r9/3dSNjIFYdU/FA+bOJ/jLC81B0d0uYUGREs8wr5N9H/f/Pv24qu9ZihBOK89/z8r2dTGx/SdyRGJLvu');
INSERT INTO seasoned.lessons VALUES ('globex', -3258132683767295421, -3946521905045216068, 'quarantined', NULL, 1798701082792101, 1798701082792101, '\x', 'x1:8mcZDRcgzSy3Gjb/xpSVeqltKi6PkYcd+D4lVmfo+68h9YX4fs01y/+iUuotdrr7AgWb4yy2/ioNA2Ks+tI3o2u7/SbXIxiwp1BAKg8+h9knB1sOgehljKa5EVgYV/C3v4dKzACub0UfMKZnX4mdL43D+spZchNQeW56SS3vUJ4BK7/i8Rh5AKedAS5hJnL/gjLGe+y4CA6toigmUcAB9hqaAVkySb4GaYmx8aMpE5UogYhlt/5imR9w4KT6tsDQ7B1tXXv3Y9ltGuPgky2RPwXTkifvSZgGWNKmMJwm+ieJa2Bqc38+GzAjYdYU8M7J82p8Q+DKyWvLqA1cJpfGYGWO6hsFTV4c9m6x7v/NZHuGF1bii1ifcTWgt/r5vBkb2QTArGUEi0oPZd5ybF9wlnF8v8G1RDxhR29TnElFERfwYElteQXeYIcQ78NVUIqYgKCQzISIr1CUB+T3B+9kxd2RBb2pEnUkeKkf/7vsRbNZ2E7cS0/G3e6ghEzyTKdteywvpOcae6kreDWuL1SFJA5BNBEDseUXMPobCB5THieijA29OimLEcvxM6K2ZJqAmky7ZCwbTPHkQ5mSn4tuZwhTYgyiusyw950903iDYvK+0xzl+HXMG82VYqBilL1UOuSgWZhx0lUko0tpROGjVQcghh/8EcZ524hq9uEuaGhXJMRB79ZvaJme62l0z52iUcj208yzUMascZaSgksktkWTHsmaBeIGujEjPiIvD+1+70DBpNz/ak9MetvCCV71dVRj0KbPbtSgIrqOpOF6mmZ97HoqLSADioHZOfZXv9Bqqmm4Hv5gNuTK5r2QcJuHh3ggr2ewG03vT5Cy5x1UUHeE5IIpikUzsm6NrtUSy932eUiBROsrj4VtT0Gyd98aaqxYceS4TzJ49WByMFwlrmHl2mumwW/dfuqxlw59T/By8iu5o2qC1Tq8uVG/ehPI/CeEe9VR+vVIhxTnrqKq+1SuA7OoPbNF1D2JH1+tvB3jqv0XpZHFDLneFU+KqYi7hxKcQXnrNT0w/dzc1Yo8zX6RYypeS90SAGlRr0wsaA');
INSERT INTO seasoned.notes VALUES ('acme', -1758763410362631901, -1155947507202320678, -4991783752253218839, NULL, '\x99531260154f12d8009edd5a01adde81f00000000000000000000000f5844cda27dd8e0259d97da36c455a3501', '\x00000000000000000000f5844cda27dd8e0159d97da36c455a3501000000000000000001', '{"source":"2026-03-02-car.md","date":"2026-03-02","title":"car","text":"Repair the car.","passages":[{"start":0,"end":15}]}');
INSERT INTO seasoned.notes VALUES ('globex', 231480160319516898, -2332011939918251111, 1171173330801804555, NULL, '\x984ff85b1b1a715f01ba3753dff09a8fde00000000000000000000039bd5e1667a6ba6020a4d848e5bf1294b00', '\x984ff85b1b1a715f01000000000000000000039bd5e1667a6ba601000000000000000001', 'x1:t8d8rTLXL+Skoa5ATFBpSKXpSdycqpvVReBE5Se0pgBXYM12z2fj8tBfW+kaIWAHWOUts/6xgfXmv6O5TUOsXfVBjpuOUgLbdxhop04wDPY8by6Nv8pzQ112fSAd57b/T+vMoUwKSLrxwZjv8seB7UXrPUDPu3pCWVy5T03+jR/hxWviuYvlS6pe5IPvcOlOjUt72VfFapTbi6PtvbvrFVUN2w');
INSERT INTO seasoned.playbook VALUES ('acme', 3772634503340081397, -4266057800184002160, 9223372036854775807, '{"runs":4}', NULL);
INSERT INTO seasoned.playbook VALUES ('acme', -8582873306123484814, -4266057800184002160, 65015, '[{"entry":{"version":1,"id":"9dfa05e8db115eac","kind":"fix","status":"active","scope":{"project":"billing"},"text":"Fix: `pytest` fails with \"ModuleNotFoundError: No module named ''yaml''\" → `pip install yaml` (worked 2 of 2)","advice":"`pip install yaml`","subject":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"symptoms":["ModuleNotFoundError: No module named ''yaml''"],"runs":2,"failed":0,"met":1},"keys":[["install","db706ce2f06f38b9"]],"program":["use","00012ad5b22897a2"],"savings":1.015008664322412,"order":100,"repeats":[0,0],"lessons":["f85c8a84b60601c8"],"before":[1,1],"pool":"88e38233bc53c172","topic":"716184574dda47b6"}]', '{"scope":{"project":"billing"},"topic":{"id":"716184574dda47b6"},"met":1,"met_verified":1,"overcame":1,"overcame_verified":1,"mended":0,"last_met":1,"savings":1.015008664322412,"ballots":[{"choice":{"keys":[["install","db706ce2f06f38b9"]],"is_verified":true},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"]]}],"standings":[{"keys":[["install","db706ce2f06f38b9"]],"worked":1,"failed":0,"repeats":[0,0],"streak":0}],"rulings":[],"before":[1,1]}');
INSERT INTO seasoned.playbook VALUES ('acme', 7580469652718064556, -4266057800184002160, 66440, '[{"entry":{"version":1,"id":"2605eef5cb3d4cf4","kind":"recipe","status":"active","scope":{"project":"billing"},"text":"Test: `pytest` (passed in 2 runs)","advice":"`pytest`","purpose":"test","symptoms":[],"runs":2,"failed":0,"met":3},"keys":[["use","00012ad5b22897a2"]],"savings":2.440080820682767,"order":0,"repeats":[0,0],"pool":"69333cfc70e393ac","topic":"cd19f340cad4a14c"}]', '{"scope":{"project":"billing"},"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"met":3,"met_verified":2,"overcame":3,"overcame_verified":2,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],1]],"subjects":[],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]},{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":true},"runs":2,"hints":0,"entries":2,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],2]],"subjects":[],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"],["1ec0c212b9b1c727eac129c83a29f50c","f85c8a84b60601c8"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', 694302045437507807, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"98cf815681109486"},"met":1,"met_verified":0,"overcame":1,"overcame_verified":0,"mended":0,"last_met":3,"savings":0.03,"ballots":[{"choice":{"keys":[["install","7727b6c2d154a1b3"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', -441971502360571526, -4266057800184002160, 1152921504606846976, '[{"entry":{"version":1,"id":"86c14f4da16d3dd8","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"f9ddcd42a0f3d17a","topic":"86c14f4da16d3dd8"}]', '{"scope":{"project":"billing"},"topic":{"id":"86c14f4da16d3dd8"},"met":0,"met_verified":0,"overcame":0,"overcame_verified":0,"mended":0,"last_met":0,"savings":null,"ballots":[],"standings":[],"rulings":[{"entry":{"version":1,"id":"86c14f4da16d3dd8","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"f9ddcd42a0f3d17a","topic":"86c14f4da16d3dd8"}],"before":[0,4]}');
INSERT INTO seasoned.playbook VALUES ('acme', 4877041652591087336, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"met":3,"met_verified":2,"overcame":0,"overcame_verified":0,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('globex', 3281651043851314108, -3946521905045216068, 9223372036854775807, 'x1:AazQCSXSltQFqMDCzlN3ISz623yCxuj12C8es4dAjtjeJEi+C/J9TweXEwAR12Sx8Bw', NULL);
INSERT INTO seasoned.playbook VALUES ('globex', 564357071806706910, -3946521905045216068, 65015, 'x1:p+uiL/Psyjfo/z3hTISjFCumZIs1wtj5E1XOmRFpIQTMndVdS1oD0teQI365sbiCF3O/hdlhamWHCf4nRZ9GRJqxKSjD3/dQeFEWGrDzutGap5SjToZuXCB83+rj/JST5i65Py4gWiLn4VKV0cYmsE+SfssNwO/+ofjAUXvaq0SFSarJWr8zOeqvwn1IPGspbXCcelV0YVFqQGLR+QAG7ZZWp70y2LTSHLqjVeDoLSPtcseTERxrFOI0dHlLiiZkmky7pefm/6VSuH7yTPLOlAiL9KMX/sTs6HNfysrve2q+KeoAREbC67C1QYCfKOFTE5ynqQ5Vn8868G4qUGzUd6+/Dw+owiWMrU3IgLrnkj28dHJEjDCYg6DpI5qM6FkAnC6unYzNAuZbsm68j1euuj70jUS991oZDAAsHRc4CGp06fdfyFIsBbAzIXqu+lg9EJ9HsDQoNSa0K4clLVRHNA3nRqnsyNru5xAW2PFuuTWxwLO+KRIb/6V7FZQOTVMdlI075UZapLIrs6BRPYwftnnjhbLflJ3D89F9JdChA8wodkTaQX2Q6ACkF2BCGUEnCRev74Q2N7sG+WdY0bC7xub5vtPZlMHNoQzOwi4EPb7joqFJe3wG0fiRfwvun1Qfaovl5bx3VLOtEpqK4Xje1Dq/5DCRMi+jSKkFepNQo6APkBxwGcPYCbq6j8Qn+JO6mu+LooOHmClWUFAE+sIBmAAzfCBoB6PcysHQOMfSiMZBDUyAXylDxu+rMlUTeWbmxgnQnx1kCnu9ZkK6ueZeqBF1H8zCKo+a/9R0U6Ifbus5UkC2JIdR+k02Yso/0i9xnLF3hhYDkMUus18VSjI/A2SuPsPfeDX3GN77dIXMMkkydkmu1mjijJApsSxu6YKcuUdtCJGX7gkxNxLi0lTa+fGmh7M8hzrmFbDzBSccFH/r5sFmBQVmmaf3DMKi8zKY7KNzfdEz/ykiFs0', 'x1:hTOkMy0kuTlAST5PDMHn6qJUoyAgtbqkH9prv9RDsxZgyXAZFt2RW4bTuNhyXiqBSwmTy98Mu5u9qvP6ttluqq2L5DenEaNzCZuvbh0b85xy0eoN5snhSWdxiPSxKmoJ+OqCTfsWW2IRBwdbBohpvRBeP8LJzO5BLBDoJ02hWyG+4+iOTivDUo2As70ur2tQWLtHExTyWyuLKZ1FzCxyyU4xPA5z/ODdwjnSO1Or3m28UDeuTaMKfyV/rEplfNkytbhjsnyLCHkle6ID3KGKzaRupGKoduISgmxV9nVeJaoVAVg6GkSuhHEha5WD4yfhMt+Rau2Mr4cVpAahzMkIzK2AY9fUAq6znJM9scVCA/sdMyV9JQf6eK8q2f1jUfc7oV5gEkIaBKb9o6REGTB8HD49Z72X7wF7tzWdZBdSXKtztrMUeyFL5Sc8y8bbn/aIQf6DmK13majoWBDPSfKHw9aXz06p5zoRdyFkXqPwCnrgySzCxctSYgytcFW5oWCCLy4ZnQN9VDErMckWyH7WftQAfthYGBqSa9zqhS3b0gdS+FYSVe75Iood1/72/A+mtz0hWbi4sPTtSZQQAX0lsnEQKyjN/bBKRXXE+q1m1yz46TkuSvULY1++MF1yv9u8vOheVTgx5r3WIfvGjDfRGywpnx+gRSe0GxQg3iV27Brfadv7S6Rl41/eiq8Wwbbh9GdBBuuQwFO58fOR03wbYMi8mqp5b4J8bkBSWnVgjnrliJZ77zbyL/fagprh+S8yQC6SO8TPoktPVvqWT68gQezrmbzUVB1VyjirxLpHncBvjyeQg3vPzVPXxuT3JaiczLtM93UHt/yCDVlSJxlTcLbpmP7MmECkCURiraKUWGbTvSFbJHIXeUOzW96/H0RWE3ycKgD2mD4s2L4X/XmaDT22Q0Ip2LIEO25yrlshv97MoAd5iBMnhHhFbijhK40116apv/LzR7Oha0h33dr+L5hPvg/glF0KGpbZH8Vi72CORxbNfI6wemNNp57eUZXZgXB6YfyUeV4NNdFFUOmey+UHwARwFObd1E8qZmBT8U23I9c');
INSERT INTO seasoned.playbook VALUES ('globex', 421010845012194673, -3946521905045216068, NULL, 'x1:C9zgWaHZ/Zk3G/OyEUDrjXunYYlfG+cwRbETu9DMhY+8FGAx91DGWzKd', 'x1:JI597AYI4EAjYPz6yHH9CSb8/tbjBTUYENEjL3+qZ+82izhh2rIL2M9t3zUIei5DUX/TQ33lKNAKdzdynFxZm3A2xTWblB0SKzkFsZ/kRh6W38bzHuDb3vFM+lUb29Iwl6idyew4MS7p3A/fRR04AG9FkuzARluMAvuK547TYL3TVBO+vH1hsjJ9KOJC9QOY3l99tDrTGMBcK+1rEcKNCQRORBnRJ7bd8E+uPxV16KR0Us4x3M0qu4L+CSEEzsaVfq5jiRNUHUNtGymiqx4t23Ho9f150JBTxrc8f+0ztgztuVGcLe47xv5G7qWMFLEjNdPDptBt0Lw8g6wWABOhkxX3JpUXu9ewLWSHOvXRXF2e7tBvmltn9LUfUixMmj5KOeQ');
INSERT INTO seasoned.playbook VALUES ('globex', -6524721435103929097, -3946521905045216068, NULL, 'x1:sO/n9jpTT1zGX3NyMfyfS3St3SD49dYEARDZ9DItzXu2GdTBIgsUthIY', 'x1:4c5tKZ/3DmPO3Nmzlpr7fFm4Qrjft2uoWFEnacx4L2GX84ePOGjI7ppV2IvvqVikX5rb9oTuR1IHQSu1mph5xwJ02J1EHiTyanTmV4IHaUjNrgSZkrFnW6zl7R4HGM4IrcpLBBHZcRer+qMoz6T0NCUGf3QraS3vzhRcgCTDpj6tU+qeFQemlYgH8pJQlQqXU5Hjes4nuua3snCfG4ikletNxZEYyAi+QvkCGouJGuDdGqoSKb+bNtD0B2d22FhvZ3bJNjnM5yk54FRrHzEP558TN+e/zOXuWSq1FpWtJOKiP6rnPeAx+VPUY3XM9gD7NJlJttILkNNjGR00WQs9VTgRVokGGrbF+cKxgNbZ26s3RrOEJ14A2rhWe/3onH5FQbtxZRV15mwlj6DyuEnOqRhGiQPiwlAfh2S7vZp5+dsErttuF2OsKBwvliaKn7ZHpgbJbgIWJDx1rH5IoOQAUbloB2rSjhveyrCmSRaXk4x+gSglDHD2ZO4X5t07RdcwmHv0l+RTJP4+YwoKHboLEqGcgLfyteu+4L2AjDbZyyeOm9qwwtLct71WnwcR7ndEPEos3E1RYWnISUH2lcl7ODUfTTD2TuTtGCijnd/AtQnHY1vWqJVSci4IULRpICa7QlhpVbg/cWBHUf8b7BWZzDP+7lsFZ6DlPvfc8yCag/OeQcmCb8YfcZrUvcAp0fk5+h2IsFqBf1TZNv7CHw9s3phAvKXTDg8+CEdv5N+LL/7qXjQK9YdvLTAKn1/zPtiMfiHDbnu9p4S2HIvBHUw6MDjRmeErbwMDhifwyQQTckei3h0WD1Hqt5lWujPgnCsAokl9vbMwZhQoqEMcO8Ve50PV4RaKY/NJ/AsRkpj+/KQAodJFfactuGC9RmlmhMHcZjx4wLDu5AlzVmc3yX3Ie+VqhFBxefENmx3RQX78');
INSERT INTO seasoned.playbook VALUES ('globex', -6649684147019364284, -3946521905045216068, 66440, 'x1:WFMLgrnox+RSSlmBUHufc4OEozCVnghLIgobfDwN03x3sVfm6FqdZ1h/boNVyfSN4JIQMjHYBYvmxC/IY6uXQCYmS+r52j5vMeBTdWk+2390lUf2jgGXAT02/OdZ2SXRgYRNVu9Z3Oz56fM3EpKQYm1IXyS87ix7W55ab5MAC2pTfGU3EDD5BGFTPFPrMJFIrcxDOFk1vFbWKtMHoHZ24cJWi30xj8H0pFXYx52d2IPQB+u31RUAXRgN++LEoSEOfJg8WOeja/5wRdSNCNfdmuLf/DPOmcQuwXMss2Wy3eufPVGdNk3cIhjCve+In4xoLiu9SZAufwiNFObRML2mJjMplJUK7E0idQo3Sw44HAVwZrOWChMuFjg2prWylnmMDNrlE2c5ts8HXr11UVUzD5JUpXKDd0CAlmXvb9VaYtqdXH+Cl0KxrY1/ErpWDsX8PGBRmEQuk4dHqWkfMoq+ZmupSrZ4F83hki9cEsi0XcpRz1YF7wVecpJhFHCDKMzRf4OfKAgl2A5tLTTYgi/ZGqSDzhdm/zEKu95h31xXO5rfXA', 'x1:HAS/fKKvYkWQduX2o7eq2i1EY7fK0/fxiwF/6tQWQIApsjqxJQDBIKhjSNuBL1PLfq2agmqPwyk+ZF74ROjnOSIG+KHINLk6rNbKrCEKSTXbKnmGl/tJ/1NPdFJ3rWUqf0GRYTYPbk4L77yqcUu3wn+Vdsm2JY53RIZOPXjvWANnhp5Qkq/5MdWars/qTAKtmJ0atEk7N2S/vQp8/Z227qTO3bQ2gvcPCiN/0xavGeejWBDcasTt1D6JotvKHmkTR0jIkteisLcgikr45jkOReCre/F5mpEwEiGT7h/frwyHINL9uBYbi+kEmjlhqbOvajlzRzhfMjLYInC3wGeZvBsIi/jvKAbxHtHKCGpilY0aRxdmZv/GAvWUfHSOyzP9LpZmcYPXYv1soGV1XI2T5l3bS8Y5kmD6hy4AX+akNrEHjSXBdY7Qw9OsdFNXqFk2x3xbNPi/V6k6byxvj46ln7WZ14Qpm5OF/3gBAIEy4HKY70MKDhVkXTa+afSSkFeZ9yx1xZyog0xSxd09NIYA4Vb4kNL+0flDcDcN4/DQygO7g518LWsuq81xiIZlRRcOFt6aQuTN7vxY32VbcjHl9SsuK7y/X9SeTPFw9mzeYdgUhCBZNuDLgebs0jIJ4DqYylgWHiZ9fehpeFvm3C8+cvUEFUV/CroqgT8ZWO8+ucycfcXUJ90UmRcrOhV4TotjX6E5muPcD3NbklK1XHGod6LAFtpk7ZyK5SLYl69XkUgbtUcOwsSGXO1Q+WjOXnY7KEzqAd2xgfKrRdZ5VhzmAme4ARbMVZLI1TmOWLHaxFh3EbSALzhxXHovY897NSi+FcsUaQN0LTefEOeW1BvZm3SXzYaSNtN6iCtILHZTBgUed0Vkgi2EZJG0wMNjmuPGKlJSIZi/pFl00skso25mhgMsNJkxAtJnk/okXaBKG57K+/OTTiXKLiZru4QgVFcuN3IPgW4uaHqdvPZkyrHhE+Ggur4tSCw4XOdNzxdT3nnOjLh1IhVSIlk+eeFb7nNk7CPC9mbZ5xXsXiyc7zLIQIrdqtueU4VK3EzLHjZTvoAgMK0fvuWAUTFB0d1VQKYi99QsTpGrIrXSSCkJpbu0aD0wzhaoSaOR2zBwRzP7MbjMOAshocFBHSw3eeG1Mdc/NQTM+Hz0aM4d5T4Wlabz0kusszLlw6J8cQ3eRtAH355iqvA');
INSERT INTO seasoned.playbook VALUES ('globex', -117964724205570251, -3946521905045216068, 1152921504606846976, 'x1:KG7V3SnS+p9qmCF6slOoDyzpZLxn0wcl7k4m1XOt1NtkbVEL9fSdkXvKZXO4qbprFXqh9SeAV6Ic/RdVBZelmxzvQVXfdJ092PRbSmFTBDgLAu1aKH0ubpIP8M1ktwNAtGFrzd6g7fFDR0ekgtGpv65PsPwoYLFgjvxWTHTZUaqePWuNFiRbHrPBP3zVmyr/EGXG/PbPmJnGnp4cXnsWy9+2WicZSqxATuIcBUqebg2YsxXTfh+4Wifd/F6c1CmiOLH5IK75WYwyy0WexwZRWG+YDgAJja2pE0pN6Oh9KvjcUEUIMKRe7er+2EAg8KpvJw/h8NewE5HRgsk+4pwSxXI+ZjpKWQwa23mZTMy9Yhk6fGuEz6P0hJYpeetqUtS9Jzm4HbLZ/jJjPeBpdo6Nw46e50qGJP0fqOxZTLUcWA7aYag7HIunrA5LBijwvpqG9VBYOeMi9tjbRrdxxSOrQYr+GMWSSiuxj6ofQv8sjTlCpQ', 'x1:v6VpDmfEZLgeseg+6Gi0VfWD44H1sG1V5YwOzboB7gChcNV/wFKDrbYK/qhqoWyX3xeNRF9AKInhohp1kXPDIYyu5ZNPZVcGMbSn4CjcdzOpiJKa3ZgiMrStBIzPgFbrMkIpdb3DctGn9kA/NwKVg4aFWJivICy08cAtgm+gtRkTa206tkfkDS1qVjJfvB0ACPeslQ0+jNUqC9YFaY6Vn7jG3BzlwuVIfF5h+MY0+nJsUK6cBm/gSaSj4OPoty9HbthuhvkBUwSMELN74Se2fU0Ev2Yq/6P1m9b3WSdtd9tw53k2JxhLP+Y8pwuEsQq6Q/wL9BN48e7zX3ekNwf+i/5+j4K8IXuA0jnO9FQuQ84U7odU78FIHpMimCVni6bIClO9M2xAsiYrW6CnqSzJ3xcsVThXphV0x1L3hGWAw+b4O/y6o2lXwS0j0FxttODPHuSnsIjoszCpym+55AUpzI8aMqx/m00OtYnq9+vdvG/8Jz5bI8fh+hO5TuM0rbn50K7lS++iiCy4zgcIvkxSRY/NQkULKLVYm5z62QQU0ZNh4AUimFjugCoxh4+ft38IOUzsShYg3VNypDOXrZiU4Q90IA6EnvMAfmm83+UEJNW6qDyebdzL3/eTukDQSv40/L0eSw7D2zKDF6PATl69zvetjBxFWNhvLIfxgCGeIWKOi+8ugX3ZLrVD60ly8Jevbgy2SYhKTdFpNRqjF0fcLCRVUcxpdfwVa6a6u29qPdG2mW62S0vHT/afQi2jsJPAR3bM/voHd87DSUd/');
INSERT INTO seasoned.postings VALUES ('acme', -8038363087340038633, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -5804186588955646016, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -5801309357378798157, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -4266057800184002160, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', 422435476418311127, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', 4805783842268813921, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -5319803947904381713, -1758763410362631901, 13511434539368448);
INSERT INTO seasoned.postings VALUES ('acme', -1224772867131782316, -1758763410362631901, 4625197452966756352);
INSERT INTO seasoned.postings VALUES ('acme', -1155947507202320678, -1758763410362631901, 13511434539368448);
INSERT INTO seasoned.postings VALUES ('acme', 8153879122866313002, -1758763410362631901, 13511434539368448);
INSERT INTO seasoned.postings VALUES ('acme', 8549571235795305474, -1758763410362631901, 13511434539368448);
INSERT INTO seasoned.postings VALUES ('acme', 269107170895981873, 2287882698729317345, 9713085719805952);
INSERT INTO seasoned.postings VALUES ('acme', 4293363291925538918, 2287882698729317345, 9713085719805952);
INSERT INTO seasoned.postings VALUES ('acme', 6411364808162670394, 2287882698729317345, 9713085719805952);
INSERT INTO seasoned.postings VALUES ('acme', -9158364174099116918, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -8869388725014388795, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -8869388725014388795, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -8263045383364675364, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -7411760826234519142, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -6748968711524708130, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -5281863461017570269, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -4727276010462866433, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -4257933435732689688, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -2939512126343856448, 4430961963752434716, 4634240309038022674);
INSERT INTO seasoned.postings VALUES ('acme', -2268762953783092971, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -1927348345247200848, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -1574068423051487880, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 559768931016748528, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 582622560931379031, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 1460060329223894026, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 1927671909910256946, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 1927671909910256946, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 3126021343685950454, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 4726110635079928832, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 5339725384412864714, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 7038819494268889597, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 7833828492305088853, 4430961963752434716, 4634240309038022674);
INSERT INTO seasoned.postings VALUES ('globex', -5350110284833787264, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', -3946521905045216068, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', -2062809199741379174, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', 1491063842216667006, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', 6862561866728800509, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', 8048047044339377586, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', -3031340426473581870, 231480160319516898, 14214486323921920);
INSERT INTO seasoned.postings VALUES ('globex', -2578079208957177793, 231480160319516898, 4625900504751309824);
INSERT INTO seasoned.postings VALUES ('globex', -2332011939918251111, 231480160319516898, 14214486323921920);
INSERT INTO seasoned.postings VALUES ('globex', 5182797801786542790, 231480160319516898, 14214486323921920);
INSERT INTO seasoned.postings VALUES ('globex', 7319568344676922439, 231480160319516898, 14214486323921920);
INSERT INTO seasoned.postings VALUES ('globex', -1442256024339396400, 9082536357659189061, 9149036255248384);
INSERT INTO seasoned.postings VALUES ('globex', 4555500588117837384, 9082536357659189061, 9149036255248384);
INSERT INTO seasoned.postings VALUES ('globex', 7169040169979962627, 9082536357659189061, 9149036255248384);
INSERT INTO seasoned.postings VALUES ('globex', -8984659793187741188, 9130665711283819577, 4634204016566448128);
INSERT INTO seasoned.postings VALUES ('globex', -8705858066482129714, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -7094049217747929193, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -6676291147981350965, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -6434068813358903384, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -5716441972481108036, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -4071107961526871883, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -3840085505143859159, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -3840085505143859159, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -3606763557213632042, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -2972491086662185719, 9130665711283819577, 4634204016566448128);
INSERT INTO seasoned.postings VALUES ('globex', -2806008469310221018, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -2227653486238396279, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -200665499024293777, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 260967829775777239, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 1382310008084806580, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 2339070129843381779, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 3356454588729465288, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 5377605839522120962, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 5727550597394042422, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 5727550597394042422, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 7238913705061343321, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 8187227392728879635, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.revocations VALUES ('acme', '\x6cf40942899e7f1517962915ac392367');
INSERT INTO seasoned.revocations VALUES ('globex', '\xff3dec27ea565391792772a970ec0661');
INSERT INTO seasoned.runs VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', -550412751851879992, NULL, 1798701080170487, -4266057800184002160, -4266057800184002160, 20818, NULL, 1, 1, '{"key":"6ed36e51cff0f650d5b6a9915e4280f2","seen":["44d6116d024c264ad63734505b235a38"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T07:11:20.170487125Z","run_id":"first","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"543af9f46150c8b3beb8b99966ef317e","playbook":{"votes":[{"topic":{"id":"716184574dda47b6"},"parts":[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, NULL, 1798701080664065, -4266057800184002160, -4266057800184002160, 20818, 0, 1, 0, '{"key":"1ec0c212b9b1c727eac129c83a29f50c","seen":["24afc6846b1e2042939951ef32fb9e1f"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T07:11:20.664065299Z","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[],"strength":"worked"},"tally":{"attempts":1,"calls":2,"failed_calls":0,"call_ms":0},"delivered":[{"lesson":"f85c8a84b60601c8","usage":{"applied_remedy":true,"symptom_returned":false,"followed_steps":true},"feedback":"supported"}],"arm":"undrawn","playbook":{"votes":[{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"trials":[{"pool":"88e38233bc53c172","keys":[["install","db706ce2f06f38b9"]],"worked":true}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', -8128692555004048905, NULL, 1798701080781605, -4266057800184002160, -4266057800184002160, 20818, NULL, NULL, 1, '{"key":"02f00f0401429a465a5a22eccf0b2036","seen":["7d4f07d2e6e0872b3fcbfac2dba7b08f"],"lesson":"8f3115305a9f09f7","scope":{"project":"billing"},"at":"2026-12-31T07:11:20.78160534Z","run_id":"waits","task":"Draw the sales chart","basis":"asserted","checks":[{"name":"review","passed":null}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"4802e42d44fe02942f435865fd331645","playbook":{"votes":[{"topic":{"id":"98cf815681109486"},"parts":[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":false,"lesson":"8f3115305a9f09f7"}}}');
INSERT INTO seasoned.runs VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -5539819110651363805, NULL, 1798701082231362, -3946521905045216068, -3946521905045216068, 20818, NULL, 1, 1, 'x1:FRGXMZN9UFQS6OWsvIX0tjMk2yK3DvHMPOS9rfbBysKQIYYn9898SmLJyj2mQ7JeoTbyNAT+N/Jb5ZH9oH6UJZBIB7wVASEfeqD9M8USMDIKPU/iVkSLy15GVgyjlgMjTEzZx2siGMcNnOBVaKZOPMqFvYftwOAlf71piaja5Hq6wBctHHnjHMISL7klWWXRJWX7tlnoaGKSw07YMHoPbSMGtekXH4kTG2dFa4kvq5P6jkjljBREYLD2uHupuE0bWGxhiJ+0n1txIPtpS1fadZkNx062NLpD2hALxfU9trW24X/PaaEbXPIYwqYKMSGGz8sWqS6rsY4L15jPO/9nYPPrN2AEeDNB3dv30GldR5HawofF+uDQsC8LpnJlxFhHy3TStexwEep6Nhp3rA3JPKe6HvVaDm+dYbYlXvHZUAY0SkyiNg+g6BYa6kDsJvI5dMPZkR4z+DmJ/zTl0Uw1dP3Txm5bn1MoGgsRgCPF2XNE2h/ZKcNbDueTHI7iNRlOBNQF0IdXiIdNRs+SAUttuwurN2pGslIjCwQrddYAd80JD1iPwN/3sRXyf2F86AnMzX76pAaCI/DHBuYKYYDii0a2sungMH2ZCRxvGKDQQHgwoH5uFDl5YmJfxqx3w1r178fvt5iwtHq6cLCakU7mi0s8C1ZUfyLWo3s1pHJ07ZFknmutZjzDsduW3AASQ4MuvX3B5XSR96/81wqcujKOY+y/bPTwU7Hbs5SM1JFQvwt4DsZgXZjAe03f1woEZHC/TGhuxOZFK0CCPwN0EZUSHZQYqZ+CHMZSGLTIzM/qnmNAn1+ndB9rlxB06PprxiPQ6QPKk2I0eTsTplgBCJFvfd7/8kGh4BqdcT8SpuYW3MxNgNxrUr2YuWf+N3U91kZKhZh9Myu04NBAE+9EyckCZ5jWqG0AKepuK4ns+KyAYLRkVIAzd8DMXhOK33fCgyGJ5XvL4y7saSkv8RMokmmzUWysKcRjlpQglJcozTi+0segDxZeFqnWXb6Dj8yOr1bQwohX7/8JlTweQWvh/kHOBC11eKoXk/VSRXDoFwu3Ga6QQD/ofDbQlEWudSKt3+tAK/3R65PiUybO9QBBITrmyVUNA3RcA3/eg9+pxCnHzcImq7Kxp48zQ9KGPJ2IkIaqifCtxGxNum3AYxTpRb5v4ieomZTJneU51rY81svPv6KAqrKwBJH8rnrOZ5884UhiaP/AlzcJg7x5bj6+bx1w+3PiTk0SNu1dQk48eXronm+L64S3FABv1u8KFEZx1/3wO55rMqEd+v8QdDranLJKcJQ7D+fIJWISqeAa2aIPYdWNBIgkVPWvtCiEzij3IPjUfqJHlU2Az0ITCgUwxXs7McyHkR5VhR/ACPJWf7uDTctHl3bL+Kr7Mb5t1WbY/bPV5bCxs2zM0fXegx+VQ4O/e4SX4ExRK2EBtkWq88/NBnynmsCHJnibmQRtah5UjDOYFxoXMw+rkwFHpsJTVsKU2kLo05U42eP7lGQc6RCFk88pmytzKymxeQKskcCdWWgrJQRTqd5cOss17XRAAHupF8V6zF6EeTUJK/d8n5dlkZzuIaTP0Efd9F0U8rjPyeDRRK6NPGjZ7ONL00PEmi4sfOIhMJLlJWV6Z96NVnNrniutz1anZ+39k4ooyBTRo+ngPX69jyXgniTxLlciQdG7tlTi/R3DWlYdEenD/B301XsyOsTO1fKFTRLeKfycWwdrGHptn3mxAWsSQ8pn595oH9HrJ7Bam/CXBvEHP28OhNKO5XO2zGsPesIFxmKnxbmQJhfjcc5yYL/Ti6IoAUoSQeWz3FiVJwQo1nKEVyuLC17tK++MD3Kv4pkxYQDfsdF0fZkWyfpqpFse83yAEZ9AeA7G8n9XESIse82//7iTz+0lRIPItfYpqrgHMxRjPu+qzZDp4ZI8CMQqMXdC2i7Ry5AZIkGRExvqtlYimqODbi9Pf8puvmbroNKBpSuS0oFXfgMlvqWK1IDDT2f2uuowsUSC6UKBx4WDv0l0QJc/foHrUwvO3thflD+8cC7dKe2XqJ6LupE+27jvq6kQ1MKzUMizZQUJqC4jSYnE9qjVX+e+q48/dg1sb03RZqSo86/JHbX/DDi4YxmKKqlkfn2OTsOW7q0jWSUiGDtE85eE2Fq1daTgTS+OMYOdkv0BDmHdKnrT8vNaz6pjDTkqyVelpOV3wF4ZtXMj/YzctGJ2EN2LsA6Qrtjf');
INSERT INTO seasoned.runs VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, NULL, 1798701082625530, -3946521905045216068, -3946521905045216068, 20818, 0, 1, 0, 'x1:wtr280UoZflqDgz1FTiqNNhMg7SumqZ/0MQqZ87sRZFnQm2viSZP12NRz7IQ2ue54+il+cOT7Z15MrKeq/OYoi0TogHAhguD6edANr2Y+d0MdFzmIexHlSySl1OZz87krnM8MuA8IcmnYIfp5Q+xzDIywcwwRR0ELywREjDpJyBr5ZshaZwvHikMaXtsui8OFnPVhaIss3MakzOpPyjY8ReFFfL0CjxhZoo27KylT5TMmgpF+6ZaTOzkLpWayUD6e33PbjMK8MFTNvLt2eIwzeJTeCW0gRbd5eAiBJxNX3aLmOWgl7wsCfGieEBUGy1GR40Ju8nAQIHe132WCkd5EAisRAzgpr1e4ZizlFZXaLQZcnme4CECzHU/G1cwvnfHT/ixRG+PAlh7xPAq0btfi+2I+occZQzPGhfj3gHhQ/Jhv3rfdfAudNzO1vzRapItXlQgCNmSuW4xZLA0ajEbxV4MQY+Abx1Q7wMyrljpXhKpfa8Ov8wununaz7dhuDxWlQUM2s+X5Fw2FiqcUNLv1praz9UPiKE+iDDuXydVvFbA6HMnXv+Uz93917m+PCJ0y+LF6ergk1U2UZUfPmqlxoKrrrKit2VAod2/A2Y+kTK07QUg3gN7pAHWBCT2kMRtJ7gCLNWg+Z2dcTn5lBl3SYVYyaRCOa/+re2mO1AwI1V00bWOCJtldWt7mIodo5GT0iACRRUUsAZ0XNSjrmiIQ4tc/5wn81Z9S81o3sHdsVXewjmDiGYmDjLt06KEbtickWmNjfJbW46BYAtCnGVkQt12j3Rf/JQJyEcPFJ8nd0OtNR5exXitjoGYSmvHqsgrfiaMJroXtuRxDldyeIbChEbeN0wuHkUQW9VoeqbN4q4q3+Lurz3l85oKOlsbi8NSN4jjX7FEqp7Yb3L3I325NkFkcVDOV+EXnfkI4zbjxjJQmxmW5M7HCHfno8agHY6RppuesGDqfM03cytKcZwCFdBvMzAYqkYuSZS6rys4AvElUM4fsd69n4DPUV+fgeiUddNCcgEXoz/ktqZo1ZgbtA/38rzoJXwEvl0X90ROfS3GVfN9b5col3tGGBObORCuFuTqFkhfR2kxnmoRINOr6tylqGm68QQVLEGABGPccFmSKXCa/yB7g5ViF3BzFZKywZVACmfvILMznNbCZtpFzOif9GoLOa6kHIR4Mf5jnN6OoGui+wRl7vujIC2rEAeXSHirZllUl9GaLwpB/k8soW0obpG87RlCdJNwywfNdeCDo8ZwCU+W1iYG9WC3MXZ3LwVHGlViDS694yCHv46InPOJMTBYlJzPW2yDSfNFwvjcMhIcbL223PikGP7Btyh8u/6uNHF192NNzBytM2x6ux681lHqa354JNFTxpZx9g6drGJ9Xm3KaUXFRDkljkmSG00NOV/AitITxfIVVid+tS262SJnf9KNSbC0YrkODOVQiWTF6CFz7GlfPqW5fiUovOpBaJ3NwgT0JxhJCm7h');
INSERT INTO seasoned.runs VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3258132683767295421, NULL, 1798701082779612, -3946521905045216068, -3946521905045216068, 20818, NULL, NULL, 1, 'x1:5QHggFIOVh9JCqFe0qNQllDwGb4RBhD0mFvh1HIJRNo/tv/SxQz5pqijqB45l6vSjvI8Re7SLq+WlXrjXIo0lDaA5ZRRzfs24dF+j8VsCb6ZytT5wf6efd/yQMse5v5auXbud5O3b7S9XttZcGKsL4unKHSuRGsL0A2+a8AxgmwNZvyU8JqKu34HrBhwWUuz8lOod/UkUMkIwao9SEXhY8vbBDc7LPqA6oVuGCkmUewYA3YsJZN8LxA9aXx2IZzKa/5/PkQdIvYPNYCLMeTdWjReaP5VLuSrc24Zbm5UMgH6WFkb8ktr/NyrYLa2A2BQKlSXF0mTuEvZpdL0sttrJI0Bg8tGtMFuJbGEhfvny2/cLyrGbPijX/bPkOKp7Kb3/iw4oVQZz0KYhVK79wSbBodV+zIQphTJ9dVBmDWk9F+2zJkM9FUc19S8xPlfK/ERzNWJy82Woq8+mqdwqDnpcm3mXp+wsuLhsdXuKQQYK3Tz8mNFXoHe3Cglm82OrGiZ7OzIwpXuO39XoLhVm3BREDMomc9bKfi7sZyFofCBSb3tOSisyZQXRpo3gKmUbj5aUqkyYw4m4NlaxCQsLviPxmtI3fGsFclpYK0+grLJvinWHbi2VroiufGCylrnFHBVpAoZWbGh5hmvYAu2T9l/lH5MGQtEMahIK/Yj0Nx1GkuWeS9dQX5/VSGmfn23qF53teiLdcrTmfVT3fPEBu409NyTdlGgkAeLRvlIEV8lEAb2S28HCeLOzA+EXkFynJjzqwCWEQcPG5fGiMokq2E56LCaOMFWxnLg3I8FGUeOY26PQp1vYkSMMTaor4ul5jsyw6TI/XMBIfQjgkZJDj4lASIva8LMEQsJtrqs97L1/DOMRvQGemDmL5YeNGEsEF6zvRTfNyR5ZSd0fL/tVLzaBhCNUARR3YqCz6B5B9stTZGRUHiqDzJseivo+HjNHao7VHXdJ5UnLKh0m3i7tmtIR0ZMQXK/dol89kY5/T8sBWutnvDZb6jjXEj1/wij9ZLBMu+zp+tZSnWzj15eZPxoW25afC+OFvEDS5qBzef//1hP4DQLU+GbJZpc/PKCjrE4uFoMSMlvlkCueX0v1dwQJtr4ExYrtqy1GsAE2Pmr5ZvJyjec79F26c08wHff2UQfKmi/Y6LUqiBtc5h2u8p5JyQ1paOCPOeY/o5GmhFa5L2v0nx2mA3y1G9ajdszrZpBQgjP54tRqITEcOOOrUqTGON1Z7Iu6nIjbUhnSzYwDb4PkeCiIGTUKadivNBts6zVpF6m0Ii6d86jNGcgxNrTlCKfY4K30+ggjtdbsAhUUV8nVESrSnLpp4FQIe7SFdEHHSFIwUT6A5KfJak3c/H7Yr/ofTFWvYNMy/E0DD1RYjeGVHd10+qXiX4kcjLrzgY8N/aS1k1c8saIA9xR5NZ+g1u9PbEWeIeL6QrjCFJ4SzQbNeveoBnReH3bZY0WBhKEmKVoWc6f5z/qUUObyi+/wABULHAQLAlolYeKXak37yPI2jnQxn/XynRCdbccfci1iGICOdIkS+c93gZ6bvQ6oFMwl3Z6EoRRpEb2xk63+KyTBA3xnTHqRbc2koVRtVkqdQM26Yd8GJyx4g8yCBa7owhKz1g+VhwH0tgtcTksA9M3+25bdNGBlz1du6QNgBE8kRfQl/O5pKRpXYUn8ywAFAs22juKIFzGf1VHEEWjHXC57BjSDpmxke5SJiieVUNRYUn/fFL1BY6ff6Cnwr5duQeJQYok+tfsMx2DlR0MiAieuywM3QVSR/wyV+q6nW/0/nRn83SC8ro0tJW+8Due0K3IC0LMy0WcLBLmyYRf9QIownMlF2v6cEdVKVXDHIcBl8ghL+JHzBhA6APVefnzLAxC3RVKblylShdD4xBEuaupu8/v+3MblpgA33Shc3lSD4QcJFkpoKXWAAG3fLI9ROOLJYEq9oWXVq9nlXXwSi5/vX4KgV4qxg/sz78UiF22rS6hSTBGXSwGgNaCY/cU3z63ugqV12F+6HvDDNBURATep2e1UOD4uTbtr/SBEXon0okcGNAaGfLW1WxPtVxRV7ImvXerSrO4xuw7TKdgtGxGfRs3IDrVInsjh2/e+ak/iCU024GGEBORehcmArR8ClVgRiLV1UD+6ZPMur8JxGc3SgpO0KhmM3g6VwBOHZ5ZexM9xItMNr7x3x2gAtBvz0FoKnJ2FtDulMAOQ0Cl3rexPJKS');
INSERT INTO seasoned.server VALUES ('has keys', '');
INSERT INTO seasoned.tenants VALUES ('acme', -5052207261978136296, 1798701080273373, 1, -9223372036854775808, 2, '');
INSERT INTO seasoned.tenants VALUES ('globex', 2234108540759668740, 1798701082262194, 1, -9223372036854775808, 2, '');
INSERT INTO seasoned.vectors VALUES ('acme', -550412751851879992, 'thesaurus', 0, -4266057800184002160, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', -1758763410362631901, 'thesaurus', 0, -1155947507202320678, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', 4430961963752434716, 'thesaurus', 0, -8869388725014388795, 32, '{0.004082449,0,0,0,0,0.81648976,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', -5539819110651363805, 'thesaurus', 0, -3946521905045216068, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 231480160319516898, 'thesaurus', 0, -2332011939918251111, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 9130665711283819577, 'thesaurus', 0, -3840085505143859159, 32, '{0.004082449,0,0,0,0,0.81648976,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0}');
SELECT pg_catalog.setval('seasoned.events_seq_seq', 25, true);
