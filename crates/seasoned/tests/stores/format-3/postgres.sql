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

-- Citus would copy the function and its owner's role to the workers, which takes a superuser. It
-- only ever runs on the coordinator.
SET LOCAL citus.enable_ddl_propagation = off;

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

SET LOCAL citus.enable_ddl_propagation = on;

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0005_upkeep', '54674a414a60fe6d15d2d8ebb8ee4cfb');

COMMIT;

SET seasoned.maintenance = 'on';
INSERT INTO seasoned.api_keys VALUES ('9443782b7f3707223129d3b99511658e', 'acme', '9443782b7f37', NULL, 1798704708209602, NULL, '{"id":"9443782b7f37","name":"ci","tenant":"acme","rights":["recall"],"project":null,"user":null,"created_at":"2026-12-31T08:11:48.209602521Z","revoked_at":null}');
INSERT INTO seasoned.code VALUES ('acme', 2287882698729317345, 269107170895981873, 4643058600972501218, NULL, 1, 1, '\x000000000000000000382918a17d2f8557015b45b1d9343a1a0b01', '{"kind":"motif","name":"retry loop","similarity":null,"folder":"/srv/billing","occurrences":1,"files":1,"evidence":[{"file":"src/upload.py","line":3,"function":"upload"}]}');
INSERT INTO seasoned.code VALUES ('globex', 9082536357659189061, 4555500588117837384, -3136228604177813876, NULL, 1, 1, '\xd4c4706f92cd8e98010000000000000000005c45efab30f1a34b01', 'x1:tUOHIr/wuogIGEQQAaevHpYBl460PGHSErmOUFHx4LE9nENoJbfwzAiQ2coT6bFEDBG0b428t4r9qZd69BevIWSRnDPGbqvuWSXNTf30OhWfZdqJLm9aQqI8dVImcwvqqaZlmuFp6PvcoD8OhWdSAeUwS0rRdXoJVphWZiIl2GoTNHd3qBItsG09buVT7KxHzpxqzV7WUqdiOZpdntRlcZCqjUlvTl9GYhqIhERljforbAFPOQx07SN84u8Kga/HLgZC/FyvieNGA6za/ArShrLO8Q');
INSERT INTO seasoned.deliveries VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, 'supported', 1798704707732753);
INSERT INTO seasoned.deliveries VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, 'supported', 1798704707962480);
INSERT INTO seasoned.episodes VALUES ('acme', 427206677819706712, -8869388725014388795, 744671980849864616, 'stating', 1798704707845209, '{"version":1,"id":"08b1f781f83538b4","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T08:11:47.845209032+00:00","kind":"message","text":"My home airport is SFO.","facts":["d9b0199220be15e2"],"pending":false,"statements":[{"span":{"start":0,"end":22},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"My home airport is SFO","tags":["airport","home"]},"intent":"state"}]}');
INSERT INTO seasoned.episodes VALUES ('acme', 6340803911047355446, -8869388725014388795, 744671980849864616, 'stating', 1798704707866007, '{"version":1,"id":"ecb546747efe778f","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T08:11:47.866007976+00:00","kind":"message","text":"My home airport is now SJC.","facts":["d9b0199220be15e2","fb64e3c9a4be5397"],"pending":false,"statements":[{"span":{"start":0,"end":26},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"My home airport is now SJC","tags":["airport","home"]},"intent":"change"}]}');
INSERT INTO seasoned.episodes VALUES ('globex', 3961135247141202944, -3840085505143859159, -6656789979146575194, 'stating', 1798704708083627, 'x1:145aL//WIri8rLmp74XfA4kvdoT0mFJLbxL3Q4m8xD1OEromBqWYQ+c/4G1jw0uE1HMN/OG/MVT614LiPTZ2GvMUn9iCzcExlZEc1PYEEiRiuHnQ+qqk4t1izTHAu9viuVaWStbFDWRHGi751TIxXQIuNVj65MHcejjVdCBs4AM5i0LFYPUJV7aZZchc3fUo26hYh0px15dm0dGAMLcQ8AgqF7BpeCJ+gsK/WmUT0EmepurX3PWFOyM3rN7Si8lyJYDlHB8+1l1XN6QQGaeJ5v8F3K+rn3ey/2zDXjVfU1+CGtcmXL3kAJ+4ocrZHoHlNsQofEjzZHPFOb7OKAgSbWg5t1t91Wmf8o4r1LFIpYWnOuasHTvm9wihTOw+lazxtI4FJwhW6reweTlCaWel2FvJg3/dkN+Zs1sfOeEyBwIdpeZ2293Q2ZMOHnlcUK/AolG/Vqj6UMmpPfrOOc+ZBOyFYwaIA0rUD/i9xXbPHnNAjlNUKmSPXXbjwop+ffkBm16kri6eAFzIjgUES1ToQqG9m3OIsb2szM6cHKAW+0/x8IDMJCBaAE+URiYiHIfJY8xafgQizu/dafuW1o5Vz7wtXeA+Fys5wn9BeBVzIWCKYVK+Rmnnw+hrvmmjWBvcnc4nGlABJYFqYB1x03NXSsypSml6i4IsOd29b0rQbMLgs5gjBzcyahLheOnz10oJe8gCqV5E');
INSERT INTO seasoned.episodes VALUES ('globex', 8610978048975937782, -3840085505143859159, -6656789979146575194, 'stating', 1798704708102169, 'x1:GX386yB75wM5EzGUWU5aqvHr9kE0Jf6SHNhmZQYXJlnjfUIuf5+mBnLDl1IRSmsAYXTekSDo9PL0+oGIqC1p/8VaCVO5rp4nKkZnumcHNqArHtN3PK+0XFMBEzm+mk9I1Bd/BHb6LG2d7MDHOdbjpY8aofYpWiNX5rbruyoQ6Sli9jCcuadMcJuVAh2PksPWjf0J94BSCLDft0F8ZnAN22l/LmPI/j6yokxWxxbZZlhEl8js9Hf1d6OgLMf6yz9KP57VoAJsZPpIi3BfMhYrAZ6RTiVesRRpwWTMGZrB0/ds5e2udelKKDJsS1PCQhrYsoTXfr3Um8eRVMD7xOvaJ1tEnsK0jAZP1kTL4hVEZ4iWyBQ6A8bQy0yFJARIPFtMtspUfibchiRB0+hoLQ4KkJpew0QUL5JSF73Wo1mbdxCpSKy+t5JZ3+Z5JvXJEH915wC4AiIeKwBq/3swO033dCeThZ5yFBMGgvboO5b850q+0KnEC52yur82XzuIlo8kV2SqbLGIseu74I2seFwx3yawIPpqx9UshiB7gLHwaV3eIVNNoJB7dPNu/7IpVRg3AxywAWlCFK8O9M5Ual9YVm5EN6gTxYORlmsCxm4ia3uEBYSG5m2pY4kntmIMAjtjjwH2HCUuuY5FEKEdNTD/jU5v1Mx1ZHgNCDPsL5nM8VtVwLAFGk1JTZ37BV+sTtJP7hbamAMpRYcz9RluxA2SSAw5kDLyqlH0TxYylxsn3QG0pLQ');
INSERT INTO seasoned.events VALUES ('acme', 1, -550412751851879992, '{"at":"2026-12-31T08:11:47.684890427Z","change":"created","lesson":["f85c8a84b60601c8","validated",0.6666666666666666]}', NULL, '"run:f85c8a84"', '"first"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 2, -550412751851879992, '{"at":"2026-12-31T08:11:47.733972992Z","change":"supported","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 3, -550412751851879992, '{"at":"2026-12-31T08:11:47.733972992Z","change":"merged","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 4, -8128692555004048905, '{"at":"2026-12-31T08:11:47.746535638Z","change":"created","lesson":["8f3115305a9f09f7","quarantined",0.5]}', NULL, '"run:8f311530"', '"waits"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 5, -1511271607394187691, '{"at":"2026-12-31T08:11:47.753644139Z","change":"created","lesson":["eb06e27aea22c655","validated",0.6666666666666666]}', NULL, '"run:eb06e27a"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 6, -1511271607394187691, '{"at":"2026-12-31T08:11:47.785852816Z","change":"revoked","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 7, -1511271607394187691, '{"at":"2026-12-31T08:11:47.804116492Z","change":"deleted","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 8, NULL, '{"at":"2026-12-31T08:11:47.816095173Z","change":"playbook","lesson":null}', -6289976439687248374, '"ops"', '"added 13955c5aaa78ada5"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 9, NULL, '{"at":"2026-12-31T08:11:47.819682886Z","change":"granted","lesson":null}', -6289976439687248374, '"ops"', '"billing → shop"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 10, NULL, '{"at":"2026-12-31T08:11:47.850260232Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 11, NULL, '{"at":"2026-12-31T08:11:47.866723569Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added fb64e3c9a4be5397"', -4266057800184002160, 4430961963752434716, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 12, NULL, '{"at":"2026-12-31T08:11:47.866723569Z","change":"fact","lesson":null,"fact":"superseded"}', 744671980849864616, '"u-1"', '"superseded d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('globex', 13, -5539819110651363805, '{"at":"2026-12-31T08:11:47.894131075Z","change":"created","lesson":["b31e9bdebdb47e23","validated",0.6666666666666666]}', NULL, 'x1:hqfMjiN0QVKTTotGes9eCi2FHIhngAwZDOVY9w+YU/yMI7zLajE2+DSHc/mCviIHFcEpmmlq', 'x1:gwuyKBGQcuxOQBKcNoYN6PRHT8HTUsy/iXMQzYYDv4rzhFhpXrc/uj/pMhaIElc', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 14, -5539819110651363805, '{"at":"2026-12-31T08:11:47.963728141Z","change":"supported","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:8bOaQHRxl2sK9/4RPmex19OvaXY+wzyuH/kZ9+5xM165iWppYYvfK+TahF0KCYByhOGr5xZI', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 15, -5539819110651363805, '{"at":"2026-12-31T08:11:47.963728141Z","change":"merged","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:BEeHYhRXCNYxovZgRXFnev+BKIA7k5OBCYXTBaxrEfuJzGHke4HPRtTQm+iqzBnIQ5ifOP+f', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 16, -3258132683767295421, '{"at":"2026-12-31T08:11:47.983407974Z","change":"created","lesson":["d2c8c99620f5d243","quarantined",0.5]}', NULL, 'x1:lGEea2f0zx0ED5LWOTJqdRo67ztrVShYq6JuvP48KVtazy3sjMU9S557iBzgxexkmI7R9Zgh', 'x1:3Fdnybiq17zbxycc9rMms/X5BfLS3YtU22ZWVLc9Cu0f0X48u3alUPpK5ALp+no', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 17, 8953502388380895714, '{"at":"2026-12-31T08:11:47.997653199Z","change":"created","lesson":["7c413afc0b0e09e2","validated",0.6666666666666666]}', NULL, 'x1:cF/q+vel2G3xirNhKFtSuHH8fpNGSHMNKW0xtRVjn1RoDq73nGc6kVV5lDbeUnIKiHP1f+z5', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 18, 8953502388380895714, '{"at":"2026-12-31T08:11:48.02462103Z","change":"revoked","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:kGAUEvQ05pfWubWpi+rfg3ZcLNGjtgh8rsSu2hrqanttXRnJurO7nJoGmibj', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 19, 8953502388380895714, '{"at":"2026-12-31T08:11:48.043966236Z","change":"deleted","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:rzZcaQETb3KCwhxyEyiFbC0EMNf6nhK9AlbNl4ctgN9vejWKPnPvkWNz5+cI', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 20, NULL, '{"at":"2026-12-31T08:11:48.064525911Z","change":"playbook","lesson":null}', -4697253186965822249, 'x1:ll2WembbzTH6A7TMCa4KE8Nzlc8aAgtN4kpck2pyki8iBOL/divw3uRpiNuQ', 'x1:vTwm7BidMm/oY3zrdJEtdaiyN4iFiIDZrtPoygd0COQzWOuSZZa9Poe7pU4i5Rloq/POtR4dr0rSU6/1zFAM0w', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 21, NULL, '{"at":"2026-12-31T08:11:48.069113771Z","change":"granted","lesson":null}', -4697253186965822249, 'x1:Neh3ntiaITdx8ZwOzA6J0uPcyaJNdixjJsz8YOwwYHlflMeN1Nb6bLZ+rEeL', 'x1:H3137cNmZAG62WyqNHzOT7XktVNCiF5lZwrs0BKF47EeEPKBhvy3eoi2881gaG+ebf2rBede6JdDNQ', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 22, NULL, '{"at":"2026-12-31T08:11:48.084216936Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:oYaEpSBCDVC3et12p3L6UTFlHGbOFdBlyvwwYUxII7YkSIWFtl0uYQUf4lCb', 'x1:+zYSz+4X2QOnCyJim18PzveZeN3VTo7wXkDYJLqrBTzM7YpMu/kdk7mrCMSUkCnWoCSmK62+KjbMnybQ9pl5TQ', -3946521905045216068, 2718243588363055275, 'x1:i1245EhEPbiktSzKU/rJrfGp2RtEZEOJ9bv5tBrsAm5ZlrDrB9NyDwkvyyUn', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 23, NULL, '{"at":"2026-12-31T08:11:48.10282567Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:Ysnhx204ciewhRH3RpLVQ0XVckyOZ6svOYVahb+8+wZ21++IRem3p+O2Ztdl', 'x1:v7mCskqzY2H280k7mVvqbwkATgwXk81HYpMtzpk75KGI5RZ4mI2UTcwsUMALXLPqgoF6IW7fraM5PF+3PK745Q', -3946521905045216068, 9130665711283819577, 'x1:aRNZY8nNlL0Qgp1XfjpVt4cw8ajNMZz6nudPSP3HT+5x5nhvyESadVoiVpaB', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 24, NULL, '{"at":"2026-12-31T08:11:48.10282567Z","change":"fact","lesson":null,"fact":"superseded"}', -6656789979146575194, 'x1:JFejES/GUgrKGnoHDUWxVASbLUTD5OrXilJ5ef9Alb0ZF+A0LzHNb+WSKDH7', 'x1:7o24WxZH+dLZKxnE1o5KPlIJOz+hSbjTjqWpUKVXOlPUaxB+ZOs5lrzfQ5vQOHTrYJTmM8ikrJmw10QHu0p80kjEwaCw', -3946521905045216068, 2718243588363055275, 'x1:+V5o0lauzGtjGc38+Kq2nY8tf+z3iGkehqSIt1b1Q1hSBd9G0pMpfwCUjMrC', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('acme', 25, NULL, '{"at":"2026-12-31T08:11:48.209602521Z","change":"key_created","lesson":null}', -6289976439687248374, '"ops"', '"9443782b7f37"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.facts VALUES ('acme', 8602049066987332269, -8869388725014388795, 744671980849864616, 'inactive', 1798704707845209, 1798704707866007, '\x832d2b12d72432350090aab4d06cae2bcf009e29ee91df1a82f700cef31a0066b93f0f00e54770fb3f54763800000000000000000000040f6dbcd181134f0026bf4144b3f18f1b00325a94d8fb472be600646a25ef7a98c6d000', '{"version":1,"id":"d9b0199220be15e2","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"My home airport is SFO","tags":["airport","home"],"status":"superseded","evidence":[{"episode":"08b1f781f83538b4","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T08:11:47.845209032Z","quote":"My home airport is SFO","span":{"start":0,"end":22}}],"endings":[{"at":"2026-12-31T08:11:47.866007976Z","status":"superseded","by":"fb64e3c9a4be5397","episode":"ecb546747efe778f"}],"replaced_by":"fb64e3c9a4be5397","rivals":[],"verified":false,"confirmed":false,"created_at":"2026-12-31T08:11:47.845209032Z","updated_at":"2026-12-31T08:11:47.866007976Z"}');
INSERT INTO seasoned.facts VALUES ('acme', 4430961963752434716, -8869388725014388795, 744671980849864616, 'active', 1798704707866007, 1798704707866007, '\x8cfc7dd388d8e892009e29ee91df1a82f700af88422bd019243300c57f1d67738b13c500e85ec07075845e900200000000000000000009ba5df28f346719001dcdbb3e6e8b5e5f003a8cce71978b0c3a00400151ebd34d632d0053dd58b9cefba1050261a937166db31675006ece50e9b172cabd01', '{"version":1,"id":"fb64e3c9a4be5397","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"My home airport is now SJC","tags":["airport","home"],"status":"active","evidence":[{"episode":"ecb546747efe778f","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T08:11:47.866007976Z","quote":"My home airport is now SJC","span":{"start":0,"end":26}}],"rivals":[],"verified":true,"confirmed":true,"created_at":"2026-12-31T08:11:47.866007976Z","updated_at":"2026-12-31T08:11:47.866007976Z"}');
INSERT INTO seasoned.facts VALUES ('globex', 2718243588363055275, -3840085505143859159, -6656789979146575194, 'inactive', 1798704708083627, 1798704708102169, '\x80145e90c80e5d2b0085c91e780079961f00c92a624fe150e5fe00e421c33e6f3501e100eac34d77c4ccbe3a000000000000000000000747753351b311ff004d9bd2a2f49b0ce70069ec4a06edba8fe2007a1e58c405e74f9500', 'x1:nGjmVf3b2crTCCmEIT07NJUWXg0nGebKXcirLpzj/ObxqmiY/iiy6ygWJ2wd3jqxCsbof2kcJmeSfADZ5V2logYrjZeGSo6b0mD8TpeGJv3ZUOrb0zA37UHVyqL6qqOA4R+rUDWqFiNssQzAydsASbIF3YQpsw8fiq9lr+dXfx/BNo/8T13K7nloGurfVsNOOiXUz1ZdCHhxRyVgEcunXg679iA1YRUDb05e4c2OVjHb5fOtI6DOIQc3ADdTY/R6bZyNYpuCN7Jqx7SF4IkE/Eh123oCumo4jfaqUXJXn44uhUvkEo2dwEZmfQO8sont3N/ZDRFEK9bW9lKCmdcrOsUK/Y4rZd2Lwv6sf71k2hpbI+TZXFfsuutXJ+PaaFslm7CHcl5eppbg2TaJSR36k5SawX/j9khQV8drgGDTQCMdwpNd/S1HxWYW+CzHSUX3HHq1kWi/IPtmKq+Hu8x5169nsNdmrg2ilcA5TXLh7XYmZZx3yVm6GEG5gmU4lyKx6SUCaehct3zx0CaHYlc3Q7qASxSKRn+pVXIPhBG2dnmTtAYzW+vv0gK6aqPUJB+SN6ArLTerNH15d91qbajA7H3mCnAUp2KppwCSDp6OrjH10Tfct7jHVrKRlHsUJJiIoBB9PmuB+fZtvctS+wFsRV8TFixKHxH8xSjnBWeSNOye/bVIK5txVq1pwzZ+HsQrnlYFFMyGcNJmLxaSxbmwkzK5s+vSfbVkIFDSgz8Sm/uyUxxtO9EDcsFFuI0JuHB38LlY4RHmy90rhzBa74x0EyOf/oe5IOQKVGX3J3iWW8yB7l93jconiLP1Eogf8w2JvtxgClp8nFiIXxFfoAsGHRzBKeMxXjCoRCsvgFfc1T4zdYHQMo1ULpR0hwT9TMbCWoYwe0dGNFW7KMdrTdM6oVKVxYji15qTgPRV8t/t/WDcmHXntklbcwvqWfJ/7HHSkr02245lS3HcxFnrHtU+QkDZFPf+ET86rUFuH8MfbxU8k1VxUntYiyOKfwnXhN2tz2wWlEOYMP4k1ouiLrk7AkC63vp0Sosafrq8wP8YYZu9eoP3');
INSERT INTO seasoned.facts VALUES ('globex', 9130665711283819577, -3840085505143859159, -6656789979146575194, 'active', 1798704708102169, 1798704708102169, '\x85c91e780079961f00aec08f3d6b25787000bb2b997bb035ca3a00d99bb534cf9aa39d000000000000000000000d35c274c82b009c0013ba48bdd8c0cd0f001c0ad18f2fba5520022ba08e60d0df88a0013782515e953d18460049e55511718979d50257399946a2392fbe006c00de14f994d78100', 'x1:t8Ylsa2jGx2Pjm/uBfyqZ+hVfM37iX79AGp/haGFahz09+kkqwSGl54VzXDzENkuvMaPPznkNPuGCeUVjmkjh6gsKktmPEy96ltb2iJmuNJQi1CCYBPUre12uB8NgJSp17EPF2r9E4/fWqi55AGfEjcEeZSWHYLhF4sLIIDC+/g75gQNU05VgCorclq5ygACJcvFTZy4+4UlZDUM6Cz/oAmy9yhd9JkP1K27chlG/pLmFcIqkHM6QBU2bg9X1D8wemBgBADYPvweX+l7wD3f5CuWC515GcDGo1B51cuP/BqpyXG/K+tR6LVISExZA8w5Kz681tw0pBUikiD4O8k5NIVHQoT+/Pe3L/9NAmRkofjTXbiNEWO8spUa9diOr7aygj+n2Lsa1Vrikd22t++8LNrkT+YIf+5LWNjhNzwc9oyOKkIidyRlouc9tXUossBPGgTzIEwSVR7SjQ2Q2oYCq5NX4NXwMVvh7yShPI8Krlnd77/tIzj485kIBjmH0GCI1eWkacEIIFixreoBjnvhUVSryaHQf2u3UPbBw7mnWe4CMSxZ2OIUlA/Yhpslc4XaVeBd1QB4gV4fon/aHqWk5b2P7ynrHqbDbQOR+ylJlFVEBOeYjaAut4fLKwEVFzdXprGjnLOe+9TfN3M/hpJWZH3hJEYC3B+4JecaTp7Wgo70LCQnkW1j87cDmX8x+ZwRYdJ2b9M98ToSc7v/aaBP+9u0aB/AZwQr96mtBPyf9eyOIcBxQQBkJL+zIcPiFRrU7LVatR/9TrTeBdFPIHZ17o33MYIsph8ErStbvYE3NYplCUAHtO6TQpzQsf0djBm4sPAZvjl80YuBrQRqim2pzrXJPaXhUtZ0');
INSERT INTO seasoned.faults VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', 6105214600020729735, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798704707681840, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', 18249962561977583, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798704707743797, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -6445975867247017714, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798704707891227, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3767584221241520834, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798704707980018, 1, 0, 0);
INSERT INTO seasoned.grants VALUES ('acme', 2252293008062331600, -4266057800184002160, '{"from":"billing","to":"shop"}');
INSERT INTO seasoned.grants VALUES ('globex', -6508798648205096250, -3946521905045216068, 'x1:ZCI5a/XnzC6vx6YYM1OFj2Y/mqs6spiN7rjIegfSSOzezzzLCKPQlWPaO8cunHwr3gejgld+5t0bZ+TZZU62ihYwW3KhdA');
INSERT INTO seasoned.lessons VALUES ('acme', -550412751851879992, -4266057800184002160, 'validated', '\xdeae2022dd7be4ddcd39a207031789c8', 1798704707684890, 1798704707733972, '\x867a79f9c50113f181c11721db64d03a470100000000000000000054ba1454f7c39f87006bb670e8cdf6f423016bb888041f89ee5001', '{"version":1,"id":"f85c8a84b60601c8","status":"validated","scope":{"project":"billing"},"task":"Run the billing service''s tests","run_id":"first","basis":"asserted","checks":[{"name":"tests","passed":true}],"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green","evidence":{"supports":2,"contradictions":0,"streak":0},"occurrences":2,"created_at":"2026-12-31T08:11:47.684890427Z","updated_at":"2026-12-31T08:11:47.733972992Z","verified_at":"2026-12-31T08:11:47.732753563Z"}');
INSERT INTO seasoned.lessons VALUES ('acme', -8128692555004048905, -4266057800184002160, 'quarantined', NULL, 1798704707746535, 1798704707746535, '\x', '{"version":1,"id":"8f3115305a9f09f7","status":"quarantined","scope":{"project":"billing"},"task":"Draw the sales chart","run_id":"waits","basis":"asserted","checks":[{"name":"review","passed":null}],"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green","evidence":{"supports":0,"contradictions":0,"streak":0},"occurrences":1,"created_at":"2026-12-31T08:11:47.746535638Z","updated_at":"2026-12-31T08:11:47.746535638Z"}');
INSERT INTO seasoned.lessons VALUES ('globex', -5539819110651363805, -3946521905045216068, 'validated', '\x6e65bb24c7356ca56bc4ce58035b22a5', 1798704707894131, 1798704707963728, '\x960794942cf8644101a68b4b19da00410e00dd8a7196bbbb83c2010000000000000000002a644ecaed7ab926017cfbb436642a163c81', 'x1:s1rFF9Cx7CRZpvJ3s/ggw6gIR27PPmNz6E7V7JB8RvaeCYd15664PJQV+9LhXKmLY6v37GQbZ3whr+xptfPzPqeJO3bk7vR5ccFd4esBOf4FjtuRAHgPTWeJccGD2AeKLc7TvgfMbyF9ek5TrIWcJsYWMXHPXXDEkjIcsW8WEatByqzt9Sc4EDpZOKVTZJGvK6JjrnBJdeu8+uharm/ejDFCqr99yZAbBNQm2XtSbuxGbz0KrApp4ehNz33Siw8/ATa3N0DgWuqtLUanFQI/wzKZ4LgnudrRtoecyn5qZIZ+sT1io0XZMLp+5usRm62iVr0bp6kJYR3pn8h6HOpOc1RYVv/oGS/u3MA6sy/ErKjk4whnBZasLLgxxmlAPTa/sFPRbCGLu7299ZXK3mD1R0lehNKLICjLcTWO+rUiQpUP7uOlZbsXmPqBw8estN5tuWV+oNA0HN6f87d/z/IPW8mibcs1GzrQ2mHEUIl2EYt7IPHt4TvS52rjN5KjZjykIctuNi9p0khctCXzhTOv+ITz7jLAVPrYFZ1tRFANfZ2OcLiRpM3J2bT8/EmJDLwX7H6NeWeOGc7Oe/bkqRtWxTvIPfOfQZDDmwJxrCJog/lT+YqITz7Yuvxw4nkAJeBj4y7g8e9NSVDf5S0Ib9N9efqXkF2bfwkh7r2p6MF4Dy5LvRMQtPavl49AWAWn+uxnbqdQLQmZjFPWeWIeqY/vOwFnQ+la6AsjFduBIv5ivd1KE1s1zRRkmCqUTZ7KkA1AqGWplzK4HS1It0CZJnv9apLO2gWR+X6k8FwmbVQMFO6//RDS4+lIPQoM1+Y+NV/acbKuwmGg9U6ZxtO4U6tPGrRcpVUhhrCI39B+SBfzao2L6rys5/6wG6yijtcoy4ES5AS2QqGv8wF/AS0cQeWd+N7NIPY5hnnGLkG8TIQyVRiSae0Z91lFGUZHQiPfR77Rs+kV0fKJvzgRDl1c0wlYAwlA7jp6V9+PBNxOmN3kCOIbQiG3rk57GZVaRMHemw4CWouo/MEATCmuZFlvVdDZ5fOasfrGhiXrshDoQevPl7Jtssk+SOKwWTdJV8tXWsezjKhgSK4yIyUACy8lNvH51i1twOw+GntW10D0liKNz3Rsxms');
INSERT INTO seasoned.lessons VALUES ('globex', -3258132683767295421, -3946521905045216068, 'quarantined', NULL, 1798704707983407, 1798704707983407, '\x', 'x1:hKZ0MBRKvS1Hr0qD0hGUi8JgjL3VHzXubyLQptZYxbzhmyJcPQx+YYTYq40Kq3nUAPblPawP9buQg8rFX3/X5nml846Qx6/ASOjp8JcXG1HU5jYifCfSYo+2pm/hJYwvfcNs9y+vbWuY3uobTqTS0MW5Djnhv1In3JB3IetWfnk2uhPOmcxAOcodKeYZs8IIdbVIBGpPmXusqOPgSRKeQH/YsiYK7mFpdy6Gnbh8OIzbsuvh7McfnaC4WUcIv2inh2sS/u4nV1RvlksbrSsUcNysX2cFGqm1rGMO0kvHIy2JBlKw9eQEx3roA/E9CxOz5eDuwSvsIsMfkQU7fejai6k0wx+F8HaT+hF/un7/nKo7tsNZ6Iyjj4n1xGgcmShRAeogmDAg4ON6HYdw2zq5cKqmV4bKy22GN3HhDyjO2hRGFL9R9pECiLpFSl9c4crT3GqsEmb/Mz3PVMAuULlgRBQ6B+sVQ9HNRTbbLB7nE/jSUwlPx0TZcq9us/lRqsFdsX9iJuTeL7jFxCei0OakGyZxCq3eH6k5doZ2RV9zHVDzyOY39DrllNLs5/wtytwoeyvyx4B53+2wnmuxRrSzWvbWih+pdiyDFbSoi6+BkrI4JapCLuEh32PhuJPeAp72LE+W0+evMDnLMq6gPbJDBBAdD79WQDXYJWvFRfKBsp/3sBgPreCcfc7G94jLBGwQLRX1mY0Zmv47NOti6ZuRiLDABvtrbJE/zEsxkEwu8NVJVUt4XKQRjaES4gZ1sLotw20wZNgw4ebxOTR5ehEfLCMi/tUlAuiUNh4rZZpikDn9u755Ch6aT0VxDTENTjjrZCdI18DmmvDT9iP+lExoe43AKnMAaBGbOk8XbSpbXhC3r/XVa4a0JKKrkP1TjhKYBtOd+xd6/OWdxmnxbOb2R0kyifsvFVMtLVdbZyAuisLCZABXhou4UXssu50tF4Dj7Fd+cBZ88JByfakMzGToo7B259SO7dMKQdqCLefEBK5qP/Vq8hLZJzZM9rYsYMVSgdC5czRgvj0tQ29e1OqVfuC3EmFksXz4eDQA2j5s3Q');
INSERT INTO seasoned.notes VALUES ('acme', -1758763410362631901, -1155947507202320678, -4991783752253218839, NULL, '\x99531260154f12d8009edd5a01adde81f00000000000000000000000f5844cda27dd8e0259d97da36c455a3501', '\x00000000000000000000f5844cda27dd8e0159d97da36c455a3501000000000000000001', '{"source":"2026-03-02-car.md","date":"2026-03-02","title":"car","text":"Repair the car.","passages":[{"start":0,"end":15}]}');
INSERT INTO seasoned.notes VALUES ('globex', 231480160319516898, -2332011939918251111, 1171173330801804555, NULL, '\x984ff85b1b1a715f01ba3753dff09a8fde00000000000000000000039bd5e1667a6ba6020a4d848e5bf1294b00', '\x984ff85b1b1a715f01000000000000000000039bd5e1667a6ba601000000000000000001', 'x1:x+mL6ZBHl+AIa9kveoUEmbu6LLxndFX5CC1Y8hMjtBxaDH0fzAqa26JWXlKfWyWGRRH0QSRKXxZSHQcoKIA5R2nwvWu8Zi/zKmomI0r9e04h1QzSnQP0f50i2mkkb1hYDz40rnYOaajsbGRml5mvya75lYWexEkKUP/uHIwtJ3/Qg3+D2+e+C2hue/AFmbCzFJc4BmLBMwGyZlSdmg+wHR1Ebw');
INSERT INTO seasoned.playbook VALUES ('acme', 3772634503340081397, -4266057800184002160, 9223372036854775807, '{"runs":4}', NULL);
INSERT INTO seasoned.playbook VALUES ('acme', -8582873306123484814, -4266057800184002160, 65015, '[{"entry":{"version":1,"id":"9dfa05e8db115eac","kind":"fix","status":"active","scope":{"project":"billing"},"text":"Fix: `pytest` fails with \"ModuleNotFoundError: No module named ''yaml''\" → `pip install yaml` (worked 2 of 2)","advice":"`pip install yaml`","subject":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"symptoms":["ModuleNotFoundError: No module named ''yaml''"],"runs":2,"failed":0,"met":1},"keys":[["install","db706ce2f06f38b9"]],"program":["use","00012ad5b22897a2"],"savings":1.015008664322412,"order":100,"repeats":[0,0],"lessons":["f85c8a84b60601c8"],"before":[1,1],"pool":"88e38233bc53c172","topic":"716184574dda47b6"}]', '{"scope":{"project":"billing"},"topic":{"id":"716184574dda47b6"},"met":1,"met_verified":1,"overcame":1,"overcame_verified":1,"mended":0,"last_met":1,"savings":1.015008664322412,"ballots":[{"choice":{"keys":[["install","db706ce2f06f38b9"]],"is_verified":true},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"]]}],"standings":[{"keys":[["install","db706ce2f06f38b9"]],"worked":1,"failed":0,"repeats":[0,0],"streak":0}],"rulings":[],"before":[1,1]}');
INSERT INTO seasoned.playbook VALUES ('acme', 7580469652718064556, -4266057800184002160, 66440, '[{"entry":{"version":1,"id":"2605eef5cb3d4cf4","kind":"recipe","status":"active","scope":{"project":"billing"},"text":"Test: `pytest` (passed in 2 runs)","advice":"`pytest`","purpose":"test","symptoms":[],"runs":2,"failed":0,"met":3},"keys":[["use","00012ad5b22897a2"]],"savings":2.440080820682767,"order":0,"repeats":[0,0],"pool":"69333cfc70e393ac","topic":"cd19f340cad4a14c"}]', '{"scope":{"project":"billing"},"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"met":3,"met_verified":2,"overcame":3,"overcame_verified":2,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],1]],"subjects":[],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]},{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":true},"runs":2,"hints":0,"entries":2,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],2]],"subjects":[],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"],["1ec0c212b9b1c727eac129c83a29f50c","f85c8a84b60601c8"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', 694302045437507807, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"98cf815681109486"},"met":1,"met_verified":0,"overcame":1,"overcame_verified":0,"mended":0,"last_met":3,"savings":0.03,"ballots":[{"choice":{"keys":[["install","7727b6c2d154a1b3"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', -4689085015963495303, -4266057800184002160, 1152921504606846976, '[{"entry":{"version":1,"id":"13955c5aaa78ada5","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"beed060595e39479","topic":"13955c5aaa78ada5"}]', '{"scope":{"project":"billing"},"topic":{"id":"13955c5aaa78ada5"},"met":0,"met_verified":0,"overcame":0,"overcame_verified":0,"mended":0,"last_met":0,"savings":null,"ballots":[],"standings":[],"rulings":[{"entry":{"version":1,"id":"13955c5aaa78ada5","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"beed060595e39479","topic":"13955c5aaa78ada5"}],"before":[0,4]}');
INSERT INTO seasoned.playbook VALUES ('acme', 4877041652591087336, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"met":3,"met_verified":2,"overcame":0,"overcame_verified":0,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('globex', 3281651043851314108, -3946521905045216068, 9223372036854775807, 'x1:J4Es8X6Xrr5sNpp/bU5VqVavqlCBXXdEaL2BFoxl8qxSgam77XJUy8fGtHzerhQq87o', NULL);
INSERT INTO seasoned.playbook VALUES ('globex', 564357071806706910, -3946521905045216068, 65015, 'x1:oi9uN8lgYTJwnCPLHd8kOvqqIdq4PlW8LrRHmjvTNt3+6AXHlbWbJtVxxf4r23OuhQi+TLyc9lE8Uc+9onK/RkQMpkPFAIRryEuDpaucyWifmquN1RoH88yZqRsthbI4ER4rwA4j/tRLQnVnIudaxHERxoT89R/hxx3XTjs7ooHPN/VWzfW3O3mvbWhL/1tofgGVG6XY0/xIdpnqHIQ4v5OwMoHapDYvQ0FuAlvQsY1ygOhE9xIHCs4lMdONEmmnmnGYlqZF9K4QyRQlj5WvTpDIjrWdYguOHBsumfgzpKoUbNQfDcK8PlU/cyKQlmOluVyB3NWlQLM6KNe+U5/0kzltz1aFygm9DYSEW7pt+5un7xsY1DiGe6ky4WVeRt8PQKtYYrTgEDxwPdszjtIW2t8fXezf92wVHRw33fS7CNoHGyJxoSVTotmLroJVolec+73gIxssjwX0367B1gN1XRs4BUsiMwYljOdbfPm2QQWNCiKJF5VTx3D2TIvXC7w1R2+pnqtN/2ivm5ilXpTUcDeOGN3tCU6Lp7I+D2aBn/WdmYBLTriTYaufAvnxhLA1FpFBIzK3FDHqscq2arC9v5/wwO39a6rjr2ircp5i6pc5AJDf7xbwax37+/mQPHQvrSC6VQxn+BL9NgZbZCVHbfWS6yLtq6Lz7JAgio7NN0GsGKHXt7C684tkb+lUkxJHaODPkaubR1mHNCfENkcKR18su2qaDpd16MqiSY8UKKlwdr7RT7GwmTOuJFCyyH42aP39WU0ut2sXTIMosdnX2dlD9lYSiiyUwJNXBgYV3h/6WMLb35tVY24MMmwEcQQ411LJE8TsFDPS9jM5aCyRqI2iV6k4nQF1lUnSYH7BD6wwS0Ra0fr5ynoF90g9iuA6QndJtMBRyHaNB9O3tgK6f9/d/IoxWxSER34sxTxcPo96WXucrWcB3D4d46raGQdJ8g5GSfLFNvpling', 'x1:kk+jpZNWTO44Aa5srWnSxdzaAwdoNJabnPkpmqSTU3EBVpVEOe6dX8Y3JKluKbzzsMWY6osI4PREHzB/r5mdxZcyrxOX/0M1bvVbdsjJ0NQjbqQL1Bt2v87AXQQxcwugwdRFsJ5VYVAOElgwCGFPN4/94qYk7jYVADhbHwnfKOvzpN34Wm5Mb133pqxWwnOi5GOWVze4TOtCSsoz9yuHXS5E7qPg8yITKg7rnPHdappn/RoLPx71cdzXYQH2z3REK4106UORTKz4GWQv6qHfrbBvsQr/P4IFLVTtSQmCE2QQ2jUyVMHcgtiim1e8Mqx/zZefD+phXBV2NRBY/oQz0BUlgKbbn40381WERZXSL6nfpsLtdUVnJRmrdbKARsjgwU9f6G3h6Iimt/g3aFymDjEAHXMCSx1/BKRo27XpifsSfa9txUsXjEo9SldPwscd5tGdOVvHhLRRVvwsEkWROiXx20RVlhr2levC786hYD1re+gGP8hzq2aUWU41ifUacoPc2ZPkstdrc9hceyqvdIavWHgs6eWrYC+qJx2WgW80aUvKwIie2qfYZL4EPvudbkeiPtl5nJPCEwO83moQHO64q+WbFoVUMmJ8iRAsGeVjqVcDWZV8nU/NLzjpZ/q9ok9YdN9q2GNHnLVe3CPSq7LsVGE7Ru3XK1RXYb2/GD0G2ovW7QfikJIDoA2Yk00c5qIVG3I0/OnTBLJ1iGjhXL6q7tHPnTOXLPpO2OffJpjizoh5SvENTowPcUxFz1odfiufzQAKakiAle+pcQdQ8Y9XNtr72iYa8quOsl6rrGXnp86/YLHfzCj/8aqP7pQ2hIPfX2FfIIgTDzxS1mQu47uMldrc5Onugfi9bE9nYJWA1ikyXaQ7usTJ2wG7+P24AfnyLvLYSXzMJ/e/NntJvDKVHqz6uDm4LJkxj3qNNWtT9/E6zRyUZA6U+NgghrFplBu82IL3iMP9/SpyS7GMr1QEz5GEsyV/IH02eIJz5iyfBHbtfqzLC5uLHK3MCMr+gZZvfuaSo2u+FyiNJASn3A0Xj02Zwp+bqhih+3Yh2FrNlaY');
INSERT INTO seasoned.playbook VALUES ('globex', 421010845012194673, -3946521905045216068, NULL, 'x1:P4uGivYoPj7uuwq7CFeQG14+KD5hRWaCw77/wEQyJmdK4+XSx7FB0NMN', 'x1:gcgf7gaAK/OEeaOIUPtlU4NOUoyb6skQ3LEgJSxGd44LnYVIT7kokh2L/ZZbXjmeR00ZQl/dCDN7tIerBuNAUjylw/vTEuBGQBftOMCyg0duaDpXvXZERRgl+Y7PUX6vV+AucYAr4hAv9EacEsHqH7Lf1iSE4eYm1vcZVyweDh+FVALb+ublobaBsnt/vVahCE0U/cYNVsipsqriYR4IoPoTYT4LrQhhlArYUGxnTTdHpDiJygU6a5KkMsJXdbbfHXrert+1nK2f9xtk0PWEjzF6LX8YZop7iqv+enGNgc0yuHVKTU07/Pbt5JevowoE+7QGqV3zRLOcTS3ZDlAo+ovxP5VrdwDu4vFAwdjIMtlzUT2UagAr8Y7lSIfGSVhoZh4');
INSERT INTO seasoned.playbook VALUES ('globex', -6524721435103929097, -3946521905045216068, NULL, 'x1:0bu8StBZbtyFj2TYxTI6YG0JwUBT6jqt4eJkye1XozfQcYhF4Hn48j5K', 'x1:LHdVZajTnlopWfpCw7DmqsU4LFxPRqq0CAQkWxt3SsrRtHe/V5aCbZYv7hvwufYjkxY6NzwMMTSNrLtj1ycjOJVjLselGUsT7gyH7dJIdaaQfrN+SnEuwS4DpeH/a7FnVRerZL0rmOfs6S4MeOq0V3oL+PxQ/bTfF0B+e5ngrG+80BRiBHK8HUh6sb/XHYdvY4b5DiZTL2T7x/tuZSWw6UrTTA3zcLAxmvwyU5RqphTNUcj+EzpJqMB2kEOTZvR9bJdHsZ5bNhJ/J3Gt+jEaG7aVmmnsGjOEzO9a0ZNQzPx5k8duvZeHZu0uinfkSC42zPfNH3XWUlg86fF5XJ3RGy6mVXehIymgkJ1lWD4jPsLui1ntnDKESMhKTxtyUbd3ihvDY1yhE40tZPwEdZeiAkO4/lDwn7HXhznd5RcyVi7CaZJLh7w1q358CONmhNSbiSPOrqQMOreEq411kuCyOGrfAjnFq+tzyHF6MiARPTgIU/ZAHsgtFhxiKGfGwb5v8FOucrIaPGXRbejpGG4KF7ZmuJ4EvmEI9Md8ROUh0DJmHpXNZQc6mGO2WyIOsHiOXWIYs76kA35xiFKheRUQOZkM90HxAOT35xpC/LqKsQ3InlhmPvbeC1SqBYoLEWXrjB7izw5sC52fdKE/LFchvtdJ6DNYlGsjBekIA+SXuZWLhm+djYbQwehKajLS3H4worPM+ctwYv6+qcd8iS3GoUOHoyp2BdTnkPeTz1OlzcGXAPWckO69R05btVeHWeyM9uEinco/ZPsEFVBgy/1RlaPKewvfWzG/YGlFDjcWNObhb1v09nrckvmfUcqqJbKxMzaNKH5DWmtnv8J/ADgwP5oJpipsDjl+vB9NjYJxIPtLULCRd+LpoetKpPcKhOxCoBr7gN7QKv1PHGsSzIl2gIB7SGkitGUC6w1XCj0G');
INSERT INTO seasoned.playbook VALUES ('globex', -6649684147019364284, -3946521905045216068, 66440, 'x1:xbu5CJ8u429Gz664cwJJxoGbxCpQpZq4dplIWpTUOfengOt5Wd/u9EsQxQCBrv1riRwGxLKtM1EJRJ+RMTBFqhvYPm2lbh0iKqf/svEcQK2ynM3IuzROlKzPIdEGJqAP+6dJ4gNx/M56qUL/dBjXjFRt/Hav+3nfBMhaoa7WPIymTTF9PgLq0bp5WoNuroJJNv3HAeRo8RERCdgPWUQGvite25SJ1RcGDp6kGoF6EefYH3hQEw/ov4FlKajl4g3qKxMKElXzcMb8AhEOAM0ITIOHfKdwl6HrSSio4UgZdbUnMaYT20vsWI+zKeQDpWVQqmzpaiVgDAJt1n0ZK1jDFDCR+co603fhvF1NeR2GgIB9jflzh/QA76D+rOGaVgQuG3ZMAtig1gzdAxc5SDhUJxLEpjo5TJ84GR90d4oi3wLXkC3OiduijxzUczoHd+qbvXpboxVNlCmf+WHnizzmBkZ4RRdIUFDLfhAulZKLvHwU69+r0o0yVpblwvL89r//8/3o+ACsk6h2xtF6wMubLoa9m720pg/AZXWXY5mH5iJbXQ', 'x1:SKB7CeW77hQWIbYdoMKQFHUyeASK7p63KeNEp8BAzjmDF2PGJWxHet4CKNV6r20KDsZj5WLdNSziGVgsVVHMkmXRDKUKYthBTSPMNv3zVwSTQX5za9h28xark1DK2ZuF8iQA/bKN/twlkKGeC2g1Ptfken0RTbDYhGbNozXCwOq9YfdRsqRJY/3IxL7QmpAR7OjReEocwvn9ZeTBTn2K2SN6AiTsig644oDHDDTPtF+2n/NeK3fc2ePYBVUPvnYwfgP/XzfNTozJTq/5DoSqLJwSzq4oYAmH3iIV7hBMtH9ynygv5usYfDMhScmC4N5E8gIIBKOt5Eyp1B7m4LmRP6kHQ+yJN8sBPaKaocm42R36HGm5aL1r9ccysJqBpfuwomLWVPgTTeaM6Rb/F4/z7eI2up0kzVOkUqAyhaa3RYN/FhA0/7zW0AsaXD0wiopYttTABI3kTASNj6N9gh1xt/ApaBdQnxKfl/lLQY8BgPO/kzotz9/sWYrebsDvGL7jbR4EA+GObvFcLHjMuoHQIQb3WfDCRJzjTBeoIILxmFQqM9IZ9FVqoJ6l6bl7wNFTipPVtJ3f7qmyqjH7MVhT5Dtg6FDk/4kvZVk4BXr2EgNWiz6tnA2rDzirXJF7wWarwUS1UvuCsB1jk/V+DAobgOBjVUnDROZsPAic2D8d4PQgW0CnWdnbIt9d1ncCmtwSPkizkU5ubwfYbuNptW+NXmrqsTcAYXWlgwV/iC55dQb2CR7SoDj9EOIijRs/wvX8R5RS0x7EDZs2p3eKmHX1jLQOb5DxzxKiiW05umDFq0BjgzNEIGhrOP0WQNkYLqAjieoC/jdm5QvUBRjWJ1ZXLVM+q2VwgjAwohM08qLdZ5DbADjmgK/HCr4YVMc54CzVhKybRS4Ox2wOzZWi1dap7/cjYCMS2T9HSb7SVNB5lFS+Q1ionofnoE7DRvyuelGly8XJ0mrw+hnZJ4DHIUbau5XzsltGquLYk/zMcV8Fs6H86PmP6uHchVGBYa17g/NPW5zniW2woU/v3jrJbs0sNLrCfRYIXxtr2Jvx4CdXChOlpxu1BTTErO7n3+sVk2iwdZY3BbCassoyqdZBcWXqRdWOGy5+6x2sZWgYe/ikVP5eLRReXYBB+W4x1aa+JamvjRJt6ccECPI8/CGsqccRNmMUgz8tEzOJoSbToxO/6RNAkdE');
INSERT INTO seasoned.playbook VALUES ('globex', 2867715958931797094, -3946521905045216068, 1152921504606846976, 'x1:fdTCByfSXzkH3IyITpz3RHnPffbFhHNTlolheZEgBcBTE2HgowiFrDMZNL9VEGshhS7eatsp69T1oMHTVItyhgBSZ2mdt72u+IlO0oYH1NMCbCSrEaQqwOojtbS3owLYBte8SY0+8eJe4XvQKz4LnYjU8zLA2HFDHnSBCB8u6Tio4wAPiI31OnNel29Y4sDilPBKSkygKNE+h5Q6QHqLgGTg/uULwznWJqiX234VLTz65FaJOIIzHi/QwD8w52rshuqmuT5lH4LHmgQbvmiTlOm533Hsqdf6EDMnPJkV1kl+UO9WIeUls2u/h/sCYoRG2+V/yWNw8oPL/NBOAg8yEIbFy8q61jzr3wW9S1Gxd1nv1RHg3QlUA9Dd5nb/lWK+YJ3bXvJko7RFO9JmJuae9k4fw+vwc4Q+ChTmPM4VBHkhAiQYQQUInLuRbU6DhVBB8lZTOFpH0yx/OVBOrSyulb4dtIo4k37hZcMHIrVXCHblCA', 'x1:HSniQVP/DTt9j1xUSrIR8n07Q4gEF97HNsLPL0jfJzQewqAOBRzFuEzX8dNFtZXeyCizheb24sVnexHvg/HyPs30VAbJW4X01HNs/lFjrFBL3PR//XoOcib0Ka/ubApEvpnK87X1vwBFRTy2lZMWbnk8sX5qDOLI5MLrBMxPnCs4X5yPQKQKaICMH1MxIvLenSE474SoC90Nky44W4MXWlZUnxo1h5iTZ7xfv5tZpDMGTv+woeFVS6r4Ci1kY0Kk7UuL3WHb3FRXKhmOW7ab5CiQfHKjwtXnhNxRh1LQvAJNQ490xi70zLnio7iMuNurXMNSDQX1WMKUa2NWVkozAxtx6WYIsg6aF00hJqQsVqadXMXuszVuZZSquwcSWYt0B8r7IzjThqxu3WBGLeGgEFQMI1X6XIvuxzuRBxaC6vD9oKCQjXGMbvDX144q8M82HjER3mvjqpUT7B0xxiKYEPFP47iTxzuXNxUyA92ZEonVPi+bSucxxv6KYE4CqUruaGVYMMbzr6AeGFJMdZnF3uIvQI2tIdaYngjk+AIhfHdyePg3BPDbreY0bjQVTR4fkf2Ac90sv1VVrCP0rMQQOze/x/MsBAVVuAUAcIehycfvoQo4Z/knNEN1M7h2VE4SryZF8oNBXp9GkAX1aUc7CCprA4AwB37o4dstfTciJj76GyYrs9sTnOVQ/7hPxa1aSOybkhUmtExb675oul1AEPTyl0fvScobkErjVfFYRp/p7Jjo1OKbGmkWQ+2P+3XukJ8l/uwLVA67yU+r');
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
INSERT INTO seasoned.runs VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', -550412751851879992, NULL, 1798704707681840, -4266057800184002160, -4266057800184002160, 20818, NULL, 1, 1, '{"key":"6ed36e51cff0f650d5b6a9915e4280f2","seen":["44d6116d024c264ad63734505b235a38"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T08:11:47.681840593Z","run_id":"first","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"543af9f46150c8b3beb8b99966ef317e","playbook":{"votes":[{"topic":{"id":"716184574dda47b6"},"parts":[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, NULL, 1798704707732753, -4266057800184002160, -4266057800184002160, 20818, 0, 1, 0, '{"key":"1ec0c212b9b1c727eac129c83a29f50c","seen":["24afc6846b1e2042939951ef32fb9e1f"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T08:11:47.732753563Z","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[],"strength":"worked"},"tally":{"attempts":1,"calls":2,"failed_calls":0,"call_ms":0},"delivered":[{"lesson":"f85c8a84b60601c8","usage":{"applied_remedy":true,"symptom_returned":false,"followed_steps":true},"feedback":"supported"}],"arm":"undrawn","playbook":{"votes":[{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"trials":[{"pool":"88e38233bc53c172","keys":[["install","db706ce2f06f38b9"]],"worked":true}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', -8128692555004048905, NULL, 1798704707743797, -4266057800184002160, -4266057800184002160, 20818, NULL, NULL, 1, '{"key":"02f00f0401429a465a5a22eccf0b2036","seen":["7d4f07d2e6e0872b3fcbfac2dba7b08f"],"lesson":"8f3115305a9f09f7","scope":{"project":"billing"},"at":"2026-12-31T08:11:47.743797149Z","run_id":"waits","task":"Draw the sales chart","basis":"asserted","checks":[{"name":"review","passed":null}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"4802e42d44fe02942f435865fd331645","playbook":{"votes":[{"topic":{"id":"98cf815681109486"},"parts":[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":false,"lesson":"8f3115305a9f09f7"}}}');
INSERT INTO seasoned.runs VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -5539819110651363805, NULL, 1798704707891227, -3946521905045216068, -3946521905045216068, 20818, NULL, 1, 1, 'x1:MzzU1cmK0n66mX0xPa0ddHyJElLLy2meKbCCnKh9gbviagG4D5p8z4ApBsBsN9hJEYmKvfKgGT8ma9Af1HEDtrMQlMpziHbfCHae2n77iYmYb4tuhONwFd/AltSttOPiGGsmBSXQa4A8rJ+lUDNfWQVx/J2izjCgCpLc7wYjZnDdafdN+GzJV0msF7BW8y+OYjMvoyrBh8DODIK7NfxNwHL4o+NV/X00a6MLmoeaLHiLaSUfXEaF8N+4JNlh9Gjnc0L3rL+1B7PmgK4b0lSCvyfo8UYS6tc8M1FWWqvkVku4vW9xVzeDjuJeCdg1K9/nwIYVr6WpUfQC4I8lHQG0iv11vyI/13OvsHLkQp0kUylRV04tIUOvaSTXfkE7/2Iw09nCRBEmK8rIH3/9g5qux2CXTrn9M0CmXLq8TkRe5rhqkPa0P5U0crVR1YsjsN612xCiEKbPw+qEj3n12tqUqYEUAxdASjbG6A+OqPnf+T5nUYqJMMfG7YZagRw0ZVY9LsF9r6B2mCiXpCUbfK8HlyB2J3MYxfapSvod2BZ/hzNN1r3uiBoBgF3CGk9SyFyhqMlPpfYKojeY3dWh9dPZxxzf6HhrBnBh2HZ3fq0+Tmzb57RFq1qmpnPIpB2d6OcWetRAXtAh/BSS+bXAGTr8nOSy70x67uEfcMIh4WFqFHRdC8qsBMXEG1JD1pRY6BXcPkJij6SmnJ16tlS0ehRGK9XnCWtLQk3MylYLxlADqJaKEx7EMTw+yglhGvI7q/+iVHByoedR1fMMvSmqNJrZf4CZWtt5zf/U8yyuM1AwtJ40g5R4zGSQnSNAsf8wO4I+qU5owfnSzqBLQPuaZO/NRpNe+mYgziuqqJHR9chDDZeHIzqZz9T7qePhat6awpbqHf07A0D55/qz9kxQdBmF88qGWB8943IyoycjeGOJ2UubbnoEXXLT6PcSSSeBnpLEV3caPDtfWgnfqY2t6/vS//TdrTU9e50hCb7dzg+VyAOcwXfbyr/XCg3UwwyKMHydtD/HuLaV2QDED0HG+Whc0chW82jEXdjBBCc9Qlw/v86pRcyJU4ZIxHo8EUqPUEt2Wwd6bZFKDx4Vy3hIvOKYTYvMGdOs4iDTlf0jxMT5hxUQRohN6Qz2p/6HhWoaUyIS/f6CZ9nHCEXMiUilAK1sTN7tKljxpu2l7a919Wrv02+ZDOoPeLe9CIOpeG3PPwJYrCuAlWk0XNFmlhYSJL5x6a4Xj9Fn3ddjUGIIQj5+AgrfTsXMBspmoI5+Calg2Q/G1LhY1j5HvcpNkV0fzSe+WYLA5vG83ZZIpeOthHaBflslYeDa+4FwIdgJ7iXQrlXSQHfKr7nsmIVPiTgk4Bf/coNt3KxaIfpduM/Id1zY58CCTyKZsXTeh6peHzyefFQ94AM8DLkJT0aHqEBQ+7RVupED6uKgYeO1HDipT7CiWQMCSS0nG7hBEdVINIYrDVggq8fYkj809xzDQ9sbgu8Z0MWatxuP3dnMP0KPTeh3rvqEjE999Ybuf1kn8CT/nQCPR/JmEvC2kV9r/d6BFzt6+KIYXRYujL3+C0BQ1vtmO5eO9PumiEPM93HPiOAJixdpHjB1TkxmyALQgRdItRYsmkx3FURqSVfyEZ8DC9Odcg88wfQn4aZBLruNWwpS00NEHw6+E3hSi6vnJ0cgssL3f3G5JsEwD+0+bI4P7ORGGg9E6Re8nBWMjWhcBcgVfimQqijv4yR+q13Px37h6CF6PAmLbw2JyIKmEj13WMB5JpTSXcX0slu5omPMxr5+qaBNGqpxJcvJrFH+tw4fOZ6bG9xknHD/fO3ZZ5GTsHyrxplSQWBfOpe/Xloq9DQtdrN+0JBVIaJ5un1rDtp/CuFjTQ8Jbzw2XR/S0A9vO4tMiHw5pYFO3e+erNb5IeKg4HMFEngZU+tb+m79Z7XaxdGFvps4oL7imh+okaaNuwxZufJL4QbTqaibVCEEp7MJyK2xegdIzN3a6bpL+GUyR9FP62dNC0UEqN8v+K668fkwv+a5Xdz1mwyaXzeXvYIlE7SIrmZaeUIoiAK1qnoujW9Y0D3dAXRH51K+Gbjp9RgkSPa4LHACsQdeM7BC7xtgIldSMtRFFcBA3GRVBV5+PehOCKZzMdEYbNyLsOIGLV6qtYW6JWQhsW4EM0wEZS0Ko4/7Fx9oqFFUZ5MAKljHWfkbrzJmCoUs3U1xflZ8wkylniyWuaCRnXzs');
INSERT INTO seasoned.runs VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, NULL, 1798704707962480, -3946521905045216068, -3946521905045216068, 20818, 0, 1, 0, 'x1:cFaDq0920VGvUrQbetDT8Of5Pc1i90TKNYsxT6MbCjHrU8rZebUyvXGWRhCoqTdusNvM11K2hkv0Nl8kozpm84wrSk7trs5hjqXgIMXs851e+XonN3NE6LP6Ho0bXewT8uOna4o+I3B0wglOQwllsTTqYLSLS59ZF/dMfz+VSXQyVSV++858THpM7qRTkCAOaCbJFnDNH0Fk+EjRD0TrzA5TfCu4oKCARkBwM50Nmy5g2mbZ8VSTEcygyw5Gl9Mud4wF0YrML9IbkA3JEQFJtFzJqnHoq+0L/9KG4brPZVZVllYYdaNc1hrkp9xRr5BMGjfgsgjt6bjcgBpmvJOWTPJOsCbJgmpRf2QwOJAjtRJB42byMSuix/ost7rtgpriZdiao3fvIXyZiXSZNvpwvlBtxml4jonSj8PBr0pXFj/Y2+pO9xIw9RT0C60/3d3DhYU7vXNw6InMY1k/FYuDpCFeILGUy9mLZEc/jeg5pxEVO+O4Upthk6Bs6aT6aii/HNFErcgWaEbdKXkN4U2KphPcvyqayIk0bdjIDdYObpgqPjxUBQBbuMLVSoNdp+ZRhn/nAd6LO1f9GtYFEd06uMtlIHnSeSXTVKzyIz4tgVTB6G6Xvvs9GRWFbSlsS/7cOcziIQI54QkCCkWX2o716OZ1YXW/6vrJxWlRwYE7RcIJXqO8f0YUSSlxVKfsKc9auvVT+id+r7c1acAveu6YJCzwdgfyw3rTZFVw7pMpEMgwPqQ3TQwhA8MhPfwJys00WgVphVnVLuxZo7CoLgIjrsAQrip6OSoEhsiGpmUPoVoUNnD76aB8kLMzExwX1qc5eOdwoOvckfJ2GOro6IddUhFnQZydVWJ1FQYSVP4+53QwxAU/WVjMwuDp7F1LY6NV2NMJqgnNAX+Eeto68RTe6cXeXuPgorKkSLjCu/xUxftaMRDJTnj8QWxMgL+5AJUzTbzLAEYx3HbmuAT2uKxIPm0Cwv0Slr8YQmoZQGq44u8jtaXuhczhqihYciUPzxFnaT3unk2bk8l97rNUMNzwKk0Iu3FNnw9W//QLBVdRYvNUT30U7IfNBjrbUDeWEz/N0qvIDYFWPJ86VYUsWzEIO8DSfbs75gyCHXwvhTJMwYeWRM6ZJ0bGH0lKPQHayYoysJhCwAmvS1bTx8X0hCBq1b+uIpwt2NSOXJ4FTt/wW/X/0f0NpZcy2CE+YnHZar8XuIxJQUtKuhunnzyqXGsQYssqF9pNfDuayxBFXuoCdEqw+ngJCBBMbdQzeXGKkaiiTwAPJvMA2VcnNqYoa3GGU+NqiK2JGvPJ82bjooRLxdNg7kNNMsazRjA9o5pcqP9cVQBFyNMDTDdkI6IYnv6/bZ9BKddO1gyNHWGZ1iRcWR2KRF1QXT1EbfxBkv7tFypYcTfV3Hjy7Bc+6qkjCd3VI2LXGxDHdKzHNOX33+sDwfZxAHDoMzg0oqhfnwpBv38A6FGw/wuI+9UeYWJ1FrWH');
INSERT INTO seasoned.runs VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3258132683767295421, NULL, 1798704707980018, -3946521905045216068, -3946521905045216068, 20818, NULL, NULL, 1, 'x1:zAHUGZRZzgOUkDrulOkGQLzKNBXoGdDCw8Re/MkWI5SWhl+KxjTLjxewCcIRlO0VJw9uZHKQYxgpKzAfEZBVvr7C2UW3EKMpvc3HovA2DkmJYlgCSXHE/Eu1xsa0KtjQlN7Gmr6PCtXuDti7iNFW0R67trBf1sZQv8dfsMZKftS7C7o9E6jwKsO1ziRvKodgAmM/jIbaQEYFsfzEIXFInGMMKCr4+MHE+fmgq7qLuZa/mryNzriYBeRu7Kqrb+eLPZUCaYdonvVku24y4rlKiGrF6y0dnYlqNNo9OKOm7vNsWfo4QcCMG500tAKoaAs+JdloWmIa8CiOItIoIb133dZk3gJTKwyf/BRMoqTlKWFZzljntyLiJM3e5W5Ar7gHzsXp7Q2x43JOcv5QgoG1LmoU1J6Uu72RcEIqNm+54eoPodjxq99bC2Ukr9sDyx/YJ1mZVRkZD1jDfbghkzFRSOkLMgnf5VXkhvVDShrLJh9B+2kSmKn3MYnc9sLP+SugZYW2fxL9jM1VVevLbKqertLpGaqB5m/3Hfk6MGXaHr4xCrkWR9HaKcaZX0lVBAoSxn/7HYohJcjiSa0IBV0Q031Y2AkDyF+AmXaRk57hlnOo7lGmDz2XVyqklPJKWJiHkGExWBNOGv7fEumEVET57ZVpt26paNf/A5AOomqxkU99NFr8owKqA08YDuz1drq1+oIZcxNFWV+ti/0AkIBcRNY8MHlvZH9/IK4sVJg4Qa8y3RsuyB3i45iBwBUvENa/dHcfQDqO0iI0liZccHRwGzipMVI27TtAL8q4cjgtWsdLystyi0T5vQYTL0GSYUBChohlcU2E8wHSJB2Humwhqj+gyyRm0m6+dvRvZfpY+ntCR4sNLlLuEApxPVLP8xe7vvsj5tcCyuDHwgc6JX4GkktPaCTAP4ZzZ+F7fh87NDf/enFLWYmbx6TIzH2tuLAJX+SuQ2wcOepxsub9fIWgddZ/dMuzMFXJnBqinNQ71ObmOvWLPrnWuu3AueHXdOBUk7uJZhB6RG4VvWGYjcslKS6VscrVm/r4VAPQXu7rWhrLcv1M7kzVDCJ0Klx5fXtoGCcATXKxRedEwtozhG+Yx+m0gSgtgisPg6ZDUG+yX6948XceD0KGAgDXRpB4k4tjBZ3q8qUN8quJPGNnuZwr8XgK0VIlqAA7rgSE3fqUkpl9M7eViLx9oP+GREXmhWAEpBd/R80nh8Tq97BtB4X3iYl3LCcleGcHfkN/L5GKjLF1AEqTrYVyn94RTmwWli7EOUoMbfX3uut+A5/CEmLk+Q6gkFep+HIrvT3Jy1alfoxBnxNzKGlHvK7h1kpzjXrzofL8wZYn+ne3YAtGOdK3ghVVoP0s22H3Yn5cwZv6VDvhpBQffJKEeedk9x19Qw3yF7voNOkLZ+11m6XtxyDkHqxk7mXrVCj8TNF+ODEjSnjgRc9jPePBHUZVHh/HorX4OY12F3jKaViqJjbLYutVAdPtdq6U/a8tJKQB2FRwmdMISzmIfTWWq38ZEUv3pnbyJJ2D0aRY9GNBRrMj92D0VQhxkVwAi23ZYH6+9LK/A/o3ipP9n8RaQjvVziKZra9wI9Cyzbjn99i1Zg0/b607UZ9NHdeabZ6/19YEwFSBYigrb3eytiAhi81a1ppROcu0wuGtitGqtIpzbH+Pb2hrfwFOizVMJe/FGIeI9mEk3KsR7bb5zsA715SrCWt/LsxdJZ74g8S2bHXLS7S9I9UmcxUWIzT4tiQBfl3j0hRBcivilA+kQTenmqH5uy+sZxB/8g9AigucfZcfDDLZQ9VU0DZi6SSxBcIXmUUIotVAnGTqtiaKaOj6WoeP/EVHgM8/sSOv7kzI6AT5xX5v9ec+js2F8YvAskUkNafCtMIX3hSONBkO58L1z4YH2iNdFP7exbhpDwZSK0SbQDTRUXc7Wk7hZiW6bPtbDGVlTCDjM/PQpBBBib/LSRK7lVfbv5xTuarNiCHKR959OPhe4LBKUiVVFiYc6tf2w5SgYIUczeU+woY9VQ8ORK8gbJV+VnU96E46DR7y5qAr9cwVb3PyeiUI1etr3OzlqS/iWUKUYNUhs2rNrssQb5JO+iG+5Z5JIv4yfSX1vcZdEabmQ26GGKYW7QFGBKVI838sQFi91I+ONDcGOqgGgOTIDodsP/2+FUcQT/eOvOgH/1/lWqIZfDuN6WglqkUoy8DswobM1Yqykg9u');
INSERT INTO seasoned.server VALUES ('has keys', '');
INSERT INTO seasoned.tenants VALUES ('acme', -5052207261978136296, 1798704707684890, 1, -9223372036854775808, 2, '');
INSERT INTO seasoned.tenants VALUES ('globex', 2234108540759668740, 1798704707894131, 1, -9223372036854775808, 2, '');
INSERT INTO seasoned.vectors VALUES ('acme', -550412751851879992, 'thesaurus', 0, -4266057800184002160, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', -1758763410362631901, 'thesaurus', 0, -1155947507202320678, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', 4430961963752434716, 'thesaurus', 0, -8869388725014388795, 32, '{0.004082449,0,0,0,0,0.81648976,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', -5539819110651363805, 'thesaurus', 0, -3946521905045216068, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 231480160319516898, 'thesaurus', 0, -2332011939918251111, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 9130665711283819577, 'thesaurus', 0, -3840085505143859159, 32, '{0.004082449,0,0,0,0,0.81648976,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0,0,0,0,0,0,0.40824488,0,0,0,0,0,0}');
SELECT pg_catalog.setval('seasoned.events_seq_seq', 25, true);
