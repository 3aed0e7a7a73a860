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
INSERT INTO seasoned.api_keys VALUES ('4e695e60c23e9ec48384464882603a04', 'acme', '4e695e60c23e', NULL, 1798689427632313, NULL, '{"id":"4e695e60c23e","name":"ci","tenant":"acme","rights":["recall"],"project":null,"user":null,"created_at":"2026-12-31T03:57:07.632313423Z","revoked_at":null}');
INSERT INTO seasoned.code VALUES ('acme', 2287882698729317345, 269107170895981873, 4643058600972501218, NULL, 1, 1, '\x000000000000000000382918a17d2f8557015b45b1d9343a1a0b01', '{"kind":"motif","name":"retry loop","similarity":null,"folder":"/srv/billing","occurrences":1,"files":1,"evidence":[{"file":"src/upload.py","line":3,"function":"upload"}]}');
INSERT INTO seasoned.code VALUES ('globex', 9082536357659189061, 4555500588117837384, -3136228604177813876, NULL, 1, 1, '\xd4c4706f92cd8e98010000000000000000005c45efab30f1a34b01', 'x1:RVBV2mYWgwo14H48jWx77z/A3ZfEmbOsR14NzWqQG7CkzgLx/bq7ire0Sw6JfPBPssRe/RkiOqLSbkbi7Lj2RE8ATQWm0ot1Ppb08vJhOimMSEeyc43TaMcAiLg4q/WGCySugCeMZIuGGB91Zux1T3CmSCyI3z9YqKaZBd4cxOo5/p2BNliZGB51JKt44giEX7ehgkYJ0jRDxD6mFAE0v/G4cXKfyBY9BefDxSM2mQDhm5vVTyQzPBw2Gti/zFv7+rLph8zED3XN1trBYe1pLvFi+A');
INSERT INTO seasoned.deliveries VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, 'supported', 1798689427331272);
INSERT INTO seasoned.deliveries VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, 'supported', 1798689427462982);
INSERT INTO seasoned.episodes VALUES ('acme', 5980745896433634080, -8869388725014388795, 744671980849864616, 'stating', 1798689427397637, '{"version":1,"id":"dc10b43905b31e54","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T03:57:07.397637919+00:00","kind":"message","text":"My home airport is SFO.","facts":["d9b0199220be15e2"],"pending":false,"statements":[{"span":{"start":0,"end":22},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"Home airport is SFO","tags":["airport","home"]},"intent":"state"}]}');
INSERT INTO seasoned.episodes VALUES ('acme', 2790454888626781733, -8869388725014388795, 744671980849864616, 'stating', 1798689427407346, '{"version":1,"id":"eae7c375900b5ea2","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T03:57:07.407346069+00:00","kind":"message","text":"My home airport is now SJC.","facts":["d9b0199220be15e2","fb64e3c9a4be5397"],"pending":false,"statements":[{"span":{"start":0,"end":26},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"Home airport is SJC","tags":["airport","home"]},"intent":"change"}]}');
INSERT INTO seasoned.episodes VALUES ('globex', 1037339190092914393, -3840085505143859159, -6656789979146575194, 'stating', 1798689427555378, 'x1:DSUSZwFZB7jT21Zl0lMRRJ1gimEes/RN6ru7OgKafiFNai6gYBQPsf7/Mdc6G70ymdIC1kqjFymZapSTmF9Tpft5CTMqey1MwhL9YEvIGO5bUN3rJcgUb99SnOBF3fLQOmd6Y0gDfrsGDt0ftrceInegyD8R1usLIBzXwd58okd+kFMGoGZpZhWrtTofiMAJ3utTx4AlclsrHoOXvlEh+xcAlk9kmkDyRVvo6Iq/kS9wB/Srho7WPeDTlSzqbalN2C2hChQnVqDr+kOK0ai0lkwmTiMHXK6T5Gz/HJF6P7kMfAmhFu5IYEDY52lwzUtgTqRiUYjUfXynK1U++6r2JWhgpHAhMDihxRJAqGMTu2LeduELx4y2imtOv2DOZY96f07qXDn2OXyXv4k2N7jWJNdEe1NPGE77gML7wD5/283AE7sD+VUMHqDN0BXjAqhSDWVETWJ2GNgXRXzUNcVlB7Ejw3O6J3QedpazXSVNji5skRCOdFBMcr2+CunVkkB6yn5muQB2ouEolv2iir1Fve2qPuki7fvH1DBo2ZTwLaDx4sx+DUCWUzZBSywtCOeSi0Mx72I6jT+6Fgktj5NAYx04oK/DN60shEopvVbzRbB2lIpIMN0LWJPk6K4F6kmLa8jlfDeuNALc9eoiWbke9TKRzaI7uWjuFnmg53oRPl8iu/14ho5rHtBYxgyBZ/vXuofWPw');
INSERT INTO seasoned.episodes VALUES ('globex', 2800749129185297978, -3840085505143859159, -6656789979146575194, 'stating', 1798689427575576, 'x1:QHv1NKzeB/4HSgZ570RcaohUpDROYu8j+IptUH6JjM0U0SHPJso0BmvTQA708dTQVXC/vXJ7sbXT582vYiyrCltCC2xThDJY/WtEnngoq+YrELgDcYofNuIs7Pl2Po7n3cVlhtarJp6UaZBl8aixANUA8vrHUdbzrdWjvgcTLIz6D5j3HGq+0uV1LoBlPfWgj/lsgTLs//vGEbF5cRyxBk6m2EQkQnzRJ8O4pMJDyD2+UxG84Nyu7NMTUCJZgOzpJ6ql7k9gIpDlR4gwbYrhHy5r8WSjgw8wdO4uxtnaDfrJqfIEbyqN8vNLvVrZEDJzpOrYqoWWVm4aYHMjJoAJuucic5+pgTkpy2BJlSCdU7zAYy6jYrZKzIvxLMJX5phJtVNlcdaeCvxTkCDfeh96fzedUI/9jc6Sg3jmOlY0J6S06NNYzQi8HcR1zGRpCFbeELxCbJ2V2oyaTg2bkBxNTVLPekDU0pNkYWCO4sqVHa/17J/ybfvKW1xuERVaIJXr7m9K9J1nLp0z8XOdrFkYvC3J5x40mN5BfEXSxfIYix8jc3vbyaG9cFt3+h6o1XJFV3XfqShS9EXN+OOJ04e4XXgqU1rR+3NeGFdrqrjZMX7UyxvaShNVQmA9p0mrESmwdGxzrCE7N5knP94wgFBxMTjixiwKlXDv1SrFVrhm23LUPmXyTAQSA3mU68gxOTyV0X0U0c4U0CGj+A6AQIC+K/K97FwBI4Rpt51h3g');
INSERT INTO seasoned.events VALUES ('acme', 1, -550412751851879992, '{"at":"2026-12-31T03:57:07.299794413Z","change":"created","lesson":["f85c8a84b60601c8","validated",0.6666666666666666]}', NULL, '"run:f85c8a84"', '"first"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 2, -550412751851879992, '{"at":"2026-12-31T03:57:07.334244156Z","change":"supported","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 3, -550412751851879992, '{"at":"2026-12-31T03:57:07.334244156Z","change":"merged","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 4, -8128692555004048905, '{"at":"2026-12-31T03:57:07.349739537Z","change":"created","lesson":["8f3115305a9f09f7","quarantined",0.5]}', NULL, '"run:8f311530"', '"waits"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 5, -1511271607394187691, '{"at":"2026-12-31T03:57:07.358343254Z","change":"created","lesson":["eb06e27aea22c655","validated",0.6666666666666666]}', NULL, '"run:eb06e27a"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 6, -1511271607394187691, '{"at":"2026-12-31T03:57:07.368491279Z","change":"revoked","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 7, -1511271607394187691, '{"at":"2026-12-31T03:57:07.379528954Z","change":"deleted","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 8, NULL, '{"at":"2026-12-31T03:57:07.385652847Z","change":"playbook","lesson":null}', -6289976439687248374, '"ops"', '"added c7b8e13845784f9c"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 9, NULL, '{"at":"2026-12-31T03:57:07.387290951Z","change":"granted","lesson":null}', -6289976439687248374, '"ops"', '"billing → shop"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 10, NULL, '{"at":"2026-12-31T03:57:07.398212377Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 11, NULL, '{"at":"2026-12-31T03:57:07.407913744Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added fb64e3c9a4be5397"', -4266057800184002160, 4430961963752434716, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 12, NULL, '{"at":"2026-12-31T03:57:07.407913744Z","change":"fact","lesson":null,"fact":"superseded"}', 744671980849864616, '"u-1"', '"superseded d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('globex', 13, -5539819110651363805, '{"at":"2026-12-31T03:57:07.42504203Z","change":"created","lesson":["b31e9bdebdb47e23","validated",0.6666666666666666]}', NULL, 'x1:zE9pQzfV8lidemH/ohZfv8RBYiz2Hhv5Fx78mfrJQuHdujmKZMj0560h76m01nH4EPYpW9dU', 'x1:klgEgAIzDQVXeuQqn4MpvYokhVb9b8GDFC/88lggXxBvBOmrXIW/XXscCxD1iOc', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 14, -5539819110651363805, '{"at":"2026-12-31T03:57:07.4641101Z","change":"supported","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:AsOcsiJHhF47kPmFLuAvmNRKRFNvobUJwaddpEJpDAaCYlAPXCKcTg+74vY1RWewYHf9QCtK', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 15, -5539819110651363805, '{"at":"2026-12-31T03:57:07.4641101Z","change":"merged","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:9Ky3r/L6RCH6FS8Ouauf41k2x7Pxk9XXTcnKdPa1J0IdVISGNkCDZtIwVCNkcJ6HIOP2MEUi', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 16, -3258132683767295421, '{"at":"2026-12-31T03:57:07.479260764Z","change":"created","lesson":["d2c8c99620f5d243","quarantined",0.5]}', NULL, 'x1:5CpuEILOfLnDGBMCTpyX73xNd/7RZlF7l9CI3VkFPF3GrbqguVNAeIBzLWccaxMXNURBHP33', 'x1:SsJoPHqdRlCGAjFepz5Rnk6eP8ebfK3Hi7VlLxqBNpGweJ2H2YTiKfYErZzm5Xg', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 17, 8953502388380895714, '{"at":"2026-12-31T03:57:07.493159528Z","change":"created","lesson":["7c413afc0b0e09e2","validated",0.6666666666666666]}', NULL, 'x1:aH5/n4CC70n3Xg1nKLCoDdQdhKW876Y1K9oVni0kQcHu9RWAb9O9a5ZQYvL0w0OuMjoLOP/+', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 18, 8953502388380895714, '{"at":"2026-12-31T03:57:07.514404198Z","change":"revoked","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:IkSNdqlsaLD9IJExg5BcCh8vt55ElwIXNDQLwzfK0z3p7LhDSP1yePulAfiC', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 19, 8953502388380895714, '{"at":"2026-12-31T03:57:07.529122661Z","change":"deleted","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:WafPa8ZKj7ueO0STxO6tOPFBqWtA9sBdOIm13Fi5nOg4/xFSmeaf2izs8ybl', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 20, NULL, '{"at":"2026-12-31T03:57:07.537628304Z","change":"playbook","lesson":null}', -4697253186965822249, 'x1:Y8s+q+MbTFxu6ZeHGhipSxuZBM2rhhlB3p4KVKehGgqFQvZk+ZxV5qN6O25D', 'x1:/rlmpJOuFjT0t0C6r/HXecrEk0f4M1ZifpQcjZ5fcnzwe3JaoerdY4FrHthtodqew5ZuOFmm95UaFKauVcZFOg', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 21, NULL, '{"at":"2026-12-31T03:57:07.540284058Z","change":"granted","lesson":null}', -4697253186965822249, 'x1:g/+jLeyOtkIigS3qYZ8JIh4RyyBdQPhVWWr1tC36B8nvJ0Yp2+bQKMojZ8cq', 'x1:Q4GTs34pd4krtm6NaJ1eDm1fUkK7LdlvrGmnoC3QmRycDA8aPQ9CjcJMLMhTMMkmAL1yqV1V8LPd7Q', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 22, NULL, '{"at":"2026-12-31T03:57:07.556013728Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:BGN/4+KJ2J75H2f2tulCRyiosWQKBrOJgfILFGXJkMSI1+ZC+WYVwJsYMmlp', 'x1:1Pz6ow1L2cZ5Ol8R/6t0Epq7nhCs//Dt0CFMpFMfHdS5VlhN9LwGQpr2R+4fXpudX8BSGdp/x+CjuPhTptpsTQ', -3946521905045216068, 2718243588363055275, 'x1:HW2PqBgPz1lsM3qrsNj7jG+Xzv+B5XxkJNY570jYtixNjdZ1Ap/UWfCgv5CK', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 23, NULL, '{"at":"2026-12-31T03:57:07.576218928Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:INp535JKJkZnkd+ojBB6bsJBl4KZ9cGdrUZ7R9aDgL4DuBftmcQ+zt6xAVa3', 'x1:42isERUIt+OfOSnTrFPWjZOFJo39KVUvH8+FboCFrQDrbwRBmzzUzJo69Q1KefPCgVdhDMKF6VLpH187s1ZZOQ', -3946521905045216068, 9130665711283819577, 'x1:dQZEdESzo0a7LYSKWblfl/TiFKZOGOmN4URe4KsP9EpKO6rgkOptnClOn5fZ', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 24, NULL, '{"at":"2026-12-31T03:57:07.576218928Z","change":"fact","lesson":null,"fact":"superseded"}', -6656789979146575194, 'x1:59HucomN9KuK+m1Lb1coXlvXS+XLNupflktNO4srRjwSV9lODUUUv/a9XwOM', 'x1:6j9M7ZL9fMN8Cva+Jj3mrWisV1Xl4V7XwHaF79IMXJC4JEl/n1f7JkUQqeZstKe4hNMSvZ25Z/a8zCKUHrbmTcGFJaQz', -3946521905045216068, 2718243588363055275, 'x1:GwyMTIu0ru8j2Il5CVKB4FghO7jxpI3rYwH2DtV+7OzjUrSs55HDOwF3k5Kk', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('acme', 25, NULL, '{"at":"2026-12-31T03:57:07.632313423Z","change":"key_created","lesson":null}', -6289976439687248374, '"ops"', '"4e695e60c23e"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.facts VALUES ('acme', 8602049066987332269, -8869388725014388795, 744671980849864616, 'inactive', 1798689427397637, 1798689427407346, '\x832d2b12d72432350090aab4d06cae2bcf009e29ee91df1a82f700cef31a0066b93f0f00e54770fb3f54763800000000000000000000040f6dbcd181134f0026bf4144b3f18f1b00325a94d8fb472be6003716a7eb85afc98c00646a25ef7a98c6d000', '{"version":1,"id":"d9b0199220be15e2","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"Home airport is SFO","tags":["airport","home"],"status":"superseded","evidence":[{"episode":"dc10b43905b31e54","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T03:57:07.397637919Z","quote":"My home airport is SFO","span":{"start":0,"end":22}}],"endings":[{"at":"2026-12-31T03:57:07.407346069Z","status":"superseded","by":"fb64e3c9a4be5397","episode":"eae7c375900b5ea2"}],"replaced_by":"fb64e3c9a4be5397","rivals":[],"verified":false,"confirmed":false,"created_at":"2026-12-31T03:57:07.397637919Z","updated_at":"2026-12-31T03:57:07.407346069Z"}');
INSERT INTO seasoned.facts VALUES ('acme', 4430961963752434716, -8869388725014388795, 744671980849864616, 'active', 1798689427407346, 1798689427407346, '\x8cfc7dd388d8e892009e29ee91df1a82f700c57f1d67738b13c500e85ec07075845e900200000000000000000009ba5df28f346719001dcdbb3e6e8b5e5f003a8cce71978b0c3a00400151ebd34d632d0053dd58b9cefba1050261a937166db31675006d0ecc1a7aaf491c006ece50e9b172cabd01', '{"version":1,"id":"fb64e3c9a4be5397","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"Home airport is SJC","tags":["airport","home"],"status":"active","evidence":[{"episode":"eae7c375900b5ea2","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T03:57:07.407346069Z","quote":"My home airport is now SJC","span":{"start":0,"end":26}}],"rivals":[],"verified":true,"confirmed":true,"created_at":"2026-12-31T03:57:07.407346069Z","updated_at":"2026-12-31T03:57:07.407346069Z"}');
INSERT INTO seasoned.facts VALUES ('globex', 2718243588363055275, -3840085505143859159, -6656789979146575194, 'inactive', 1798689427555378, 1798689427575576, '\x80145e90c80e5d2b0085c91e780079961f00c92a624fe150e5fe00d667b4d8ef39075a00e421c33e6f3501e100eac34d77c4ccbe3a000000000000000000000747753351b311ff004d9bd2a2f49b0ce70069ec4a06edba8fe2007a1e58c405e74f9500', 'x1:pkRz81gTRnVKZGPeiS2/waRDloNadcV0x4mDW6wzvQ6e91MUgBkqJymDFOlB4fM6k0hSKneZoIbXckfmZWimHn0YwcC956oHUwKg44ONB/kLws2DEBWkukSnSPAGJrSPooes5fyOK/QyPrv4z6BiFYYBHmt74ZOhoz9JPvfCeACRnYQzrmcnkfQxKFxmmYveVItSzJsCmMQ9dSgSsH/JrcCHuD6SfBizROLToK4dW/8Wp1vxXST4m072cY1l4LhSDLuG+Rm3pSD17DAEGc4ukzP84F3tsm+uRKlMYqff3C+39MUGTleYaY0yC94UOrKFVGlMNQN4aqN5uFKVSrUyfp0+zUQAqdHpL9cIulcu29O4mf1oGcMVil/CP+EhiTpXadmBAgdTdJ6vhreOFKDjUSTWG/hVF9WNCShaiHtQC+5CFvji8OaFvQlBfIOq5Kr76OY735sbpFrklmBfYYwHJAHqst6mtdbGBe1L/RAGTAVGEbB85WaevXn3mqgF0o+0pZ8Fb+nJzk6tyqVHuStYEqeCVzDwtu1rPl7/GlIP3I7uU7iJ7KWLD6O0znEbv/iFqSAsnePAHXwhB07GWKgSK1/WVU0Lmqu0a85JDqcerV7J0+BCRh3tZnOrWUtPzzxs9WjkwljaczE2TnMzwyNCs3mFlK6QNwDEXaMq0Vmo9e0G+CMqqe345nRjObmMoKAsllz1J0AoTVd3pU/Abx/gB/sEx5YxG5ybH/8E9Pob4eW+RuvbkvES6we3VqWnuZsL2YrVUl32H0Jt+eaoDby1rjuaBePa4UCd/b1L7drr2UuEg23lZxOjo5VGkASd0gWwym26i1i/PWfuW41mfaq5v97m1PEQ9o6OU4A8Hlo3bISmglO2Roim4jD2i6HfUF4GrzQEbEhTz2gdRZire3YXYNAUjwc04Lxuy8Urw3zk4uDzOBqLdj+a8tNglIMDWDfoKFnqgB6HYBHE0Mm5/5dKLOw+5+PaNuff2+YSPa+ltKDCWHvPcbuS5/QY4We2bv0auekXiHQMzuHlIIoeJ33v0G0N/TeSFiQDHLsBI2JUU9QlyN0');
INSERT INTO seasoned.facts VALUES ('globex', 9130665711283819577, -3840085505143859159, -6656789979146575194, 'active', 1798689427575576, 1798689427575576, '\x85c91e780079961f00aec08f3d6b25787000bb2b997bb035ca3a00d99bb534cf9aa39d000000000000000000000d35c274c82b009c0013ba48bdd8c0cd0f001416d11bdc0befac001c0ad18f2fba5520022ba08e60d0df88a0013782515e953d18460049e55511718979d50257399946a2392fbe00', 'x1:BjtdCwCeJGaVXy8BbqF3JBvXQitUyR+oaCuEit6+mPPcuKYIpwL0BiURD0PfKYuOZ5qUybqVl6S4K/GYF4hc5823qZMR/KFvU6wDjzXJsQSBgau63yevDmEh0CQQvMWpsNqWUiAkWnrVA0VgZDIKAd42QS/prJkqAQtQQ6kE0KtgDqk4KtOSDZM0R2l6WWXTgu954qpNuG+XqN9x0QYlneLTDIL3LJja0M48Lz5Ognn7tSjJykyECCTn4IqkH3oFEtZq15rSE9sjJJCtTBLMoAzz277fU2mSbmlBcrfoAlzxMJR/6BGQlJs3anI4VBxdiv2Hmk6yMyH2MBHlCiKWppI9h+HbI7w2foceeDlVKVxnbZIox8mV2imQfQTIgNlPSqySAJt8c2232yRzAsqXtx+Wd+pbSyd5hm5HFX8CvBpkriZnxxjGroRvGRXodllyqqUaRcZZYnoFnlp6AKUBMnfajgEMqLi+dM6t7xGpTDguHlEcEnfzwYQMlyi8n2hAEQN2VxoalfoXCuSW3bHSyE8QuMcpy8AlFfW3iYjQ3ehbyFMg+UFOiY1lnqyzI+5AZn6RIuylJ6dPbO4MzbzQQb6xznmazfGdci/wpvgqwDqvBbLmmNGAwxDm8xhb8BTwFzc4yXcs4pZCgYpq6SpYF1W/Hp7ePgYOLVQJ+9lKJ66Cno25KZAu6Bg4QGlj5uVPrVBwl5FCubE2TKbuXZg4p1E3QM5FiEeEfgfgMpkpMTuyI163U5/VbMHyU7ZazYks5yAv0EKKTQZ67KkENraHv8No99fspYf8cfey2QSVm+tXVe1vCwE97w3B3KPu5cgm5cXNMmmZUzUFK0CpVFsYzrg');
INSERT INTO seasoned.faults VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', 6105214600020729735, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798689427297015, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', 18249962561977583, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798689427346530, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -6445975867247017714, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798689427422135, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3767584221241520834, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798689427476630, 1, 0, 0);
INSERT INTO seasoned.grants VALUES ('acme', 2252293008062331600, -4266057800184002160, '{"from":"billing","to":"shop"}');
INSERT INTO seasoned.grants VALUES ('globex', -6508798648205096250, -3946521905045216068, 'x1:VciO9rLlAKGwErqG40kT9iEOvtUPwJ9VslBJL0XsvmiHRruYrBJ64bYmH/SI+QIHRgRfyan3VyM0G9+sJ4c3obaOdutwrw');
INSERT INTO seasoned.lessons VALUES ('acme', -550412751851879992, -4266057800184002160, 'validated', '\xdeae2022dd7be4ddcd39a207031789c8', 1798689427299794, 1798689427334244, '\x867a79f9c50113f181c11721db64d03a470100000000000000000054ba1454f7c39f87006bb670e8cdf6f423016bb888041f89ee5001', '{"version":1,"id":"f85c8a84b60601c8","status":"validated","scope":{"project":"billing"},"task":"Run the billing service''s tests","run_id":"first","basis":"asserted","checks":[{"name":"tests","passed":true}],"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green","evidence":{"supports":2,"contradictions":0,"streak":0},"occurrences":2,"created_at":"2026-12-31T03:57:07.299794413Z","updated_at":"2026-12-31T03:57:07.334244156Z","verified_at":"2026-12-31T03:57:07.331272139Z"}');
INSERT INTO seasoned.lessons VALUES ('acme', -8128692555004048905, -4266057800184002160, 'quarantined', NULL, 1798689427349739, 1798689427349739, '\x', '{"version":1,"id":"8f3115305a9f09f7","status":"quarantined","scope":{"project":"billing"},"task":"Draw the sales chart","run_id":"waits","basis":"asserted","checks":[{"name":"review","passed":null}],"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green","evidence":{"supports":0,"contradictions":0,"streak":0},"occurrences":1,"created_at":"2026-12-31T03:57:07.349739537Z","updated_at":"2026-12-31T03:57:07.349739537Z"}');
INSERT INTO seasoned.lessons VALUES ('globex', -5539819110651363805, -3946521905045216068, 'validated', '\x6e65bb24c7356ca56bc4ce58035b22a5', 1798689427425042, 1798689427464110, '\x960794942cf8644101a68b4b19da00410e00dd8a7196bbbb83c2010000000000000000002a644ecaed7ab926017cfbb436642a163c81', 'x1:0syqWQQYSdOJc9YkFKKh9QhrPKzbNJTeUIAk5lqkljRdYRDXM4hTD/z7lu8u4IjOUoVxQHVAA9dxRaNFwKjhcgNE/sIfk1qHd1ZPdDCldlVKvVx2i7Flk1Iv9ZlRQyvGZBg294iSBWTWQUFODTefD5JoqyozyAFNw77fA6aFMH2tZLh8Z/rgSE0vjGSsQ2ZPWEqIQzIU5lAIltTAqkIsbrUmMSvx42kecKv2kYVoiRTc+7w5th2LwFlrXI3TnkTm3a0nE4Rc+IjSg2Z9rI5soKpALEhC/lekcCThtvJ05D0cxHHh2FcJg6dX0XKNFxUKdJ9uQcP4Ib2WtD/JdoWQGmgtaRjTtoW6GAhE88sVtslyVk1ZitrYxvPNUJZCbc7tY0bDGYVi12eJSRj1Fe16otLf0W4kgAmQl8G4c7cYbaQFALvrhzeH3aghriyiBFArcwUeQSMXvOdYucZ7XE+sPZJG6/6QxRG8uA40w8Vda+skqdb4YIUSrpgKhnkwDYGAHUFojDem1BDSCXwk9UHT3LS1L2rQ/wYoV5xXlkXCp7iHiRxV8Z/yX+/3HfytjcuWe94xmYAfwv7oV6+MELqjWP0vxVumL712l3VpJplacliRz7HsjbVJdNzTIKQvb1Q+b9nDOslJ9yH2OGQbLDd2l2LYijUUhW681bNxwzo4Ynm43PS4kPwpb42+uCkQNB6ikP92WEvVbp+EV9xEvJvEeiUt6qed5D6ThfQCheodCw4BizilF+uAWzTmFcZgEsBQUL/SrRy28Ftpuio7yQH999xWPpThQszxjbqgzVp4tJPfkSDUO2cPjFgN5Nl1lR+6whgi9dq/VNebgWoCPh/PAQa/lRvuY5In84zuxBg55cdqgTMDbfTNp+YUVD0x1TCBCITrPsBlz1XaVvLw4JhfWOvrkmVrbU6utHa3tsMY8eU6aEPtwu0ipNKm1wXbl9whg8giNCAs8BCEt5QExYwO9DyyYdncfuVMvNuxCOuzrwFeR7egusmezLVhHX01Hy/pUcKSdxAIJn6asizV5bkhhA4aSHuKs03oqWdRXDHUXST35VVHmQr1ue4PXbloE1q+0wR3dc5l/bal73k+S1GfX2cuyS2qBCTB4pimcD+xGPI');
INSERT INTO seasoned.lessons VALUES ('globex', -3258132683767295421, -3946521905045216068, 'quarantined', NULL, 1798689427479260, 1798689427479260, '\x', 'x1:1vVGCnPDLacORdYiNn8zW/sCaGzhSZB0Yf1qge2W/iY9jd0hfzUbBkPj3nBmFiGZ4EOSL+Gkimfl9i1hyEyWZ7njg/rzYCkBTYe7XJB4ODhOUiifNm4xSzumEGTJUd76BvsYu7mpoSRl3pxs74AJO6yh0/w6n5ihCW+AtbYbUFpp8FBVyxRI2q1sV/UHOAlUVu9b5czxN16FHQaB9AYk0h/PUIAfNXH6ZBAk2YbqIPBwmyDqJ8YCoxaVjRxd3qOuABP+b47hJYtLhfFgw4ucq0lcjmogzVD5d9/uD7TtLUkXNxy+Dhse+pXsdl5C3zeXOBU4oEXZseNeqrfQoqgeySEKq3l4qb4vZDSfgpLF9TmhmN5UMIQQp6IxOLoPCehEhSvg0rqm0fyRPooxowfqkggwCVUb9TH4854zFyoD7Ao8ldoT2hk0JOgEonIYYf4VpLJl2solLrv1UqAURHOt8gShkltgVB5B3jtZ3h2Ogf0ox+C41B2ibUZ7tKtEF/46UPvY2ai1NflvCud1JPkJt9q+vVlWVOeEg3AeQ6qfheCFMlyq3Zp5DKTikUjl++fhe+skSVxWaWEPJFc0rP7ukd0VCgwQKN6GAm8x9POVWjBkeRphJz6U9USSdijppzZtQvfmeGoXXFmzok5P+6uHHRTonB4Jkpx7iFsvBYI4iZ/nRYclwFD7FI9kkXuvUNitjaWi5wdPDrC25S4fPN4MeWBQOMwxY84Xqa1ONKIr6MuQDD+dFFfg21lSZ6HBehAROAiTyYYpqsEED/Ws77BSoEDvWC7nVdEl386uV+TYxOn35e9RwXs7AQM/th1CmyhbT/eQNjh+BIBUxwGbhwv30TnQfdJDq8U+FofLNIB1R4BfIFj9G1f9V7YvgA5G8J4pMXJneDuPoo8f3+vm+kxMbKE6Q6bqdZkxLGIB2sci7SeGaiq706UXu19t9nN23w5MqHE8QDvX8+mjxdrFFFYAR/m1Yb/N3HRP3JcY33ZhqmsDT08Fiv1H0rzkzTQ4O0DZ5WQ1yywczbrUCWjd1cA92oQc0penjRTATRhGu3CZuQ');
INSERT INTO seasoned.notes VALUES ('acme', -1758763410362631901, -1155947507202320678, -4991783752253218839, NULL, '\x99531260154f12d8009edd5a01adde81f00000000000000000000000f5844cda27dd8e0259d97da36c455a3501', '\x00000000000000000000f5844cda27dd8e0159d97da36c455a3501000000000000000001', '{"source":"2026-03-02-car.md","date":"2026-03-02","title":"car","text":"Repair the car.","passages":[{"start":0,"end":15}]}');
INSERT INTO seasoned.notes VALUES ('globex', 231480160319516898, -2332011939918251111, 1171173330801804555, NULL, '\x984ff85b1b1a715f01ba3753dff09a8fde00000000000000000000039bd5e1667a6ba6020a4d848e5bf1294b00', '\x984ff85b1b1a715f01000000000000000000039bd5e1667a6ba601000000000000000001', 'x1:ItUEBg+MQd0btcwOBhQAs2mCIiih5A59TKCC3/m3fGouKPV8TejYQ7EPZPZCKISZXpSUI7ryS1T8KBKBbyxHuNxPatVZ1854TvSgqqUlX3XZ/Tp+xCOTANAzmshFPFlU+IgePP9In80+7Mg449zavpWH0pjJo+MVwIvRVXiKSXmOzOGKCB4YRqhyJmvINAn06YjgLkgNghSAi4TxAy/eyxe76Q');
INSERT INTO seasoned.playbook VALUES ('acme', 3772634503340081397, -4266057800184002160, 9223372036854775807, '{"runs":4}', NULL);
INSERT INTO seasoned.playbook VALUES ('acme', -8582873306123484814, -4266057800184002160, 65015, '[{"entry":{"version":1,"id":"9dfa05e8db115eac","kind":"fix","status":"active","scope":{"project":"billing"},"text":"Fix: `pytest` fails with \"ModuleNotFoundError: No module named ''yaml''\" → `pip install yaml` (worked 2 of 2)","advice":"`pip install yaml`","subject":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"symptoms":["ModuleNotFoundError: No module named ''yaml''"],"runs":2,"failed":0,"met":1},"keys":[["install","db706ce2f06f38b9"]],"program":["use","00012ad5b22897a2"],"savings":1.015008664322412,"order":100,"repeats":[0,0],"lessons":["f85c8a84b60601c8"],"before":[1,1],"pool":"88e38233bc53c172","topic":"716184574dda47b6"}]', '{"scope":{"project":"billing"},"topic":{"id":"716184574dda47b6"},"met":1,"met_verified":1,"overcame":1,"overcame_verified":1,"mended":0,"last_met":1,"savings":1.015008664322412,"ballots":[{"choice":{"keys":[["install","db706ce2f06f38b9"]],"is_verified":true},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"]]}],"standings":[{"keys":[["install","db706ce2f06f38b9"]],"worked":1,"failed":0,"repeats":[0,0],"streak":0}],"rulings":[],"before":[1,1]}');
INSERT INTO seasoned.playbook VALUES ('acme', 7580469652718064556, -4266057800184002160, 66440, '[{"entry":{"version":1,"id":"2605eef5cb3d4cf4","kind":"recipe","status":"active","scope":{"project":"billing"},"text":"Test: `pytest` (passed in 2 runs)","advice":"`pytest`","purpose":"test","symptoms":[],"runs":2,"failed":0,"met":3},"keys":[["use","00012ad5b22897a2"]],"savings":2.440080820682767,"order":0,"repeats":[0,0],"pool":"69333cfc70e393ac","topic":"cd19f340cad4a14c"}]', '{"scope":{"project":"billing"},"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"met":3,"met_verified":2,"overcame":3,"overcame_verified":2,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],1]],"subjects":[],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]},{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":true},"runs":2,"hints":0,"entries":2,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],2]],"subjects":[],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"],["1ec0c212b9b1c727eac129c83a29f50c","f85c8a84b60601c8"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', 694302045437507807, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"98cf815681109486"},"met":1,"met_verified":0,"overcame":1,"overcame_verified":0,"mended":0,"last_met":3,"savings":0.03,"ballots":[{"choice":{"keys":[["install","7727b6c2d154a1b3"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', 5001442562798170148, -4266057800184002160, 1152921504606846976, '[{"entry":{"version":1,"id":"c7b8e13845784f9c","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"4568b183181ab024","topic":"c7b8e13845784f9c"}]', '{"scope":{"project":"billing"},"topic":{"id":"c7b8e13845784f9c"},"met":0,"met_verified":0,"overcame":0,"overcame_verified":0,"mended":0,"last_met":0,"savings":null,"ballots":[],"standings":[],"rulings":[{"entry":{"version":1,"id":"c7b8e13845784f9c","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"4568b183181ab024","topic":"c7b8e13845784f9c"}],"before":[0,4]}');
INSERT INTO seasoned.playbook VALUES ('acme', 4877041652591087336, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"met":3,"met_verified":2,"overcame":0,"overcame_verified":0,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('globex', 3281651043851314108, -3946521905045216068, 9223372036854775807, 'x1:lDHPXSs8vwaeJNpATEOJ5rKiruqKRuVu0HpTXs21DU7/FcT4P2oR9wBzPEXZUYe5m3I', NULL);
INSERT INTO seasoned.playbook VALUES ('globex', 564357071806706910, -3946521905045216068, 65015, 'x1:M3J2siTe8wpXxiRI8E1crh4tiXZcxsCiI+fWVrULP36eitANlGlEvguNkiaCc0aW6NyaNXOGPvyNW7UyAJ2F+rydvFP8m5I15JPQcRKlmqhDhdYCJgJrfWAeo9/ADQSfmGJQapzzRAftqEJv9vHtcYJYQIZmDw+hr2hGzBLvoumNwYeuskSJdD/hYz0/m8Y6ibkronPkf6awCkSJ2ExDc92xWaRRVrM4KkCSV5ypT9YbtJwuoljt2fNpP29W0+SWTp8vQZZSN78/F0aq8JKfNDd0RM1HJ+yH9UMfI2QeAunt9bBpqgpyITVyiqKyRKRcloAbIW4mzUrm/qlpitX0qzVxji78TDqPZT9JLztjZkWPqrf0ZgpIO35tuaMO/+wAQU66RoUirhJ0mkmWSp+YqXsrEYk9ktYA4X5mzcy2Pjxb7j3VYjJmkyJ86q4d4iSn7rzpagZ7aIt/SICF9duG/HPNqGGhECzaM773h21AwgoaKX8wvDEjoHw4Yf60scvAMKJmMkZ56saxYhIH/+ZHDVaje8xcRCEtlvyfGKSFIfloIOLwzs8SawS9HLYiuF8MiEkXrEgH5YH3uVHd6O2103qTcq0ugaRU75J+j7tnOpLLvmNHedW96vVicTS0tizXwDzTFUUnoQoCZkW030NOGKjTyAacaC0YQHmZz//RPXB1UCrVMHWJICS1vZ7glsHUNYQoyXVbDg92AUM0/0UcFUuYtBBKRjVFAx/SYTQeQ17OLfb8tFo5QfgDk1ncP1ZWMVIKLYApXCHWyiBXqOcEPgtojzDDrkhGmlA/j891KWYnwZX6IbD4geIzndVL0NDEpimiTTO+JYXEGYDyTjU2teVlZfjniMBFGx9qpYMF2yO8+ZJ+7LEQ8L8mnmUtysiTXsScTKoURmuRTS8zSSSW7eHetcC0e2PtncyWGD97M0DKlq4bWrgSjDvGN4o3i7AIYgNpIvGBDzJ5iEo', 'x1:cgHOASorMVoeNXlP35c5jAG7WCHcw3+Lrxft96so0B43jT//dRjEL25ry5f8bRvlUBtEx9a0LIUwrVehvMQJAplc+raumeEOADtQaqveJ91I9PlhuA6ZzbxfVShuOJQMw0GnfPewM9XAHA8je+3P9Iugvfx93CvGtvKSMQwieVjNafAiP6o3AJjDm042DwdbyMWpawaD/fXvTpWeUxynUZDny7nD87JmHrTbqrqdYqHXE9ypvERLTW0cwKuN5XDcwO7Bkrr2uP8OaRHuRoygZED9konXDzrhDoGq1gkzxgPMBIizyMkXJmQBkSoPX07Ymiju4bouDXB2egcdKoALK7aE/cj5M0NrVKw4TckwKjDHUca+ZuufTAA3Qxk2jv7jGWikqLq7pwS78vVn1ZYcwfNVpCgZS0/eEhXRYiJaiKyEcLTHV22F89h5WQqH3IAGdFLdqTm6ZMinuZ93fxcW8xqbgaEW4VyQ9ZUiRYcHJ3+TD2b8tF2cADtuOjgNzHpmz8PetkeyDHwBNL1pEqr9ksZytvT4I2+SwS05l11DcV35+XdH7fE3xyS5+Z2fQX9//ikoVI5gfmG9nnq2cQ+I8uPPM0sUevyRw/7fMtBNNiy5jxEvRmL/KZko8CGJclsNZRS3Pr/DDibVTYC/5ExRZ9rc9yeSLEDhcqgo/3qigg5OZ6BMBeGvPQCI6XT6q4wX8MN8X0lMnHq9L7/qpBqGA1PkYwcwj8/DkQ64kNUNZkNNP5u/k+a/9cL7pwJrgubMb9gh2pnF1CdrCB/SsIGV/LZuk8c9z2FDqJF1wUAFaJJsznEJg45/j9ahnFluUxuGN4hWnYIn0FRxBtNg6a+9Zs/SBCraf5h5UtPDOpi+Be0eaUAglLkP3x3Jg/JbxCXyWgAokwTSYt3I46rY7aIvg/AEMDKLc4u717FxglIZ0XatRm6INztHwS9WuASHXHYXovagBjmPfSbFoRPVYSelIdKNJ3KyRuFxHvBuAoXC5hL2WVyR3+KpdmsBNQcmf+SzvqqdeBB8LrWqZN5oKDMv5CoCabmbzvHxg1uU+gpT1a5HfLo');
INSERT INTO seasoned.playbook VALUES ('globex', 421010845012194673, -3946521905045216068, NULL, 'x1:BT98ta/n+a8l0FBCdj+lkKzRhxOMU6hgNawEDEAHnVSI5GyLp35H1qzx', 'x1:8QPiokGVafBg8VQ4TWGcFBPeFWyxV+qLGVkru/SgFHGCHRjvINPTkz/6HMjl1WYZoOHCNbEu9O0sdcK0EDKKS0Ct1uS94/1gJcTyjkH85VGYedR59S4b8SYmtJGGsKyuN7ndtIj0UmBiXUZMyU8oNmTZzKdfkqdoi7iL+81yAYIdMIKUZIVdfJ97go0TIcBIWz4YVErqqVboq413BQ/Ghzc/OoPAZ2e+5fb2/vofQeJffi+8vShcuz5a98IlqD5PCBNXXyy3ayuE785Ja3LAs7GjzD+ZtbhstdJGYw5QIpkfSMUEJ0OianC5qYQrG2JZokh5JRukEBUMrIz0CVYohVzXP3Dnv2oxDrGmKiTcFxlf8oiXiGmcw6n3s+b66ZFELFk');
INSERT INTO seasoned.playbook VALUES ('globex', -6524721435103929097, -3946521905045216068, NULL, 'x1:ebYaKlx7zAs6hY5F6xkrqifgzTmQpfIZBq3HMcVduoN26olxfqjeT/OY', 'x1:sbEGLSFs71j7Sseb/XQo7Dwj3ZOp1cuaXLXOaJE+ws/JA61FehK9n2KsMR8W0nnExels368J7CgwIEnTtxJHlRAldi8wHgWmTul3XQkr10S5mqDalZd4S1ZmGGs6d0AEErTjG5/yNhVuQimXN5lxH0rEt2Q//RAciVjGUZLa+/hlp0zkko7rWv4KZyrlnGGfS/1KO2FxBajWJRXRGIP3TUSErcxD45s2o/eL9lJY1YuxzdSL8R/v/0FET6kwuhlbR4F69+jvsZfvJ50VNM/s0Dhi4xVbrX8MmjUiGNlUes6dbinrTyubtAQ8cdaLVVj9DJrQh3tY8F4X3tMiRsDls8hO+nQmILxSj6V2Hpfx1AfB046AqH3vG/XseV+CXl4DOvzM+7lHxvdap9zw6xtJIAkw+ig5PD72h+GkWvhLFm8oU3S2mYL6PVN7KOQQbmDIeWOsQ+ruvidn7gohe1oHeV0pPVt2njVJ5oxM6SrwhXqR/jOODrsr3sFm3t/WAQ0Mfy+yMZc67LpxhbPUB/5Se4ZfmWELlJqNiTHV5edSTMMOJSvV7BpCOjMHPYxr/cmGm1RUlsxiss9Dys5JQSZCmwmugCRwQesnZx8UciJXxgRZ6Ai80zkuFK1Snrb7yubKLcDaeyI1lg4jpKS+AW3j6oLeYzNRR75ZRoOJsJYWWpZEg7OioZGB1/VV6pTEjQ3iZyf4BarJIwol18uHD0h3XU+XLRi2eZlfpzMSi4/o+cEk5TfADX/rzQKsz2BY3OY+vncHqq28KAL9RBmLbVBOMnnep2XLDGP+f4ihGJM0hOJRuV9W3AXHeA60QYHsMLdx64epOMl/IdAvnPlCdZS5jPKcDeNWD5yFBBusJyhxVAXmmQ32FLjO8OLVL0S7F/e+XzFixjhu8bwlgsOTT0Jf4dpYbUHcXvDLq1hefIYZ');
INSERT INTO seasoned.playbook VALUES ('globex', -6649684147019364284, -3946521905045216068, 66440, 'x1:2efU4Xl9u6QGxyVXFY3HBSt24A9Uu3vDjcHCBbNHcF/zAoqdFLIqroj51ssBY+v2RdzsLCU/EBUAFCzd3aMwWtjHf5hXNRXUTW1DZHWsei42uKpgOyT/6oXrlChmLt9aphI0esD1MSQWDn9mnFfIvDuyaaiHSxd3kgQVGBM4VNeWFNPo7NwIljoQTXSCNrCRL3iOn0WqblWwzo1sgJXcitlxN49Bcw/r5XCaK8ldFRTn6cq2Aa2ZjEcAzsDYcw++9UJDNNl3Pmm+vxKOy/bVoxfaTsKHdhd/eUqb6kpEkamBYUWNLicqMNg1Uar9FRqCXF9iRFxL0+DhRTThzAiGTBrxNXwGZRez4ueJKE3WBuGyEFyux/rPIKy+yVAu4zP3D+clhtun5iM9CvTC7P5HqLJ83prUj9dYtU2uOpzn0lX37NnaFLsfb1EgdGlcoMS4VC+GCN8ICSEqdoFpvN8xwbzcs/FVpEikhhNxhwmkWh/vsWVovTgw7Ff4Z67WkH8qBCM7zMaNKe+m+AcBcUGIrPaemgDTpOtjWqRV+AYYGDxaLA', 'x1:62z+VMvayT2BN7loXba3YlMsKuTqwv2BiP+iNeicNI6L5S5hdiXADR8rewcWU1hIuLykjACbfS3blMQKz3gb2wkY/BVMMiQcAe2qtTQEGv31if+ud2gP9hyaWks2Qq0bLut1FxslG7GqtzyR6ZVO08Xj1YOwvat9k6s+rpKuPMkoC6TTjLcohpmCcBU20dyyS2XL68G4nxGw2b2JmnzpiGj8DRFCaM3k8G80zETd8EmGYY/94RsiTDm+zjuNXcHQQrA2L36UrceS4ZfQUAGIP4ijxGy40Z5WTxJ3738/UUGhRevfj3qRUfZbxSBMGkUWhnL8d+GCrIyRh5Mp8lZTWSGs4A4O+pBqRNv4bpgR6f4I9e8truAoBzp9K/bWpoLu07Aa/Q6f985AC+L4A9daOtLvz2dyoW7RjHJ54smo6XU5GJ/qWAsIC81ne5LZUTO7z6gGhc4IFur5OWeOibOEasoZpFNOnl5lJ8jqkY37si5z3UNoI2ViJAayeEafV/oST2o//Q/9lznU7qVFxj2t0py3RQUSdrWwG2IUXmtzWBRfM20UkptXMW2W0FbKHThXGiJ6ApBL5ww6LTTHRTqOnFgZhE98jHKrSensoCKR3MZGAIFW2g+5nSo6DtRsj/8hjnyomJi25Sqz+zO/7UA9yeHuoWCICQZSTOT2clrykbBW3F/089KjiHKPehUb/cm8hGnZCdFOUCC5Ch6yP32kANBqhj7c1lP4LwnPb3aUXH3zUWcmvy229lVafHF/8j8VPFR2EYTPmcq6Pi+KB4gSuiAmY6a7x1GjlKExFqBObbOFFpjCDOnd0AYi6oT+Ku2pHj5o+VK+G+5mY8fRIbfJmv6jBJRngbLlv4bXC8G1uiv8lD2eIJdrVQ+tOQjaAAB0ZXG+0VdxSsGapTH0Cvz5apnF+RCF6/WtUCIUjDzyq7He+J/zM+yCqbKfA0nkMzTJFx+CFNFRqi2b1UlmRzSsgMMb871RsmbvHR3Iihf2DCgd6g8Gb1l2UyS2h3ysso2wAamw/1USTOIO1BTS1b0SWkq13Trz2hgFCKqCLcScaAOFvLLTFP4NIc3bW0Hx/qlfCx8aEOxfiGemq3VIXeI2KdKOJ5E20N/CB+4P6iwO8q2xAhEIwJv2srZtk+upB8VxnGY2oEohpHGmjsNo4B7aRQdceH9o3EGMd8Mn2qZm25cgpCc');
INSERT INTO seasoned.playbook VALUES ('globex', -3288262107136182073, -3946521905045216068, 1152921504606846976, 'x1:ndv5tR48OtgIWXp9/suwbWr/zRkHUiFrlLknQAetsknYFSkXnDs2UpmPhvmjLIt1SAUXA3OtZgOg/ykQxstV1w1n0dfUIOm9Xhgyo2j4U+PuKudlOtVrxs+uRzSa0HWMJL4+e/ZZOVvj0wsGm1+3HwH3Q/74wcL+4UamTD7F6rsPuwpjbJ0p7NWj12AU3iPPIf1KtG37xDQv88heH5gHkgstczSySSl4XyIn5vmFdWhAuW5inVpM6ysD+a2FCIgXMRFKUX6bRiEXHiXn8r333MkU/2K1QsGFlev44jOe6Pbi3rzmTkrFVBke1Tb0wqbRVDUVes/AQS0m6VFstW+prws6fObzXxvIMESPTDHfg/uk50FRXw4pZGIy9qFOLNrpvStxmti+WG/o+XXK4GjdJooKQvGgcU0hf+PhCLH/iBjz/y11xCrlH3/2OrF/yVtdqJBh2l/X6XB6mj5AKnG3Tq5kl8LWnOQ35YZ8ixmecJBsMQ', 'x1:oM2tCaSaCHIxUtj9kiGo/jGmGyArzQ3DTlcaItJya+vQ3P4HiWlDsNTHutg/8Z/Qx7PPv+5Jc3qS4JKW4bjBigo4iVwlBPqFuA83+nyshxoHGXa/9gkt4dJ1ZpPJMohTBPNFFuFxysmuQYDRTXCf7URH903RIqgttuUYuW/LHv5AbCtirzxt6/VeFQctSfZJjmQ6IWXaJFicRV7jVQhzpxZZSnUt2El3rJO3acs7FnYFgV5NmZdQrLaCWU56pd81i/u1/GaFq1UJAlmX+RVXIXulHv7FuDVn7uSqo7GiuGdf+Ypb+FdVquVL1Q6vmJN/CqdkuA5t7AhNa5MllmW7bISnnSkW6kkjnESJBZcTV+AkpllzaQEhXyRr1QEJZF3Bg9e4o7dH5zydZSdBbrqstFKyXcODU+IpnI/eYn6jLeigfc6CX71Bj4/AbpL55fbZ7CW4o6uyaSar3zfyk9fM2DhZaVor4xgMnoSHyE/aIXk6F+Hg3Kh9LCH0HJfc43seWkxO81CPcCyWPWefVC6UI7nTEPrU95ntzT2sKO+PC6BEJmz21JUPbaGYvOCWcWM06UV0lImZKxvfJ/nZ5YwYAzsrPmF8zZ3NiWMlk6UqBZjBwLd7nnlhbDv+m7RUvcGJEyk+YvxTH+aaB/Z02ctIa41eldn8k8kKUlnrDxiE+nhEdTYii6D6KTb0bmL0USW9kWUyAB52O0IOIacDuThO4ecuvFPgcaOB+tPOzpxjko5ej4FDkhKPocE5lRBV+mbTo7e08pEdaadXCQH1');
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
INSERT INTO seasoned.runs VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', -550412751851879992, NULL, 1798689427297015, -4266057800184002160, -4266057800184002160, 20818, NULL, 1, 1, '{"key":"6ed36e51cff0f650d5b6a9915e4280f2","seen":["44d6116d024c264ad63734505b235a38"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T03:57:07.297015298Z","run_id":"first","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"543af9f46150c8b3beb8b99966ef317e","playbook":{"votes":[{"topic":{"id":"716184574dda47b6"},"parts":[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, NULL, 1798689427331272, -4266057800184002160, -4266057800184002160, 20818, 0, 1, 0, '{"key":"1ec0c212b9b1c727eac129c83a29f50c","seen":["24afc6846b1e2042939951ef32fb9e1f"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T03:57:07.331272139Z","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[],"strength":"worked"},"tally":{"attempts":1,"calls":2,"failed_calls":0,"call_ms":0},"delivered":[{"lesson":"f85c8a84b60601c8","usage":{"applied_remedy":true,"symptom_returned":false,"followed_steps":true},"feedback":"supported"}],"arm":"undrawn","playbook":{"votes":[{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"trials":[{"pool":"88e38233bc53c172","keys":[["install","db706ce2f06f38b9"]],"worked":true}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', -8128692555004048905, NULL, 1798689427346530, -4266057800184002160, -4266057800184002160, 20818, NULL, NULL, 1, '{"key":"02f00f0401429a465a5a22eccf0b2036","seen":["7d4f07d2e6e0872b3fcbfac2dba7b08f"],"lesson":"8f3115305a9f09f7","scope":{"project":"billing"},"at":"2026-12-31T03:57:07.346530104Z","run_id":"waits","task":"Draw the sales chart","basis":"asserted","checks":[{"name":"review","passed":null}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"4802e42d44fe02942f435865fd331645","playbook":{"votes":[{"topic":{"id":"98cf815681109486"},"parts":[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":false,"lesson":"8f3115305a9f09f7"}}}');
INSERT INTO seasoned.runs VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -5539819110651363805, NULL, 1798689427422135, -3946521905045216068, -3946521905045216068, 20818, NULL, 1, 1, 'x1:IR/m0JgBYAqUd44BhPrqqvX+hOgwv5nev+o0py98aRlB+VCRvrZ0STXUK6/uFUKk9mj6bZnKmFSlI9JfF70ljiQzKOJq0ylKv6wKiKVnF69jVFWhkA/XmtHVXTvHqFLlSQZxANhcKeGaEta+a0UXx/jd0LPcKNoHe7VGcMGvBl7FYEis9tzu0pj2dmThcIbaUwCpUZrtxQwPC/FUX+zznIsz9nMxIa6OsPDv8XdZlHzYbqnr9kZxFws/Joje6Ucam1a3GLzjtKZjnp8GG8feqQepZUZ6erx7JMgv+JNFv4Cjde+xX400KHPMi5cXjWHXPn7BYzeJ3ivrB1A3FsbpNTrErD5soJCAPrd7EyktnjEiEbOTzO8KgLSemq3NZLXuCgzPZAcjkwwMp15m3zaoubDwq1oUlFMnrzPU7IUzoNWMeWp5MtViiYQOK3UqDr/91rHtQDtdgIj88qG2Z0gzXHRebUoqhQoMtMlMzc262x0wiHojbZ0+7Py1E9JPt7MNrLx7YPddPFVE4/0CKAjJl2+61FiltZiklGYVMXTjGNYN/3aaYO0Y5BVrVoC8rkM36LG5cJ4j0HbbdXnxAjcimkeOBpk+RCZVSPYk71DufgrIVedlwobrpCQEfG2gOWJX4sij9gPNmhbuuK0eCpQvpqBSyrHk9EyDQsy9CeuC8G79nPN7dJs3wwBDeuH469KnapGrKncCrRWUfWbE3psJjl7eoB2u9sm1CPQ4xAT/EbTifri1VzWsM9ukWmgx6I86FY9o1dIrSVn37OWEDExp6QSRC2jSFKmu6k6Bco4rH764QKTSRp92VQzEABe/Gi0/Qa/hOiwNwQpmF0aCGXI5lPWvXAlGP0O9LRORWdlwdlPJ3C0kFZInhEjaVMxlwxhf7vuxNNGEAZUIDC+iCKPGvXpi7YNSgNGrbNwJrBr5338wAGmi3B8McXBPZ6lpEYsf+SO+3EJ3+3Qb18ICqH5dvfib4SLTIRh+hzaAunh91Xgi9/xJwa6cm18mohIAucckolALGw+nR6bfQBc196rDtgvgcGNtavldkrzl/QuqyzPpIYuwxtpeq0Kq9X1gkNHRLY+V5hOSTKff/b6AbHG20bjcoZYExHGMboevXC5rk0d+wm07LRXboFGTDwS/WlJtgmjPxZzikFgWBjn8DtIxQbZEq2EWNVxk4rbMyRx5P313tuUuN+lA7U89J5sP/kVAPM3d6l/uwj8fdsJ1JvRa8q/EQ+MCFp2aXC+KhH7TRjJn7FnEszX2JbUD/kyWI7S2ii4r3vIyKmjRx8V5lXbNtud2y+dgzt12FfvUQyQY6/v6OJfmhneQpCaEBgExXnAmzHp1Kwhs5TVZ/pJamcXnAXRHZWzGte5JaCTkNQx9Fs/WZ9QjeeKz6189BpY0zXkqqo7a5d51/myP6L6vnbEZG++kJ2W+AoC8y1skbWAC7ZEzwcwJxodKhfcO68tscl91HOmxntHvNYLdsuzDhWBFo745SARupCJav4x7wlWR980/6oYRP69eriA7DtyRXsC/wJzzeomcJaqS6uOp8vo7gJPtcr/hNlbSLyTYaO8dZxYO7kfQDJ3lS25SVPLa6zO8iukxBbOTXoFO27IvAkd9xHHouJfLxl2CWPztGYxuUmSY9KmvyLK4eQJLZYFB2uZrr+gknm0G1o6yOwp+dsEr4+Qw8/ULwAlbCa3uX7l+Ena4uCr83r86AYgKxBm2Pbrj4S8s8r/DnDcXsaTHMIR2ZG2+6621bXcyYD6rVa9tEKqjLy8LTvnJAO30k4P7gm0ZWdSdTrALyhRatgnHmS81NJoEgO7SqWxsoEzz8o80fb1FjgE39zNUcS3Q2tNtFEBYfEXm+43oqS9O7xjOIo4+0OmsF/A1zs3eV/4Jzqut67YhEirBs4FTa/T0CVzCKPZQMejlBnozANboX600FcXi8ek7OFT4Bbrahe/Vg5xitp6USr4399eGQEslxlfwUPvOwa27dOUhM7sNGwiKPgia/Kyj0TFdfU78pW6Gg7FQhTyEGCdI2Wxw6Odic0LKPhMUCYeJ/PK2w3UH4qdSjmPmaMu6N+3Q47HRZeCxTKMhjW8YN6Fzm1z+vEzTjiDxGzAl9ABS1eXkCRwfnUy3VMiEP4haj0yUckK4Pwk9xE8p6hkMJbIVvnDrYLTBy7zGP6CINDmduuXG9m/wYxeXaHxTZOEf2SrZrQp3kfk1OP/oMJzrW6Rw0jJv');
INSERT INTO seasoned.runs VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, NULL, 1798689427462982, -3946521905045216068, -3946521905045216068, 20818, 0, 1, 0, 'x1:a1CFfk1pRwk8mhbuMAuv1/C4lbP+GTsVLJ4sGSXinvkCFiq38joIfT43WVzdYmzUUXnaAAtnqtxHvuraXL5i0cXL6EavTWEo8o1CvKfhUjuELmYulejfa95P7t77pmYXa1UlaWzxguEUlXtmHHxPjrxAqe4AECQzXY4H38ZITYtpjgLJ3qfABigho5g15iujdXU5ZrdIhlwKHN9aL+GhNK/yyp3J4I12JFx0jO2YC0WzeYcMTLejkEqclDee6bKqblGyXszG8hehnEXtn4oRYLOBFkLG0G540DCEhgqbqc4++T94R+UL76LwT/TizxSC+sx4kYPco5l1b4ncwM45xPqOd/zR1uh2zUqpOsG9Hz9m2pM0o2sc0kTaoV4fIHRp7imaMp89CeWKno9RVPwFa7mceM5/D761/KMoNy2/HQYsjXMdoTyf+VVygbkVrssoPR998o5YdCe4/yltbcUUsWcMmxQq/0WDG5oGLnH69iGaNTHMpgye1syf0SuoxrPQs5bXnU3ykHKXAl7H1Wg7b1uONwRwupYpLUr4EMPQ7de2nGxuHwow9+IranKkfEqoSIe34qmNBfRjY8rjPzWG2gyX8QV2CMLnWAYIqyFVGhbwCXmJ+BwBmWT5z8WrPPlT08JhrbVhRoq01QA5q1/DXFVbXJGDOdaAnryg1TprPc9G1kh2ot23JepZHCyPTFDJAgVP+hrmKQ5xDoZqdANpO7Lb+myqHNRx0PT5NPcNSo68OxeIW8BeymTnKcoqJurqOC67q/Ag6Rkeq+/DYi8Zfr7Xo/x+yYg8gp20cdmNkmHN0q1pilQ+UmUTvzS+3p4hDKam+xSOBaPX7fzKpuCdvod/tIAB96/wSdjecn2whyF3ndy1Z7iOg3EQpZG0HBK2ZaZQsCkHAUL5bPwrRUKfmjZ20f11ydINUx5tZS3iq7dQEvKD7OCE8vSoBAxOTZofCTnAO6D6Jhlrokvv0V3DuvtlwbIKTsrHiSpH3TQ1AXYe7KlrVZ/CGsVief8tKVbZQSRAw3vWyzygXnnwuo1oJFEAuCxcOns6CsIAb2VSeEpImDehdGziyrzh2v6u1h2+kuD4rrawZpDV1DLJg9lcRHjAiGX1Yu6OvjwNqXGZSQYXtRq+Ua1nZcHa2ZyHNfw0A+Q5MO0++5WMr72EIEF9ZIWW6DrfMCdQsoh2r/tf8NaC5yp8JjC+pBpIIXAIiFnmCzOiLO115NCHCDKHFDuioTII9B1U+ZtScYYEOrXvOkOKxMoRZaONda/W1jLUF29ULBQLVrDq2AyjKAgy1JSgNmxi/5XXXqulp/Leev2YeXZGUdwEdMusy4owi1ldyeGUVuqPRS+U8RMm0Q/VEfU2cGwExUgKt1PX1xSsKkOxNPNqn4aAXc+MTsJ3HTWv8w5lEwvpsoX8FAwJFS8dB8zeYm1pi7H/lnk6kfnV6cBACWpa8bpST2CopkQJETIdbF5PnYIMKPjiUzMk0f7NZNDL');
INSERT INTO seasoned.runs VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3258132683767295421, NULL, 1798689427476630, -3946521905045216068, -3946521905045216068, 20818, NULL, NULL, 1, 'x1:QACzJ1t0EIHWIbzg/jNwHBsHsys71YTIYxFxF3O9REPA58nMEwlALfBFO4YKgHvI9nYK7SQEz5SI0tAr9B+8tv5uXRU2hs/c4TsUP8r7B+ZqPPIBz6Esq5ZqihzIeO3TWlktaRRVfEEG9DoOWhtPm5C9jIlTx3WveidwtGZSu2MGE1uncD3OrE4eWwIppeja/RImFHXlEn38S2IldQlP4qaP68RoOfdrJVGY3kUCNK9PrDPd3nV30YqoZA6StDAubqt0VC7Lw4tbbQ5FzRTU3YAykeWhWV4OaVmnLlftOcCATGJCZbU3U87fNmux3J2HYyIy9ErxFvwDBvsNSFq9RJ877aSSx3PdmyNb5Jfm+tlQgOaVjj0WFOE1OIWwdC7aDdIhLThJkfWpUPBIHrMNzmcYjtCtNIaCx4f+kT13wR8PCsfAsq7VEcVioiFRJkCggslUEv5CPxtMb5vrgBIRnO7DTj9KN9r2qXOho7mMRIvGb0ZT1R5byokMjVIJtiO95yxQ9sOxOxXDHIpKCzzpCTX6aDOFjA41ow17ykP8IgOqHPljYq+cfwacgNSmswUwSdow9Jk0atqB6my0nkuInMOMWTqM/mEkyDwivpxj9gDyUEd0fqYTovKQsf2s5NIPUrODG021Pk7SKV28N7n67l36NXYse0VSF/MwedVlXIi8RURZo/NScN3PR3zU3eCjd343nAkHLCiDXKRmLsF2H0YAyDu/GmWCsWaU0qbUGfgclTYr1qcLtO8J85L7BO4hq5M2VgN6G06fas+FZU4tAXP0K62VsVi4EDyZh0lB4Y0wAaiZbAnjiHguTWIgF58f8miXKJjDXpWqAhjvbMpjmic/fnpva3dFt/g5TU1x1iaZ7trJj4uwnd6/CgKYLDgl4PG6oV8PWyglLQbCzuW0pQcpyukyia14pWI1qqTIlmya/+d13Adz2ugjXKpjJH1wl5DMoKy23rZhkKASVByUfkN2cDI62SRK6DXGCf0w5Lf1sGXdXiwEUqf+VvoQPpAT+w7cTtngZdcFctV7hMxNsOGVnj4FHK4xisRJpBv/szDK0rrSiV3K+Cnwabrfq63ht9B+EfbRHv8G4CVWZHEhVzhDnHlNKNxj+R4gPxCsDH1K5kOLJDE7w+frvw/gjPJVSJUe1bDChn2y+aKofyheFS5HUB4yG6Dth5OQ8EBVsYZsI7yVOHYoCz2MfXsNFW6PciQk+SXpFIlnIqB65LgNjiNcoxjNPgXCtjZfRgZR26xhbP8Q4bS3MqIl9IdxxOeMZ7YCdGT2sTvdaX27j7Bb2y2WT/TuP/kWbwYmk8F+kX7b775eheOznn91WaNhfJCPshgAiYckXiYoiQhOB98HyjKnf+cihxCJOVAXFljDnDuyyJ0YSEPbv7vnWHxEb6UdSxwekZqyJrF7gUCCSZx92RchSeaWnlg16MB8DLE5AzwRKzgG/U5rGJDG298ITStDLts4Gzfw9Av4S7Ei/3QfiLFjnjnsz42ejytSXaxnJJ/O3sFntnZcBeXWb8PmuQfIB3fuP64JHAlF29xlIX2RtWso0FVuyVVskkgJWLG95Ky79fNhhWDQW5J+nWV1gmy2oTvj0G3cS/aNZ0IfXJch6nO4rd0yfLUTnzM3PBOtajuREgVsrxhKphY3TiSXqafusN7exrNrOhsfL77p9DsRCae1uSLwNjruJ8cdGafDHe8HjlP+loJUMt1VUvR1FiG4qYbEfn36GY8LFoeuOiG1UEhB2P4fxmwcyLf34ro7rjK3WTRX35XGwZxK+dxh2FsRdJSkELu2mz57kRFxn4q/R03/k67uLrB1ILEYR8caUxOg5H+4i3/uVb9De9FZLasUxzMWknwnhwcGlTyQHsHKUDYx+G4k7MUyJTfu4ljEmJqItQlnfMvOygor6A16JJgglYrleQNihbGc8tQbDt8l3ji4SguHh0H1Pdo7vjNS2nH4XAMrQNjUc5B/YekHNdN/i6/ahN80CJ86Adw7X5gHsBBZvP3/3rvvm0vfDcOxNlqAR1h7H4+x6Tno+bhisGprOpuYdsesSuL9aaB0rvLHEc6LHOijyFK8XlCd03Ll4oZMyR9dwn1T9Uf26jhomzeAb0cFgoiqc/P3JNI2hQCdRoneYKIp8A+3tjnYcCg4jyibQiG/nlu71hMI8pV+w0TCC7oEUOaQOGgl27JDyGUlsG9To0UuPmoNKBuxvOX6d2QJXpki');
INSERT INTO seasoned.server VALUES ('has keys', '');
INSERT INTO seasoned.tenants VALUES ('acme', -5052207261978136296, 1798689427299794, 1, NULL);
INSERT INTO seasoned.tenants VALUES ('globex', 2234108540759668740, 1798689427425042, 1, NULL);
INSERT INTO seasoned.vectors VALUES ('acme', -550412751851879992, 'thesaurus', 0, -4266057800184002160, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', -1758763410362631901, 'thesaurus', 0, -1155947507202320678, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', 4430961963752434716, 'thesaurus', 0, -8869388725014388795, 32, '{0.0044720913,0,0,0,0,0.89441824,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.44720912,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', -5539819110651363805, 'thesaurus', 0, -3946521905045216068, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 231480160319516898, 'thesaurus', 0, -2332011939918251111, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 9130665711283819577, 'thesaurus', 0, -3840085505143859159, 32, '{0.0044720913,0,0,0,0,0.89441824,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.44720912,0,0,0,0,0,0}');
SELECT pg_catalog.setval('seasoned.events_seq_seq', 25, true);
