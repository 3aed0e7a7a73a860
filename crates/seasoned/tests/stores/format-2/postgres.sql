BEGIN;
SELECT pg_advisory_xact_lock(hashtext('seasoned'), hashtext('migrate'));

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

COMMIT;

SET seasoned.maintenance = 'on';
INSERT INTO seasoned.api_keys VALUES ('c70efb3ffdd1e437f9924c6a4c8a4d70', 'acme', 'c70efb3ffdd1', NULL, 1798682431202651, NULL, '{"id":"c70efb3ffdd1","name":"ci","tenant":"acme","rights":["recall"],"project":null,"user":null,"created_at":"2026-12-31T02:00:31.202651818Z","revoked_at":null}');
INSERT INTO seasoned.code VALUES ('acme', 2287882698729317345, 269107170895981873, 4643058600972501218, NULL, 1, 1, '\x000000000000000000382918a17d2f8557015b45b1d9343a1a0b01', '{"kind":"motif","name":"retry loop","similarity":null,"folder":"/srv/billing","occurrences":1,"files":1,"evidence":[{"file":"src/upload.py","line":3,"function":"upload"}]}');
INSERT INTO seasoned.code VALUES ('globex', 9082536357659189061, 4555500588117837384, -3136228604177813876, NULL, 1, 1, '\xd4c4706f92cd8e98010000000000000000005c45efab30f1a34b01', 'x1:B24h5r1JasEbwRq/WeM65OtE7+1QoWiT0PPrtTA/c3UXcniE9OT2DCw4k4QoXV38m3GhwoV6Y6lamvwE8GDUXdvmsVX8kH6w4cexLz6e3vdXYEdrwy0iWWgXT0Qc1y+srYnhB6oQ1lzRHbAz9oaG2hWUTfsCWrhbYPS2vK8vtHpw5f/KGNYgDl0ggP5RKJ25wLAo0VKpziXMkZQjZcTCzPly06bB7vxC2G3WvtOVN2AhzZsG/syBb2vLPWTqTkZt/urGGmqIiuomBETHZUjnLDCbDQ');
INSERT INTO seasoned.deliveries VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, 'supported', 1798682430861494);
INSERT INTO seasoned.deliveries VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, 'supported', 1798682431026538);
INSERT INTO seasoned.episodes VALUES ('acme', 8286367111040951397, -8869388725014388795, 744671980849864616, 'stating', 1798682430943861, '{"version":1,"id":"703bf515068012be","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T02:00:30.943861212+00:00","kind":"message","text":"My home airport is SFO.","facts":["d9b0199220be15e2"],"pending":false,"statements":[{"span":{"start":0,"end":22},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"Home airport is SFO","tags":["airport","home"]},"intent":"state"}]}');
INSERT INTO seasoned.episodes VALUES ('acme', -3611030287201124286, -8869388725014388795, 744671980849864616, 'stating', 1798682430956550, '{"version":1,"id":"cce85affafc18763","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T02:00:30.956550155+00:00","kind":"message","text":"My home airport is now SJC.","facts":["d9b0199220be15e2","fb64e3c9a4be5397"],"pending":false,"statements":[{"span":{"start":0,"end":26},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"Home airport is SJC","tags":["airport","home"]},"intent":"change"}]}');
INSERT INTO seasoned.episodes VALUES ('globex', -2927723528159003575, -3840085505143859159, -6656789979146575194, 'stating', 1798682431129313, 'x1:WAqMi69y2Fjy+fWp7bOdd4AjuyVNhEIHDb1agMew5Ha0yPkHL9LeqgkJQpqtr6sPP5/3UQtood6kCUJNU9LRa/WwxzVqGSh69GTuBn4Zvneq8QcaKHZYvMAoReMvc8fawgbrtD2IItzinOL6QZWfAO0X+MvyWEh06Dnek47tR+WIOB8KuNXOymmraqXOrAVwfDXjFS1i2MAximWHX0ualKf0niC76nWC0vzg3BOP53AG5wQ/GJaUGn2MTKHHDMFNT7LbkBVQgv7IpkKSRbMtj0HFLm7xUJX4Br0NtujJFYztZEqy86NsHrDic5KAJyYm0DWcZjEeYgAdwQaziG/RQ1PzPdTcn55JyaoieRcbTKruzx6eisPup+NgkIGS89uPfuAjO6/GzaPnZIAXJwaKjPuxPHtOVzHjtLVaf04HoiuaXBhF4mkdiWILd5+/HeWVMbfYqHolW3kGwG2aiEkKFjJUXLwy/0afECDTcVN+bJtof4WspMuYJJ7aIgaMXtLSNq5uw+BFFuq5D29SXsj0rqQDTJ0p2CMYcJJ91zr7rTp5aAmlK7vGTbRSFiaOqS7C40gSNHHE3gdr2r6Zz2GNdRgybDNxgtwl0OUNjnYLgcUy9RSRRdZqBvzeyuFCMoHesBsFhHk/fCQNB+cx+4AaqMNfCacKXRHXsGIPDZQt6EMXT2IpZJFpe+E4BdmvX/6cWuHjFQ');
INSERT INTO seasoned.episodes VALUES ('globex', -1309143677626685133, -3840085505143859159, -6656789979146575194, 'stating', 1798682431147631, 'x1:YYL+MuHo9BT1rTIMd7UHT6WFOkgmfvxCcWLem/EVgwAPuRqtJe0XaKMuuZ1k+bv9JLiYzauINlc/8WglJCwtdCuPQyfNYnyeiPbpbdXBxvRNcXpH4FX0iWSRQx4BB5XU/nSnFR5cmlO7isulxFsm585LwxQJkBHRK/QmDs43vd8hKB0UD/SajZBgzcX9U4ba1CraXeSawJ97FIJSc66YxY2rt39KqrtYnKjWDfr2p0oC+QlenTTqXjsUOxhP+GuejB0DiDj2Wg2gA13C/ynGIP+RN8Eb/7PbAND8cLQZ4ia8EEq4Ou+l8Rjkts5ZsSfQR23Q6wUAie36S+JWLG6WEWKyba7bDlsDJoYbs52/qT1qLmCUSQzcFRhORtF1MjMwoDVmg+WHt4+oSRrpurkjravZ/1hFBZIkKUCSDx0KX+06Gx8uuq4FIjGde18h5Jt69Uznpd4+VMGl4/Xslc6RtOJCvoJ4oFe57mHHpvMKfVD+xm0Z0lV8iTHOGQMCYwJcm5iRcPLf3sMM1kVm3vZOSdmpn5PcXVvnuSluUWupQjgpqUfb6q51FAtsHRnjS+HSGPgRELYVUxmu4YCtcd/NtK6mbKSrJwIUPEtXcYII8eu/rfB+sfykTzge9YjjUY4Rmj+vnlM99MVPNYSKwrzfBnpHI5+YY734YmGdaWjLd+5Uwz0gP93GrOgu4j2hSoh6Qa+NfJ+HALnSVTX3wRDFhjzhwTXVI8syqjU');
INSERT INTO seasoned.events VALUES ('acme', 1, -550412751851879992, '{"at":"2026-12-31T02:00:30.826888263Z","change":"created","lesson":["f85c8a84b60601c8","validated",0.6666666666666666]}', NULL, '"run:f85c8a84"', '"first"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 2, -550412751851879992, '{"at":"2026-12-31T02:00:30.862319314Z","change":"supported","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 3, -550412751851879992, '{"at":"2026-12-31T02:00:30.862319314Z","change":"merged","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 4, -8128692555004048905, '{"at":"2026-12-31T02:00:30.872038918Z","change":"created","lesson":["8f3115305a9f09f7","quarantined",0.5]}', NULL, '"run:8f311530"', '"waits"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 5, -1511271607394187691, '{"at":"2026-12-31T02:00:30.87713458Z","change":"created","lesson":["eb06e27aea22c655","validated",0.6666666666666666]}', NULL, '"run:eb06e27a"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 6, -1511271607394187691, '{"at":"2026-12-31T02:00:30.903513909Z","change":"revoked","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 7, -1511271607394187691, '{"at":"2026-12-31T02:00:30.91670142Z","change":"deleted","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 8, NULL, '{"at":"2026-12-31T02:00:30.924200811Z","change":"playbook","lesson":null}', -6289976439687248374, '"ops"', '"added 73252bd9d278db46"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 9, NULL, '{"at":"2026-12-31T02:00:30.92581206Z","change":"granted","lesson":null}', -6289976439687248374, '"ops"', '"billing → shop"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 10, NULL, '{"at":"2026-12-31T02:00:30.944661013Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 11, NULL, '{"at":"2026-12-31T02:00:30.957418048Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added fb64e3c9a4be5397"', -4266057800184002160, 4430961963752434716, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 12, NULL, '{"at":"2026-12-31T02:00:30.957418048Z","change":"fact","lesson":null,"fact":"superseded"}', 744671980849864616, '"u-1"', '"superseded d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('globex', 13, -5539819110651363805, '{"at":"2026-12-31T02:00:30.977443497Z","change":"created","lesson":["b31e9bdebdb47e23","validated",0.6666666666666666]}', NULL, 'x1:1coME1L6Bg0nQBQBF8Un8exwhqzmYqzeVWfSGvtlOz2vjJlGcYkfJPTJ9h/CRKILQKGBX9AG', 'x1:mpiE916OsGwbtmkV7TcqloLd1BrlDu/b3ao1eCQh1OFDXT/2GamBVrJlExhCQj8', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 14, -5539819110651363805, '{"at":"2026-12-31T02:00:31.027533188Z","change":"supported","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:tCyy86KYl7tqz6kKRIrBiQLuu6mk4d0MG9xuun4DmJSrbISkUzDRJwlXve4A4+Iukw64mywy', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 15, -5539819110651363805, '{"at":"2026-12-31T02:00:31.027533188Z","change":"merged","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:tRE+EQuSso5vEOqwuAODn9j+nvMi5DczAmihAVBKj2x5vO+4N56ti4Giyj193o0Gz7JzPuRX', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 16, -3258132683767295421, '{"at":"2026-12-31T02:00:31.041103654Z","change":"created","lesson":["d2c8c99620f5d243","quarantined",0.5]}', NULL, 'x1:PDTHTs+iLHE7QaPNHFj3dmpzIhcJLrC82kbjC4+zEHiAunID1JJe2rmbdRfukxCZMdHdow5n', 'x1:JIlVRW9uY45QKfgtMSUYm4HeIGZaPvzz3kgnB0zyjnKMxfYfdso6SQ95WMXbxgI', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 17, 8953502388380895714, '{"at":"2026-12-31T02:00:31.057054004Z","change":"created","lesson":["7c413afc0b0e09e2","validated",0.6666666666666666]}', NULL, 'x1:fhtij7SmIQJ44wQTwtdejjjnJbq9H+rPMNw18m2yeqDhxhpZrB/4JDvwWimE/9t5NNQ/1OGT', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 18, 8953502388380895714, '{"at":"2026-12-31T02:00:31.079469221Z","change":"revoked","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:X3OQwXqpjeOIZTDt6xxlWgGx7NOIN0nzTHH3SEvTd/0v5IAZtZi+pviDG/FA', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 19, 8953502388380895714, '{"at":"2026-12-31T02:00:31.095572291Z","change":"deleted","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:t3bKFdfiQeovlvgiPcEIiTRUC5rdjuDikEbkg+1Is2TZ+HgIIwXjAJY6zs+H', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 20, NULL, '{"at":"2026-12-31T02:00:31.10450299Z","change":"playbook","lesson":null}', -4697253186965822249, 'x1:x5AYw/y9ztxycr2pDeY4TQTKH2fNLtZxW0nfHbkeigeZozM2nfkkfu+TTGzb', 'x1:sApn4dMi4Uue8CtAO+6daUbjf/eBCjTDF0+0s8jvb7DwMUVqWYCwaYr5UONZFFSiNgluTqSwqRWFsE+O0TOcSA', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 21, NULL, '{"at":"2026-12-31T02:00:31.106863755Z","change":"granted","lesson":null}', -4697253186965822249, 'x1:AaOQtKzCgXTPIsIeRkz5eBsWxyg4wfKE8Ep+thbEcedKa7R0exNHhIPcOmmW', 'x1:EtpyJUgJ5aJuh1fmkwCTayk4Ao3I9tmj5gfTqelAu+5OkdeE4BXA6n1rdq/tk7G65fZqgIdte69rUQ', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 22, NULL, '{"at":"2026-12-31T02:00:31.130361408Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:S03Gg2w5H4ZWnkRmyL+NQBKJ+IeFFa4v3rlf18U7D02v/ktxncjrVzoXygLT', 'x1:6R0hVtS9+heqO/2IGg5GfLcfO658NdcSKC18nVYfU2RpiXpaTjQYd6JSUjOW2jFwpCK5bLShJ/V8/6S7lSRRig', -3946521905045216068, 2718243588363055275, 'x1:+XYMY9R9RezwLtoIfp0FrSlptbwgbTXRh2hF6yD38tDMCPFOgQzclWa+s0Wn', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 23, NULL, '{"at":"2026-12-31T02:00:31.148550099Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:IqX0WR3lkm5W5nb7Ux1njIHILvg5fbH5+PRCXaO7cQvIo5HlQY59ndLaM1+q', 'x1:nQmSpUAH/YHF8vDSvxwvepNv8VUYGaruGL3YmKiK5GO9ataOxG2RFZlMjemU9s/EvKaGzgE4NUPd2ZmAebsn6g', -3946521905045216068, 9130665711283819577, 'x1:2ORt55hpA7DxidU78Qm6jeMxdNtB89hnIElSy6Z/UPvKDmcbpLCEpblAFcOI', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 24, NULL, '{"at":"2026-12-31T02:00:31.148550099Z","change":"fact","lesson":null,"fact":"superseded"}', -6656789979146575194, 'x1:kX92rw2GyApdQvkXmwqRD7J+9MLSpedlylcaUEAaXPCvkQZ360Fd0fqRpiVU', 'x1:SN1DSIuJCKnHXhzZ+VsugEWJ7D74J63klGF4rCFKDNm+ZIuNPK7om8wzdZng5ZC71OKDuewMH9ahj3amHAosojc4TIDD', -3946521905045216068, 2718243588363055275, 'x1:Im3gxJaLWS/Y2CBWTRsSr6vBU3FzTNSc1oYZ3sR6gnAq2b7E8kmf/v0XTyZd', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('acme', 25, NULL, '{"at":"2026-12-31T02:00:31.202651818Z","change":"key_created","lesson":null}', -6289976439687248374, '"ops"', '"c70efb3ffdd1"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.facts VALUES ('acme', 8602049066987332269, -8869388725014388795, 744671980849864616, 'inactive', 1798682430943861, 1798682430956550, '\x832d2b12d72432350090aab4d06cae2bcf009e29ee91df1a82f700cef31a0066b93f0f00e54770fb3f54763800000000000000000000040f6dbcd181134f0026bf4144b3f18f1b00325a94d8fb472be6003716a7eb85afc98c00646a25ef7a98c6d000', '{"version":1,"id":"d9b0199220be15e2","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"Home airport is SFO","tags":["airport","home"],"status":"superseded","evidence":[{"episode":"703bf515068012be","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T02:00:30.943861212Z","quote":"My home airport is SFO","span":{"start":0,"end":22}}],"endings":[{"at":"2026-12-31T02:00:30.956550155Z","status":"superseded","by":"fb64e3c9a4be5397","episode":"cce85affafc18763"}],"replaced_by":"fb64e3c9a4be5397","rivals":[],"verified":false,"confirmed":false,"created_at":"2026-12-31T02:00:30.943861212Z","updated_at":"2026-12-31T02:00:30.956550155Z"}');
INSERT INTO seasoned.facts VALUES ('acme', 4430961963752434716, -8869388725014388795, 744671980849864616, 'active', 1798682430956550, 1798682430956550, '\x8cfc7dd388d8e892009e29ee91df1a82f700c57f1d67738b13c500e85ec07075845e900200000000000000000009ba5df28f346719001dcdbb3e6e8b5e5f003a8cce71978b0c3a00400151ebd34d632d0053dd58b9cefba1050261a937166db31675006d0ecc1a7aaf491c006ece50e9b172cabd01', '{"version":1,"id":"fb64e3c9a4be5397","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"Home airport is SJC","tags":["airport","home"],"status":"active","evidence":[{"episode":"cce85affafc18763","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T02:00:30.956550155Z","quote":"My home airport is now SJC","span":{"start":0,"end":26}}],"rivals":[],"verified":true,"confirmed":true,"created_at":"2026-12-31T02:00:30.956550155Z","updated_at":"2026-12-31T02:00:30.956550155Z"}');
INSERT INTO seasoned.facts VALUES ('globex', 2718243588363055275, -3840085505143859159, -6656789979146575194, 'inactive', 1798682431129313, 1798682431147631, '\x80145e90c80e5d2b0085c91e780079961f00c92a624fe150e5fe00d667b4d8ef39075a00e421c33e6f3501e100eac34d77c4ccbe3a000000000000000000000747753351b311ff004d9bd2a2f49b0ce70069ec4a06edba8fe2007a1e58c405e74f9500', 'x1:Rl46JKOkoHyGSbPMSwtF6xThm+a56OBna2dX4Cbdudcg2O2EU1qUoJaKgdorw2z0ap8VLCUFqKi6udz5dnzZYml9cY7m4Ts3dCFZEW0h5Laj99bcKUfLKKnrQMPo1L4lps9QIX4iSZBAr5MCTMuAbJE6HZ30ZtcmrpZ4UnedeO/FWKQHSTOWPBtvBGGqEkCygR7MB3fbXEfzePnTaC6cboaEY1xtDqWnWYnsTrzun/YHOb++xzg582GoQW44iHCADCr+duAppcU2QA9PY0wcZttZZBPFWQiwDpZ7UFfCpw8fSMtijjbyN2L4/zYmXfi+V8dPE13RQkEw1Q2E2m3ALC/WYasZlJZ4gLYklv372J2ROmUOeJhzenl1LHGS7i54l3NiculatAtsh4Y1jH7J0u/S5o4OE+k+UJ5h/jEhBaRUjipsOhePZYsTEu7ZkTiVnYw8iYYXG9I7aMqdBvajPEcYRJHxaSCDbRvYV5l1PZJIYK6tR67VvhvhJ3mXzslTKwDhx0oQC9QqeAWBIvfe7GE98mJnVFBoJTQlmHPMEkzIP1Bjybs5vEUmB+xVVz/W/B4ROJdCwSqjJ2QrrDmmt0+qXe3fJapvPmHrkdKzphSiibHC12wxmOalW0fWtqmx5dJ0nskoXFfa2f8408xemsoALYSneQt7Arna0dCnJalaaY+ddw9Buwm5tlu5BEkHjQQ7Qe29+1RsR/5kW6XACNN1++PVIbRUJi/24d8heGKiIxF2WyU+UTN0ZaAe71+dJ/1y2iwaIWyo/202APKs7PX/2RFs9YhcpeKgzVflPAeu/Y0P8En34zXQ3auoCxT3dEtJRs1KAG0nujafsoj4BRxg2A9ovtUvM3V5vF4Z0C61ms7J2yfrtnlV2vDoaL3pNtP4drf6Qo4qVn5/atx+D3hOSJOgZjevmJfFraXbQ9aKV2JIXh5Gpr3NVKn1pUFymEAtzJK11VQHX+uFXi7ezEj5i+UAp0vT3wBVpFSFZW9A7qw/u6y0eNLcXyAPuhzM4yGJDwN0ZIy7HUClbHKbEexCa4aSc2Ln4Z24oRZtVA');
INSERT INTO seasoned.facts VALUES ('globex', 9130665711283819577, -3840085505143859159, -6656789979146575194, 'active', 1798682431147631, 1798682431147631, '\x85c91e780079961f00aec08f3d6b25787000bb2b997bb035ca3a00d99bb534cf9aa39d000000000000000000000d35c274c82b009c0013ba48bdd8c0cd0f001416d11bdc0befac001c0ad18f2fba5520022ba08e60d0df88a0013782515e953d18460049e55511718979d50257399946a2392fbe00', 'x1:MkkkmJZWCfJOh2ySBW+ucVTJ4tw9DLI938i1+slRdO8jDEFMzO+C2sGNlKL2eJ5yxvzOK5Gmhi3FOVADAuJXBk6tlYRfV/fIOmRyq0AHQ7tQM5Ysiz4ylqj8rCU2DrqkMAy3f6OV8Lza1WRXktiJwLnUyExnoeAYv404Ok29yLq5cubQ6zVzVZAwgRpm4Y3sDAXjxOilzLnpXMjURNMUISx1taFZXdDGpLb42afncWyMKIBbbKK7g+xT2aqicI0dQCzIYv8W42xEPVW+ZMqbU8hPlesF2Xy4bEQJOVOQkwtTPz3DxYMidywPX57KhpaEMgQJDbjbwt/NvYzHknD6rOgYzn/1wc6R5j4pGY14/QFP7iOllQ0RAAvbNuveOem/qME8v9NGhvO9wDLouJhzgre+2ObaquSVHeFQfClPf8JhW3FINfQ26785D1uhMQBJaS0TVnAmooySqg2SODIjitW+cfcbQawNP225m7yqMsgbiAsG/NoM/WhjuYKk4lxNiNQ4x8oRmAUd/r1PmfOOrENM4WYGCdWq7jV55ZYZ2ffmdOgcZuDmS7722gC5A7+2c5Y6nvBmIbO3dnsy2clSiTYyF+cM1ihKnoeJZ+BVUjLngUecyDRz2xdvfXO2QgDP6Ddy/v1oKYuHWj7Kl7C/3E7j7qWt1MHhN6XPSsGXOK61Wjt+tTz/M6oMiYBK7b/MjWefiTdYcCgrpCGweajXqJdjbmYyoihzaitpo6ohztWT6aNII2rjsuom126Bd3Z+4/AxGM+QaC293xg3N1wveIlCRv6KrGkBQNNkff8XSapAu2oywx6ilkVHdJnVh4/E8hkroXud8rGdOD8');
INSERT INTO seasoned.faults VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', 6105214600020729735, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798682430824809, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', 18249962561977583, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798682430870812, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -6445975867247017714, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798682430976192, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3767584221241520834, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798682431039770, 1, 0, 0);
INSERT INTO seasoned.grants VALUES ('acme', 2252293008062331600, -4266057800184002160, '{"from":"billing","to":"shop"}');
INSERT INTO seasoned.grants VALUES ('globex', -6508798648205096250, -3946521905045216068, 'x1:+q/AsaknC65+xj/LexPXuihD+iIyOX3GnGUzPPbWE5r+rQAH4VTFCfeNfCwlr0lJj1k+NyeUcgz/vFvUqXcDyHVm0Od+ew');
INSERT INTO seasoned.lessons VALUES ('acme', -550412751851879992, -4266057800184002160, 'validated', '\xdeae2022dd7be4ddcd39a207031789c8', 1798682430826888, 1798682430862319, '\x867a79f9c50113f181c11721db64d03a470100000000000000000054ba1454f7c39f87006bb670e8cdf6f423016bb888041f89ee5001', '{"version":1,"id":"f85c8a84b60601c8","status":"validated","scope":{"project":"billing"},"task":"Run the billing service''s tests","run_id":"first","basis":"asserted","checks":[{"name":"tests","passed":true}],"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green","evidence":{"supports":2,"contradictions":0,"streak":0},"occurrences":2,"created_at":"2026-12-31T02:00:30.826888263Z","updated_at":"2026-12-31T02:00:30.862319314Z","verified_at":"2026-12-31T02:00:30.861494005Z"}');
INSERT INTO seasoned.lessons VALUES ('acme', -8128692555004048905, -4266057800184002160, 'quarantined', NULL, 1798682430872038, 1798682430872038, '\x', '{"version":1,"id":"8f3115305a9f09f7","status":"quarantined","scope":{"project":"billing"},"task":"Draw the sales chart","run_id":"waits","basis":"asserted","checks":[{"name":"review","passed":null}],"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green","evidence":{"supports":0,"contradictions":0,"streak":0},"occurrences":1,"created_at":"2026-12-31T02:00:30.872038918Z","updated_at":"2026-12-31T02:00:30.872038918Z"}');
INSERT INTO seasoned.lessons VALUES ('globex', -5539819110651363805, -3946521905045216068, 'validated', '\x6e65bb24c7356ca56bc4ce58035b22a5', 1798682430977443, 1798682431027533, '\x960794942cf8644101a68b4b19da00410e00dd8a7196bbbb83c2010000000000000000002a644ecaed7ab926017cfbb436642a163c81', 'x1:RADFTDTRrZVETANHhk/QtCQO6CbVIKT6njEf9G85Bf5XzHqlvX7Iav55/+jpQfsrZGMWB/22PMsk9VynhNFJD9w4CoYBVYP0HH1QwWvJsX7fvwhyHV0OvobERLE7m/bo8Zgz0aDhJArd1yfsH7LiIdvQoxid9sVySg+5tAx+UpljKtu9Jp0nL3OkWjobLFfA0VhhwE+lTGxcaqvxqd8WoR2FCvP7Ynd7eqhT28NECe6QM7M/OXKQlCoexXz0Tj5V1UeFTj/ioGejxU69fnbqc1bYS8Uh24tP6x3drG8eLR9vSJG0P1Seq5jJmlIr9O7cDz8NCrlfb+I90z5geHmNZFzS4clDrUoc92GLEMdFmErYPcsQjM2KygxbRZJlbzVnULefT7rxuiw4wgvQWjEoyho7fr/nsWVsqdPGzNt3ry/JgeBYUumZVIvKsZwUPxfwBKaquja24UnCGjGSHH2HhYjP9BYoC+FIdKB6pyTLviai0ho8zSNogkAl1C9nIlFfOELGGX+Vf7JepzBwD4Oh9Q/FNTyh6/tDi5n4/voY2i8bjQJljdup01AWT6twyXaaeJT5mN3rqluyo2uRWyFfZ0wPVNYaCJHZXETSYiVt/xTRpchiZ0OrqCW4RrMShsiwS+g0nH/m29yfbgYX0zLSF1UD4s+hrt+h4kym2c39fGYee6FDq6oqhd60kazRH+Qt1u1+hj+lUYcu/EfAzFg2NrYptRhvAmfD+HFn1CvO3fuyI715rUl9bezAk9aF+tRpB4zW37WcGjPKkw3Ndq5X2Dk7BXoytjFnZiTbuSNvWitbVGSZAqGTrbm9SIpDmGkAjp0oPKNU+WkOxITfiw4sBU6ON1VrOOGSQ7AU7n6JszSgpWN7vcvygJldPwdg5aHJrvE8hq125IO4AevxJlDvJRrjMsr8HfGkfzrGWLD/Lnm9bbpcPXuwtUYIa3PaMPN5v/G+o7Tnov8nnBGAP1KPhg4Bpl7HQCeOSJ0MCo+ySQe+0bkKLperIzBGAmw+4tbV5W7O0vtbuIw85yyTZXQZz7Mpe7etPVhSK904R+MbKTRHP8UXz4CbiJ8hMLOT1NWbAzj7uKFKWcZIWyks+ezbgZjOHDu5e/jwbA6tjmYJ3LiQUWU');
INSERT INTO seasoned.lessons VALUES ('globex', -3258132683767295421, -3946521905045216068, 'quarantined', NULL, 1798682431041103, 1798682431041103, '\x', 'x1:pSsurFH6qcRqIm8JnOLwlN0eF5eo7UC7d7Riu16lmp30dvYR3p2eHKD5g30Rp4cvmmJmreVo3Y5dCvnFU5DoKDRbSMiMFjsbdzM/41b8hbauoAM0PFJdiTmO9hcgmAOn9dffenlWycxLRie4+8mCEVpk4qtiHT/llkXibXwq3ZpBv9Z16Z7MUfRr++UH1Wio9hERpfMfG82w7BVY8cPHNO8AwABVRHbMSBAGaWyk5add14Xwgv5/z/Sx4I2xIKP9Gyc3Kr2wyOOxZDv6kPNbjtyqBEGjbRVbc+PuvjW3GyMimfr+Sz/1ZcbTO8vjOsP8NzB9XDJDBGbAmc/PyifEw2BScA5KVptkl/WG7siSTUzUd8rpXjeArEww+255babq1xxuYQZgapfIxbXn1cKULRw69/BIeV5WMv7/vKEte0btIiabhptnzbQAxTEnSnwvxeqkazRZ+JTeeh3gqeFKSrgBo46G6Ad5wTxRb6e0jwBfBk8/okNs9KvkaYodm2M5xJWREW/7GAlcIrdn8JRyrQxzwtY72z2yCdLxcC4bNXnUZyJ1GEHHMhIVKe2zEJugUlNjhd2/wZSEA+5JV681kvrPfNUHN2eVBvdmJKO2mfIZEvEApKdi0jSzAEQdUc54uhZ8eXZ8+0QPFK5SThigyi34B7BDA73MQnsN1DSAqhomXJuaZ7V9357aLDDo8bYZB+eKDrLMHBO2P5N6W0On8v5uyoo8ooFMvUsOlaz3mfWjPu2+1DVJypM2CgGJuXWHue+lH/Br4Zdtf8XhhWXjKREnGJql9W0urGf9fx9gPtRiuUZwetuk7GxxH4tN8/wakORTtTRrv81RutmYwK893QmZgSvFjmYzc7aq6RSLBiqge5rgHsSDYV2AYyfCPKmooBQ0y069qI2p1DKfz8wyN2iXqXkkypkEaiI9VIb4iIlw1VqnLnyraD8l7U5w8QwMxNHPwu8i7PxsDjb8k38uq75x33or6RvW6cXjeTKO/HWK/IhN1C70joAz8ld/OERqR4qyIiQxkhfE8WJo4sZXb4SM+HPznTgVg4pa4I7c3Q');
INSERT INTO seasoned.notes VALUES ('acme', -1758763410362631901, -1155947507202320678, -4991783752253218839, NULL, '\x99531260154f12d8009edd5a01adde81f00000000000000000000000f5844cda27dd8e0259d97da36c455a3501', '\x00000000000000000000f5844cda27dd8e0159d97da36c455a3501000000000000000001', '{"source":"2026-03-02-car.md","date":"2026-03-02","title":"car","text":"Repair the car.","passages":[{"start":0,"end":15}]}');
INSERT INTO seasoned.notes VALUES ('globex', 231480160319516898, -2332011939918251111, 1171173330801804555, NULL, '\x984ff85b1b1a715f01ba3753dff09a8fde00000000000000000000039bd5e1667a6ba6020a4d848e5bf1294b00', '\x984ff85b1b1a715f01000000000000000000039bd5e1667a6ba601000000000000000001', 'x1:FHkJts+EGrBhCOIg5V6MibqXQa09rekSUVI2L9ipwI1uZ1Z1/9qkr6nw9p9ThFLbCQr4bFvCgR7rA/jg7VQ6STd1gUhq5UA/5MHOhAmHf3moYFeD1ZHgQjuMWxkXP8SRXOCQNXlawTvTZnQOcpmhyPoj33zbmcOLlopU3WMUvzz4+2UVYz+ezhkJtD3ndmOhSzbKZa1y2fAIX2tkI+7T5TLJGA');
INSERT INTO seasoned.playbook VALUES ('acme', 3772634503340081397, -4266057800184002160, 9223372036854775807, '{"runs":4}', NULL);
INSERT INTO seasoned.playbook VALUES ('acme', -8582873306123484814, -4266057800184002160, 65015, '[{"entry":{"version":1,"id":"9dfa05e8db115eac","kind":"fix","status":"active","scope":{"project":"billing"},"text":"Fix: `pytest` fails with \"ModuleNotFoundError: No module named ''yaml''\" → `pip install yaml` (worked 2 of 2)","advice":"`pip install yaml`","subject":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"symptoms":["ModuleNotFoundError: No module named ''yaml''"],"runs":2,"failed":0,"met":1},"keys":[["install","db706ce2f06f38b9"]],"program":["use","00012ad5b22897a2"],"savings":1.015008664322412,"order":100,"repeats":[0,0],"lessons":["f85c8a84b60601c8"],"before":[1,1],"pool":"88e38233bc53c172"}]', '{"scope":{"project":"billing"},"topic":{"id":"716184574dda47b6"},"met":1,"met_verified":1,"overcame":1,"overcame_verified":1,"mended":0,"last_met":1,"savings":1.015008664322412,"ballots":[{"choice":{"keys":[["install","db706ce2f06f38b9"]],"is_verified":true},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"]]}],"standings":[{"keys":[["install","db706ce2f06f38b9"]],"worked":1,"failed":0,"repeats":[0,0],"streak":0}],"rulings":[],"before":[1,1]}');
INSERT INTO seasoned.playbook VALUES ('acme', 7580469652718064556, -4266057800184002160, 66440, '[{"entry":{"version":1,"id":"2605eef5cb3d4cf4","kind":"recipe","status":"active","scope":{"project":"billing"},"text":"Test: `pytest` (passed in 2 runs)","advice":"`pytest`","purpose":"test","symptoms":[],"runs":2,"failed":0,"met":3},"keys":[["use","00012ad5b22897a2"]],"savings":2.440080820682767,"order":0,"repeats":[0,0],"pool":"69333cfc70e393ac"}]', '{"scope":{"project":"billing"},"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"met":3,"met_verified":2,"overcame":3,"overcame_verified":2,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],1]],"subjects":[],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]},{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":true},"runs":2,"hints":0,"entries":2,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],2]],"subjects":[],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"],["1ec0c212b9b1c727eac129c83a29f50c","f85c8a84b60601c8"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', 694302045437507807, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"98cf815681109486"},"met":1,"met_verified":0,"overcame":1,"overcame_verified":0,"mended":0,"last_met":3,"savings":0.03,"ballots":[{"choice":{"keys":[["install","7727b6c2d154a1b3"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', -5654179165422926461, -4266057800184002160, 1152921504606846976, '[{"entry":{"version":1,"id":"73252bd9d278db46","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"b1885201948d4583"}]', '{"scope":{"project":"billing"},"topic":{"id":"73252bd9d278db46"},"met":0,"met_verified":0,"overcame":0,"overcame_verified":0,"mended":0,"last_met":0,"savings":null,"ballots":[],"standings":[],"rulings":[{"entry":{"version":1,"id":"73252bd9d278db46","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"b1885201948d4583"}],"before":[0,4]}');
INSERT INTO seasoned.playbook VALUES ('acme', 4877041652591087336, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"met":3,"met_verified":2,"overcame":0,"overcame_verified":0,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('globex', 3281651043851314108, -3946521905045216068, 9223372036854775807, 'x1:zjaPh1feDS9ul1HrTN3q4IIRdFeB3ZEGq2OoFAPgQHXx5j+XxlVWLQfXQKiPVHm2n/s', NULL);
INSERT INTO seasoned.playbook VALUES ('globex', 564357071806706910, -3946521905045216068, 65015, 'x1:OC+nikaLQs9ulR28Ay55uvk019poxCRJC3YZ3JVR4Uu4XaNqiiaB49428y84/fpo4ww2S6z6mkDeCu/Smfe6xe7fIU9hlzmqFu3Pilclt+gf120nx79+agN0iwe25ehzvfyY8gCXmCFO9lTvVxpn94vX2/yyCHnzJvTryT8Iafh0Md4BgEa4lAwflnTLcfGjPt3u5QbXNqN+g9OnAmOtDS8OXZFtp3Fzdsrc/EtoUrKE6gQh8f0p6DBeMXpAfom3t8GZXGKeIELChT0vakPu21mRxvBSGiGFiUwZsB5DQroVaTvFVf7czn9MDIFmdE+V/SZ7NkUnVO1w8sk+HuetdfTZj29eHJhZfJ/BBwR+fzD45zxMeU8n+B567rHprGqr7KytC74ISCySYIvezCrY5S1oFU4EejaPUj/Virmh3Lye1/5ZKjxli/sg874rNTHfIfLRd8jnPgBA2NMgkHu4bAchVREtKwbTJHdW+LMLCSO+d+qOWfQLqqrykHDvE4WIpuJ6uGi0xj/mEXDnoo2toIVOKifSwM+AFr6PbrZgObKOPGDagpXuc2U3cQpaHa3YTxzc1VvsJsgOPyWX5tCbCWSf2fdPcq9CRAHxFLojj0I8nHEliJ0VHAkVrsy1QcYBD5ry6+fnXh0Nn6vlM3K0vmC+XlATtArEg2Vk7oeokQ2kHBbtsCnFeEC3IFzrdvP1ktFROT59slI/YXDsUma7kBYSFg5cFa60KiiS0siw/4FfXH/9J7+iZN+QXIHC1x3ZhkllH9Hx0+cNHEE0da2uJVYe/Ay/8ExReh/y40t6bSfOhuTzCiuZ5Z8THwxzWMTt6PNMC+BgsU2A2aBG6PgLzA4myWMnyBICFq1c/KD4P4X1Mj9tDnSoWdxdgvp9PBPZ4QrmUHNzlN9BH4KCjiTuPa1P33dM8PQXTwprk/Vt8/Y', 'x1:i6KtHSO09/d8MnYSe/dxBfFcQ1/Rz5rT4kLNF39lM4qV9otY4EtlYROml61L8M6sngxg2OYrTcfdqpFaiVzhcQ0PBDBCw576/nd8aGtggK9FMb0UqSbkAvYeCkAkOBo4PLge/WfPIdkA2fqBnyNlLRP3gSkP8h+yVRXJl3Oai9YwxIdB9/unfi+QSDU04JgH8chcRzN06b+WzwEoe+uyUqGSZze6wdVglAWwKLNTdt37/GhLD/29+FCI0J4RYtiPHwOTEnJWEPm8BNpeQthQNeM9gor3/hCU1Zz/o5Xu6wffXVRjgZRyXxX63YhtmtKBSf0aHTJmGgogQ1vs50ZTnuteWUfIl2UIPJpOd8iKz2A/5qy1Ym/SB8XrOu/XuYsFgLi/WMlP4MIHrOkbW4p3tNY31i/3WQxaZ0SNCWO+cvCNIQCAQnK22g/iZAVMdA9H9NFwRabdFxonDhGwSsOnZe9aZcMH6jS326FY8Js2y4bzeqKX1gLHtQAjQKu7Ftnf0RTjbbK4ktdhKOVAKDVUXVOvwfhzb/ZQbA3zCgO+rKZHLZ1PcX2lKVC9kTZ1qCpL3V5950OWewbYCF8oAJwFctcUQZ/IeCP2zTxcwBv3x/JxvRgujWvUN6sB9REZLBM8xcoQtk7YPQ29lfaXBNUj0UDyMrcRmFHhjteMgRw5n5EKqpclQ12PbB/VZ2Vj2HseZpTE0fz1Jvu/NDVhvLBCoKjO1Xoxs7j66JI6HNyrCpTp2qzEIlnhPdVzyVL73CNDETFeJ7S+O3nRV6PT8qZWFh87Gig6YLdB7rcTwtf4IU8Sg4Dv2j405wrFvHzIkCF0uxDCqYjb/geR6arCj8inptXdkBp+ZVZDVdaBUNLriHpKuuQ3bxlXS0qz7ySM2DWCMdfSjSzX+41HSqHZrhpAGMYGEYyMK4ME8sQodxXEs5MeFnkd5A1oDsHqKA/mHz/y7ApAxiluTmCVqJMmMRkuyjQMaM4PRjUba3vUrzCObib+LOX3yBpv3BWnO92Hl4veZ4BSEuhdA6E4FcA6RZvuQnipi6jpieHikq6BY2mJ2y9chdY');
INSERT INTO seasoned.playbook VALUES ('globex', 421010845012194673, -3946521905045216068, NULL, 'x1:3rmeuOyKRmBGpWKFDzJldkjnHm6SAn9R5zwfBqbM459qmTUDra3jWtl0', 'x1:y9LWLYBFA2gb03n3TQTWwWpPxlekD0zfhERGIajeCMgth4a885dlpfwd2Z7PU7tgJ2U1Nc+UAomu2+ZxvKF+OKAzO+W//7M7VrAT/rbErg8MUTYYTaUzFZ46uiIh6zPZEDeOSP2/4jGJDoi9RpUDEaOE/ezvo7XZkZZDtpyn5HPzQGM68BD2BJIhylnMeb+vzXokffhNq8NwIO9v/QIUcqmO9sqeSnPTPd5MLlcV4fhXJl6nMhkWISHTymovcQ5g/3LnhUzEmm2uvBiV6x4EctZXXqB747nqiMBqnA/mm+5by+n4Aw8pUUgSz5+T6GcDnKEx8hyIYPolPeu9qV7A1MCO8IB+L4qifQE2NVv2Poadkkb8NixljWKT4LIkwcz9S3o');
INSERT INTO seasoned.playbook VALUES ('globex', -6524721435103929097, -3946521905045216068, NULL, 'x1:9XXSs5TavLiZMYHmy8aEznf/qQhuW5Isgz3w74uHiJe8OmjpJbe+bNZU', 'x1:JOHDqRWXP1+oRI9g4+1Tfn9pkRcPOdIG+IlrKOFdBe+Y1YBtVrGsAkpBzwY1/oJ9tV3kTEQQ2Hlam2hy56ZHMopFemoy03CNA+g99kZcPs5F8vbux4UU18CFpxE7RATsq1LklqiBw0K2tpMS4oXpvTKUaIaYefYOrjXgJwcYytjjWeULX/aKFRwGsvD7Pjp7kaLODQtVePCbpXVR6axmmKgkm275DcAz4eX2N+ElEpyKjuALnWYwGSuJwVZRd4JWALFxTL1H8knmmkUG3VR5gdLxzmL5GGzZ1pANV7yOE+pMdb3rpTbLBzdPNPmTvDIXp4p23I5HFslthkhfM1WjBSnV9U83GG0DXKv7A2nDBhlPO0NNcpoXvPEejvJ4TFMlwkcnLyZhKBM+Mnt0wr43JDvQvdi8ycH8iky51GaKPuTZ2BeOpvT3VPuL1wouY15CO1zDRJ6XYIT2JaEUJlNwH+P0RzCIIlq0d+kK9KfGrmbcyTZoZ5LytQsfkZPbUVwjUFLOrbaD9qQrHhU4HBIHNuN4YtuxxCyVtgNFkk7hssO7AK5dOY4Gdb2xIlDyBgUfwAtA3j7C737TrRgYeSn/82A6HZ5fbq/9NqGNlx31867GJFMKjGckkokTcYW7BHEqww5/vPwXMZYnWvTjXEZOPF1oJSGkveFWYCp+fajvtKu6FDZYsEV8hxHBknGvr6wCObX5N0V3DjbleYKTVRGMJ8mVfnwvoqEZEYt15J54Av9WTz23K+ue2L4MpCpN+FK9ye4MO5bjS7efdn3895Ll/c690EUHm7HW89WR4UW0lKnqHoB9D9NwFAd1O/gJ89r3jpZAvORKga4jS0Mvusa4sp/pTFLgoKDXdSFHQol4Lxpg1O08y/oZAlN6MRLiAm1UfQb+QsodAD5y4pDEkMUxSaJA5nl5thS6DNqJ9jDH');
INSERT INTO seasoned.playbook VALUES ('globex', -6649684147019364284, -3946521905045216068, 66440, 'x1:fP31wr1TweQiAbsAe5CwQv0tVYml+v1s9AUwdW6OCOJTFISXJHGXaepUSn/i1cz53+rmDpTA5G7FUUTWmfKJmAqGaF54EDC8GWfFGqmyc8MIYVPMHn5Lj+vhrhP8RUPyq+09tu2BON51tKF4YAjS3VUCv9lTv1FzpxhxCWl8yrwxm+kYNZDF//09v+GT6ZatrNN8LWGxe/SWXqZfe2P7vLXsDLFJ9/lwlFRfcFpGmGhLKM5cM+jLNxpDN2iQ0qBUs4pKwZKRwHLN7Ft5V12ZADkeStb24a/dXD28pc4VdomlHk4CEaYqIcJse0rBWmyr0XNV8BLIf5Vtqs739TwdYqC6l+zjiBclcfOkXYZCkTE/FOtzX30UQeIhDs2PVieHBK9eFw/De1kiSBe51MANWcdn98G9M3EBCtHUDkpezirEeEjH1V4Ny5UcJvmV1NFyCU7hXXGXMUi4rmBPDiGwktKrpt9WCBHKQfz1K6YBpl8CUVA4kf3rel8d7GnOHUiljL0UnL4i7A', 'x1:3YAn8VMqu6cTzu9dzRFlv+sXTJ1k0xl88N/mN8Si9j/Wu4vC0wlcPJZiAsqdj5FbI/1O4PFA4zT59a2PyvDUamWlKgeFDpwsBa/VyKpyEIm4YGKNQf39j6IRW7LjWjMFRoILQrnkebQDn0RnKHq3OaLaiFovYv2fjcx+wNvbKVWSI8MJMOzj1bBs8BczRvVTF87YBylt6pyP2MVG+kMRD9A0VugJ9YA40wHu6fiKpQSrEbbT4PNs7ULUGzI4jwa4qP5S45FMjhLpvd4Mzv8lQ1QvekizR1OBcxeRUrg9U8pa6dUODwpx3x2AWpWvDlPiKmNHI+GvuA98rtz4BEjH0gbeuc8V0YFdwe+jwjLifRkiGElRkMuyvuMkUpISsm/hFuDPundDQiy77si+1OSnO0hrV3V+K5jQ7R22xEdIOydkmqN8oQjTnGBuzjTiSLiD7goo6jMxPC8PhlcW0sHP1KnS1MrT4Jab/1/FmO553yM1JRmGlM7svVXDCRWpqwZI4HDO7KhnmHrENiFVUFrBIq+l1hCsWwXJNybliMMc/QLcFOi5lbulMff1iCgPtzuSw18yt+NSbjgWHxsTUM0bx3IpF+k3mTOS01MNtWJ5Jh+0HWpphICAWFWGZe4DIaXw6gK7MMf9vnWHZCwrdDbhuHj4QvjkXBO6LKGzAbfsHyy+g51KQyhb/vUAMryNPsRELlklkCHv7eJY6g4wpNR2uPq4n8Tzw4nyNLH+T9WS3HzMFZE3oQ66cjqiHclUGIcWR+oJERvmAwSE+zTO51N2lMAMglcewCRRPXAxTn8DAQHBL1kMijUp3RcX32LFQ0dzBdTr/t40Cy24mezx1Qf3TrIasyBVfYrZTS7504ggSLuzIgZfmrysSKwEogg64B5EGu3P+ApqkuaQPOsMAjlYldTVEk4J54T62sS7bsGq8TYHeur3rj+FW/bjA9DzrElii8pOTnvxd7BPWv27tpxP2JlNvP/9RSHCzsVZF2cUqz+dK7lULL3I2nsWfoqWjdpkhx7/wYluFWmqPTr80rdmsIs5Z9nSFnv1W4iUtdgpIL91xqZXL/apnk6K+I7rHG8KI+/WUVXIHhAXimuICKcbCvUIzfCiESnRvYg/uWwBaGuS9UWUwdibK7t6XPDkWbRQJpA8WIqGSccPcD9xWqqNB59NSIAfEwsXB10ONjT2FECT71g');
INSERT INTO seasoned.playbook VALUES ('globex', 5811072194013231730, -3946521905045216068, 1152921504606846976, 'x1:alMl4iLh0eIVIoFFKU/IxCcHakJ+Wr6YVVS3nlDvJIdWt7oACpfKqeOOZucJRd1I++BbYwkJYZXPpVNk3vqM3YVbXNQBeI+7XpFsZWOT25h4VlWNiECI4jv57NxxlyLUoQnxuC5j/rlleWHSqkobARpR2svWbyri6hiBKyqqJbEzMGK2JUPA+JPl8E+ann+TgSKP7bhiATHEew8odf5ArREwJ2Vqa2+0QLRSafv4SIL3+gXD7UY9+j7VRSp1D0yt/bejMny52ePt9iXCjmtc3dAn8r3LL0yVrxS5Fbg05J+OjyiTawkUI+WvA+f302VO8ejJsIhy6Cfvl0/8dOHruK09zEVJ4CL1w/JF/zJ+hBln5Ma7Nc1gfhTSVxVa2V3Cct/OzuPK0XaL7Y/YmSfzr+PW+dxoV1SjbKOllN2tQ9l3yO57zVRgHscFz4sjLUJekhUFRJ861Q', 'x1:DhF8mlONYs0Tf5zmgFA1v98OmiGtuzax2/Iz+ovtBbznf3krtG2WuLu1wgHfKt9h0hdnDoo9UrgqU1DmfQqMcLKBOD4YFTuUybnPR41YKrRifHNCv/uIw1Lq64yJPfmcl7zVjzz1zGnD/f+F+WZnNP1UyqmeQoHzxcsLVAGoAVkEiDQJGzi8KGg1k7jPlTB/rYTrNe1HVY89MNq0np6SCD4ynhs+G/ILGuhBBU7Y9IfoNrv7vx+a/sDa4C5vnU7Y8p6lhzpebjs1mZ02TgQKYxMq2W8Lhb5FabohXmz93YSjBFpxlGpKSmFa1yZc7n2tlvEKbY+4dXNxF8gMOAm8MrSBhT7TBbi0h9g3hvRaspKD3KGhOGTuIw7+EsUhTLvOokiMmb2f4qUrMgsMrSy5WRKtz8JDjB7TIVh+RHThwnpUCud0CiSoiALELVpKZz7PrTp8MppFVzbZpoKsVT2ZFOScWwwMlYpj1lcGHcer9jnXNDas6gCFK+j/T1QFvCYj1okejSPe4BqaaLH/48HYyad7Ltuu+ZrSWdvuBVfJaElXQ2dHCqIfoPKEAyqchuODN2pSms1NWzRebHN6L1P+e7XOEhms920LeP8F4I7grt+FDAbgy/gSIMiEv801lUItwiNpQyJXB3jsvu4Z43LooISweIh4ZUHHlfjg8bJQHmd87kMgcSsmwVFEKtNxPzmhC9bsgic6nSoXFxtLF0PpGbPO1bVgNRSgU+J/oDUN6AzM');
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
INSERT INTO seasoned.postings VALUES ('acme', -5476590341223721399, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -5281863461017570269, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -4727276010462866433, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -4257933435732689688, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -2939512126343856448, 4430961963752434716, 4634240309038022674);
INSERT INTO seasoned.postings VALUES ('acme', -2268762953783092971, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', -1927348345247200848, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -1592209487592761639, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', -1574068423051487880, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 559768931016748528, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 582622560931379031, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 1460060329223894026, 8602049066987332269, 0);
INSERT INTO seasoned.postings VALUES ('acme', 1927671909910256946, 4430961963752434716, 22554290610634770);
INSERT INTO seasoned.postings VALUES ('acme', 1927671909910256946, 8602049066987332269, 0);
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
INSERT INTO seasoned.postings VALUES ('globex', -5716441972481108036, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -4071107961526871883, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -3840085505143859159, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -3840085505143859159, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -3606763557213632042, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', -2972491086662185719, 9130665711283819577, 4634204016566448128);
INSERT INTO seasoned.postings VALUES ('globex', -2806008469310221018, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -2403911131441793147, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -2227653486238396279, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', -200665499024293777, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 260967829775777239, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 1382310008084806580, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 2076988789791596403, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 2339070129843381779, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 3356454588729465288, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 5377605839522120962, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 5727550597394042422, 2718243588363055275, 0);
INSERT INTO seasoned.postings VALUES ('globex', 5727550597394042422, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 7238913705061343321, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.postings VALUES ('globex', 8187227392728879635, 9130665711283819577, 22517998139060224);
INSERT INTO seasoned.revocations VALUES ('acme', '\x6cf40942899e7f1517962915ac392367');
INSERT INTO seasoned.revocations VALUES ('globex', '\xff3dec27ea565391792772a970ec0661');
INSERT INTO seasoned.runs VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', -550412751851879992, NULL, 1798682430824809, -4266057800184002160, -4266057800184002160, 20818, NULL, 1, 1, '{"key":"6ed36e51cff0f650d5b6a9915e4280f2","seen":["44d6116d024c264ad63734505b235a38"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T02:00:30.824809021Z","run_id":"first","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"costs":[[0,1,0]],"playbook":{"votes":[{"topic":{"id":"716184574dda47b6"},"parts":[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, NULL, 1798682430861494, -4266057800184002160, -4266057800184002160, 20818, 0, 1, 0, '{"key":"1ec0c212b9b1c727eac129c83a29f50c","seen":["24afc6846b1e2042939951ef32fb9e1f"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T02:00:30.861494005Z","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[],"strength":"worked"},"tally":{"attempts":1,"calls":2,"failed_calls":0,"call_ms":0},"delivered":[{"lesson":"f85c8a84b60601c8","usage":{"applied_remedy":true,"symptom_returned":false,"followed_steps":true},"feedback":"supported"}],"arm":"undrawn","playbook":{"votes":[{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"trials":[{"pool":"88e38233bc53c172","keys":[["install","db706ce2f06f38b9"]],"worked":true}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', -8128692555004048905, NULL, 1798682430870812, -4266057800184002160, -4266057800184002160, 20818, NULL, NULL, 1, '{"key":"02f00f0401429a465a5a22eccf0b2036","seen":["7d4f07d2e6e0872b3fcbfac2dba7b08f"],"lesson":"8f3115305a9f09f7","scope":{"project":"billing"},"at":"2026-12-31T02:00:30.870812076Z","run_id":"waits","task":"Draw the sales chart","basis":"asserted","checks":[{"name":"review","passed":null}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"costs":[[0,1,0]],"playbook":{"votes":[{"topic":{"id":"98cf815681109486"},"parts":[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":false,"lesson":"8f3115305a9f09f7"}}}');
INSERT INTO seasoned.runs VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -5539819110651363805, NULL, 1798682430976192, -3946521905045216068, -3946521905045216068, 20818, NULL, 1, 1, 'x1:jlT9fFRaedfKgQdd31Gy3K1Bk7fVxuWhNAPnSCIRvjNbVd3xTpfp+29DV0MbBdTGcWcsClH7ZG5WgDLbqJtXsGSsBR4cW0G4p8L1fNGgX3s1bktXzR9PBj7I4G9mQU3DAwT5TBA749Kh871rMWx3WcN1h/0JR8D087Zw4K5gdM/5kn1Qzq27MXoDPY2k/AfIUQr4ch5Y9iDWJmhOwYd7AmW66HzHfJYjY0k5YyAb6tvOFrWkfkqi7ulHeZSfrpsvvvW0eJIaFX4qla2XPGmQMTCVqJ3DSiIcmC2mvNeRc3OiAWuIVwANfHLSHluM2z4VM1UK5z6A0BnhltefD5jNPbs/xzz0TkGKMljfk0Pk9iorgpdz3jzQg8fpKyGlw06f/yhIReFVvN2T4Xt7Aay0n8tmHYR9m5Z1HeD0otpYGPUZPLkuqamZqxBkPqm5hTn8ygqy7JPZzzhT00wlipgO/A4ZLdI+Is4usb6EA8557R6oPRDp8zD7YViVqQSTu1lzX9rR9K5HzhGUfoTuZrjtuGJn4lLafYg19Z+07Ex4cXwf7OjqoXibtvRL8Xgcq0VpcrqDPCoswIuV8ygb6c22YnB0He52OIif84x2Y8NtLGoYGcTPKtQCMMmVK5WBaSdGfMya1UJtmE2y7Ftn0M/BNFkmO13VNExJwA+sc/EGnXm7nrEcNz7Ov/h/gA7n1lwtIYSABWJ9K88EHcuqD4lrak3OKXT30filJft5UybDmph8HuLt1OBWfXrzfF0CS24DLkDwVg9Yonk944eHuyAqMzIvphx3Q3YNj+WX+5eLVPdfrF8h/fIgZkQJWBacpk6q7mhRRuok3vRCDTYhuYyfhy22+65g/Maqw6OE288WKOjqdmBmCTn/iKOfguHXqcNBoZlQJs7qYI6sCL6i2pAZ6lo3gfEpqpXl2g/qFrEyaD2BzGndti0RO7tpbH5TBqFCRzC2e/KM0+DVlPJDN+/PdFXClRnoYaenAqZaVKkWuf+41So1YFE7321LtzAj9KW5FrWWedHFjaw/zEZwd1mhbCQ7Cv6l99O7hvCI0zHC7+StgwJbd6PbcxnN3xf8+kgisdOuhsPWqNbYuta9DuyKnXkf+WG8gPRZt22tVfoTQ6ezXcijI5aTQ6UhvAjWa6sir1ce9l2qE1tIStKfpaAknhKnQFRVa5IrcGk/U+fm0uiEbkGQDoR4b5CtNE1QR/ywEEqhPAtoUuvBMrxwIMcztn1p+2Xt7XNazljQML4dgoIk5Mt7J6AwEcbiqp3RCaXS0/5EeYOwe5/UGklAHqcsJKf4YofZOCCSjbkK+nt0lsdR05LUOw3gaf3mE5nO3+Upbyl4qI1rKozjNKH9dXkVcWJKwtcotuKvSsfPoFTWnpqwQ+7qbBQgG4r9s0hVVGOp70CZwqtwNWTatOCeEph2KDwjig7xvgVQ0ZsuR+wpJNR4d3uqI1r2oqJOFd+nXSlRy8afibF6Ntc+i0Qa5Rc2w/0XyW7U9hR9yDQDy2SGYparljdkxB3nngfxv7efX7T9xZni1wtWMj1nA31Al8JyvBJKw1O/3oS2Qp0AoKPz7dObPT9W8LhVCwrEgd9yDwG4beXmenq+sJmXVOKVwosXvE3CX9K2zV/QrjmurkVWc8+L+Nf1v0KrTV1v761rTeQNoKVucSZcSd5nKA3BC/Crr5QE0kZLbH/NorPc9E2cbvrehAHScGGpXHLudrlChFXPo+gGbmhVVewaEEdrHMuY80sDDFF9/f1UjrIbl6H0LGG/R0gyB7jzrbkscIvVEBBAzQAa/ofLwB9ivHUghtBicVNk3NmvYfwkToskIHvv5wITkZDWVk+BvQccaKwEeLzj2QfeXR1SBVB9hSY5o6ZCrAcxgjS96KoSBGeDpUPhviRQj+xNfI6fK7B2cN/+SqlJzg');
INSERT INTO seasoned.runs VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, NULL, 1798682431026538, -3946521905045216068, -3946521905045216068, 20818, 0, 1, 0, 'x1:PzO7sN3DRU3IIcLJAAU1jtSQj5Dmw6b+yXqtpcbSsTxAooMF11l4/e63k41188gqMxtuHmYbSDgWleo75GE7xylyQkFOTTdzpAFzRGVhAFkMxkWI9yjRNLvlkE78wAX98sBjY3wGjtQmiVbbmOflh3G9489sLqj8mTilhPhQuslf8FI6TU039XqVtOSG7CY8GJQcu+6QLiyNcut5hsaIBlewcoTcZbZY1tFpoFEQTXSBZ1IiQFSApYamwqCZ7C5XRVuCrE3iaR2fa9TvipIBkMHB2U23lzod3MDvKYW52rN+xMFgN37FP10LgSTry5bBYENczOT5b95Rj50ZYfZakVO2383zHtbxOSYpwnZTobk6r7zPpQ4H5i5CLpXPb3v8fBu6zCrdbFBd2i40f0ZAN+0ow2KTEfkiZ5+NYf+WFsV4BUl+nrwwWgfI10yAh35UiOjo1MHC3mkBO6MoOQy6gAQB+lSSL5ufRQ1A6WBYfLK9taKphpAtrNhxFL7nJb3pGWzqJtUn9G0Kj+KJfSn6QKDEm+HmfulGc0B4cO/B0dhm3JhI6rq+lhRc5BqilrRIxUagXQoIXBZA51P7A7nwz1QxOymxN/fs5EtGtCbg0oFPzAwN1myO8oM8zxpCezuvohzDna2GJvGBHfeLVKkCxQ66A5JfIbK86aOnARz5NjV/TRIPa+nW5DsyZm/AvRERUmN7LWGrHYozAAMEnvwl/miyLWmM8jjT0p12ngQho4642zu5nTfsxkR/feBbjlOcL+1CySLM4dchxirKi/HCKlw5uWWqB/Cr9tm6mgzpl7yVMmcGAdg3a+1cMRGVEA+KFpbjSZDdG42zzRbSbPcSHC0ALfeKr3ObaV3vGGxEDWdSFwCL+5h7Enwe//mCjEgA1ELY4n+g3AFVfA/kQqCHsRlUkDVRqXPiLlqlkJ6bbgYxWy+g9MLLq0jKwPexYioJf7Q2jqLSpvru2MbDtUk/MSl+z+mNhWG6hGaCGxwawPgwrAOUfsrsz3TChPLKaRlp9xy1b7MZ3Ar2XLmOze/z6f3+0+qhdHmxS09MSxUErifZ4H9RgW0SFfP7XJCM9tmIXe9KHKPH1u4oQLbFaFy3vQB7L1q4vLkkP5mTM7FObr1Da2P4cEJgIN/O3oDmv600NFfkKND8H7tEo41OAETSwAlHXYb7W29DZnPqIO39Zi0aX7w0yIR62mlt0AiD+9iVNj46E+k9VBUMeBSh0UySRQD19uzBf2CNEKFqm63oENkqSXYg0M9oA3RZkhLIKIPKJrUOI3yxJyfKlPucB+xbgye21BtCV7mDyMxrLAXw8bTbISB5GJpYg9IRmPEhM7mct2ewRtxjUxjYRS81osuReCpliehpTDOOw+PEg528+54mDIlyEs1T2lwt/A56jWDomzqbXeyIOn5dQO1GrphjgqnGnolqHaWNqvZDxxc9pBU6vhVSbjIuKC+vilUtH5kC9sgYyCSVtGo/aM96EvdE');
INSERT INTO seasoned.runs VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3258132683767295421, NULL, 1798682431039770, -3946521905045216068, -3946521905045216068, 20818, NULL, NULL, 1, 'x1:+t1UocIKPLreH0NBWT9mPFm7oYLat9d81o6Wmd5ZpoPWRYfqoKlikbM1i3LBuXaAgT2IZaohFHIrObgPNEH8Dm5vBvq+XPzTzlSAdpNPUlECiMshve/3zFIldX3tPEsgzoi65U7Z+9cfAArgah4bfe+SjSxfr+n2KNGvVulHeWXVYes08aHlNGAxLQb8IA0znBPYAWslOhafUBYK6Hw6+mxUsJs5BGjmBb5s0PbVENae1n+n7zOJui2TWTt4o/LAlViFdqFbxVHy3wTVvu+Pq61Et65C30kMOy8Yrdj9BfABWmDvdaKhwSd6Uo3bg3h1mCWNf8tXuhc8NQTU7MNjdLtRDNixUBe58gnCZg+EkxfbZpbsIHuUNax58wcdqq2UovvQV3io+D/jj2k2kOIlkOvdDQ4IlastdDeVH7ZDPK7l5qSWzHYIeweO2QCMWfMOspFV+dVtZtpiIUYtzo7L65auhvTm7F0c9plxFSAHCRGzxePn7GA3Kyjj4UhoKyOB2nSo7U6SAlidvvGVfIDeLrIZiLv/4mAnfj0CvO/YOvoQR4cnwrdXhR1uCqamx+2+c4qyWnC3H9tW+xdZlBvOSYJyS/GfdRfXsBcaOylDHYZGjFw5DxwHFHI0lvkenqtg1YCOsvF1qdm6MiMU/0POIqbHFQ4fdQ61v+dtXgnzoIEpTTiCJIXxgYHA844qth/3iQDej8H+XWdt9RBVmT9H5PXbHAqip5IIaJV6cIFFz9Jwxtp8JH5tpYnLNh14Oj8ulENq3zPH2uRHL6xDqeF49xVL3kk7lSTD48y3PYe6FW6KhmcQ/lAMNw7InHRwT4NJKZCpL9JRNmijkCB+yCL3wEKk8n1ta8N4mRE3EOGPuQTI2xPCBZOvtzA2S1+kPXQk/GRO1JaHhrfcXQv7AiNW5XmS1KYjm6P4FYif/Czle9tNwdySV6JZAlEMdclOAR6FIMwoLBvJl9u+6V1Gy5W5M0s3Fq2Bax+WgfzMCnd85nMTC+XTPcyc0Qk/m3oTkgTCaZZGSodYzYHP/P16WDnsDXiL7mH7D/Bq4ZFuwLWFf9pTXxDm9AiF/BJrkNGYQbAtIdJnAe+ZGa68927rKzPRz0p92AdDCL0cDoTEFurqjO5yJlfDCl1+CMyV8i2Fi7A8MEZSGUiDJMDI8Cz5wpEV9tN9r6eb/uAfWtfc13+C5z2ZXVCI0ByTv8xhQCQPtkobrCoKptD65d4pYbib3qXE8qOnGYEnyqHMz4Ea1Ah0qX1dayHrw5Kj3UHmMNClnzlayhgipBzy4xmTQ0de0oB/zvTlafuok1yLO5ljbTmVnrxhE30OF+jF/11nj81UZXJejcPKmkU1F4DqJmND5FBtnlKQpzHQ1DkaDCcmZZPUYXllKGjLgcgWkupDdMVvT7K2QqXOrO8RzMor0VKniZagrCCo88BWyLKaWlk4X7g1YOmTn5DCDzA6qYaGrTVL8sYsbNJ8rdGLuZmQZ7YDD9WqvIJiglbrbZNSNe0XN2cB9UySFQXEJy66cj110FU5YjjE2Vl77mRk1/yuzL6l7yWH7WhmySjk0ZfbOffrkv1/Ps8TsL6Me+w9EhaAlis8d4RzqOCrTnMXPkE/FIbiKmOWCpKJy0A9xWcCgJivooEH0LGF/mIpUcXNKW5R4HDJdOmpR2exMu99H1AxEt+/Y9gbNFzZI5cz83vvfhuOko98hFA3cy1RS+lDCo4bxC/P38gWFWFPfVPBoHi1RTxtjGT65LNSYyfOWxMofuaUvBZuPYGMutNKtHoaa0adSxeyfLhSPGyHeYISR4fZeYQnoUOX//S+H5EREr9jLbOgYmje1JAChqndlfYDXOk796ZAX/5H5kmyHg8wmIYvnPxBcdR6rpTZe6Q3L8D46nMBRbVqLEArrKxGUPZyI14d1uSJ');
INSERT INTO seasoned.server VALUES ('has keys', '');
INSERT INTO seasoned.tenants VALUES ('acme', -5052207261978136296, 1798682430826888, 1, NULL);
INSERT INTO seasoned.tenants VALUES ('globex', 2234108540759668740, 1798682430977443, 1, NULL);
INSERT INTO seasoned.vectors VALUES ('acme', -550412751851879992, 'thesaurus', 0, -4266057800184002160, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', -1758763410362631901, 'thesaurus', 0, -1155947507202320678, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', 4430961963752434716, 'thesaurus', 0, -8869388725014388795, 32, '{0.0044720913,0,0,0,0,0.89441824,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.44720912,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', -5539819110651363805, 'thesaurus', 0, -3946521905045216068, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 231480160319516898, 'thesaurus', 0, -2332011939918251111, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 9130665711283819577, 'thesaurus', 0, -3840085505143859159, 32, '{0.0044720913,0,0,0,0,0.89441824,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.44720912,0,0,0,0,0,0}');
SELECT pg_catalog.setval('seasoned.events_seq_seq', 25, true);
