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
INSERT INTO seasoned.api_keys VALUES ('ac40cc08f6493cc4542cc11eac363b0c', 'acme', 'ac40cc08f649', NULL, 1798691941061778, NULL, '{"id":"ac40cc08f649","name":"ci","tenant":"acme","rights":["recall"],"project":null,"user":null,"created_at":"2026-12-31T04:39:01.061778273Z","revoked_at":null}');
INSERT INTO seasoned.code VALUES ('acme', 2287882698729317345, 269107170895981873, 4643058600972501218, NULL, 1, 1, '\x000000000000000000382918a17d2f8557015b45b1d9343a1a0b01', '{"kind":"motif","name":"retry loop","similarity":null,"folder":"/srv/billing","occurrences":1,"files":1,"evidence":[{"file":"src/upload.py","line":3,"function":"upload"}]}');
INSERT INTO seasoned.code VALUES ('globex', 9082536357659189061, 4555500588117837384, -3136228604177813876, NULL, 1, 1, '\xd4c4706f92cd8e98010000000000000000005c45efab30f1a34b01', 'x1:/WvkWcYYnrAgn/iiN7KJyFwqyx4n/vkchR+ycwtCE3fNtJIkKFr+ilXFT/AVp0/a/zMOIa23sCy9p3bguWF+Hut16yIf7M1rHd5fo1vLl2DsyCW3U/v0X/wDC3QieALDIyj0xshIwr9j2xmLlcrTFTtk4yVeLIgRUraKQaYCZqpV6zADTrMiZSNqjaT/YK3Kb6BtRIK/feULsMMWmjDaSiTytzFpMcxF+PGlV+36WCLjyKG3lrvMPUoFoRE8QIYqUT9+9rxwvSWcEhLFCRGmeipZtQ');
INSERT INTO seasoned.deliveries VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, 'supported', 1798691940305022);
INSERT INTO seasoned.deliveries VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, 'supported', 1798691940665405);
INSERT INTO seasoned.episodes VALUES ('acme', 8893529428709493171, -8869388725014388795, 744671980849864616, 'stating', 1798691940443103, '{"version":1,"id":"2224faf92bda7108","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T04:39:00.443103025+00:00","kind":"message","text":"My home airport is SFO.","facts":["d9b0199220be15e2"],"pending":false,"statements":[{"span":{"start":0,"end":22},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"Home airport is SFO","tags":["airport","home"]},"intent":"state"}]}');
INSERT INTO seasoned.episodes VALUES ('acme', -8299729590962028993, -8869388725014388795, 744671980849864616, 'stating', 1798691940497765, '{"version":1,"id":"04c37ee692db80e8","project":"billing","user":"u-1","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T04:39:00.497765181+00:00","kind":"message","text":"My home airport is now SJC.","facts":["d9b0199220be15e2","fb64e3c9a4be5397"],"pending":false,"statements":[{"span":{"start":0,"end":26},"claim":{"kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"Home airport is SJC","tags":["airport","home"]},"intent":"change"}]}');
INSERT INTO seasoned.episodes VALUES ('globex', 5653563738620637504, -3840085505143859159, -6656789979146575194, 'stating', 1798691940952022, 'x1:8cs26ov7mFNONLkbRzHwzGyi/st6Dh2EUCIOTIh4RtgvHcba8Lbb3y9SECFEzT/gttN7Y6OFVC57u8uQr8tPaRizCVoL+9oWT+Afo+N1HbfMuUlLGC2M1phE8rdRJwdQOr/1Gh8NEgSJWuyLT9YToL+tZJjUVrl1Vg7MzGgZwC8hT3mJ/IPPB3/njukr3qUyLBhpMdumGi7waErKRpFywtxzSwu8wIW43wV3xUwZLsrW5kyaOfoJdpR1FpUkUEt9kiLX5BiUWFv+9Cquh24P6gJbrLP5kZGxlRaJEnkZqiey3f+Z3iVYNSdjhlw2szZUJi3QbHL18eKDzn+iXAb/anDKLqUgda0Ys+/B2Ql0fzsNmzyRxdjkrmG+y1pCKR0BBtZ5+v5nClml9vCqhX00tYZtfdHqXKKjMRqPHZavY//qXu5KSt6xgruJbcuoPrVGUv3ewOPNA1bzwvTEEE2HofUDcnUVfLJM/A450MWykzop8siRH3qWzGm52b6lcJgU9/hSgrUW/nLfgi3u8LK7PkC74Gxnfq9zoEiVNlozKaTT9Z9M9IVOSdKxSCQQtkb74CSQVmZwezDJlC8djqKMTQfEClHRo5gLLpUp7vj9PD3InT+UOyQ4jBGIHe1QvB2OkzWrCzoj/yWmOdHZppjU2IT1uv/azTLS2Z/eWR0a1uMieYx2ha/wza3yjgi3RoNbrahq');
INSERT INTO seasoned.episodes VALUES ('globex', -2384766945403582891, -3840085505143859159, -6656789979146575194, 'stating', 1798691940962887, 'x1:I1tzdakVKWkal8xn2L5POZuPv5+ZIQoWLa3MAEzD76WlXfYurXEql88ooTNXVRXsvBiLJZWau0GntHiXnIBnI8Os9kic+41D/c0yjasDkTia80zyd8tveznjRtGKOtSBlopnbMKjhjKbkCAsovUJgQPGZEWXR6F2SMUQ9WyxjxhWHdangGpdYJchDh/C3Dy77sb4LVk4JD/34LVlpVQlNQo2NtZIVdm7WnK8sDl0YWuWcMa+3Bteg0AAjAoW29wXjhYOu3GLwPdIE6YaVxfgnKzSrkPNhnyGtAhjYEuca9FapcMSzC5bMEcbdMqADJM1tSV6avyxXa1BPUHow8HRGJzZ7YW1Osx/caagWTXpyhLphU7BaZfj5gGaF8dcGzuH4m7jfGZ0oBBxIPPQoVNJCnufFhG7A9LP5BrWjYtZxggMs456puc7FyMo4wNAWBkRvHi6HwYd7TKVKMdk0TL9c3seiRqPjBmiu4AwW/qs+R2J0hlZIv4U+lC2E7sntwPdFDNQaAToJ/EIbu4hsfYW9a7gLYpvmftHJEJW3plMKnEbil+Mu+5IgC5omHRcc/ejelaRT0Jq/whjswF5QqsqwJu/+0jOYRZ4kr2YJC3MSlPKfjG/AfRlfQY/jGo26i+W/a7fIo+tVpbmc2zvfNzdUlapqW+KVAm8+IhfrIkBdDEbmrLHGybM50g6x0m+JiR4wjA/oJ21XYAsN6P3FvpW190RfVKKSgGGoUzzMg');
INSERT INTO seasoned.events VALUES ('acme', 1, -550412751851879992, '{"at":"2026-12-31T04:39:00.250216258Z","change":"created","lesson":["f85c8a84b60601c8","validated",0.6666666666666666]}', NULL, '"run:f85c8a84"', '"first"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 2, -550412751851879992, '{"at":"2026-12-31T04:39:00.305579119Z","change":"supported","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 3, -550412751851879992, '{"at":"2026-12-31T04:39:00.305579119Z","change":"merged","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:a3864482"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 4, -8128692555004048905, '{"at":"2026-12-31T04:39:00.31744067Z","change":"created","lesson":["8f3115305a9f09f7","quarantined",0.5]}', NULL, '"run:8f311530"', '"waits"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 5, -1511271607394187691, '{"at":"2026-12-31T04:39:00.327526518Z","change":"created","lesson":["eb06e27aea22c655","validated",0.6666666666666666]}', NULL, '"run:eb06e27a"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 6, -1511271607394187691, '{"at":"2026-12-31T04:39:00.364331812Z","change":"revoked","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 7, -1511271607394187691, '{"at":"2026-12-31T04:39:00.372068201Z","change":"deleted","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 8, NULL, '{"at":"2026-12-31T04:39:00.37731069Z","change":"playbook","lesson":null}', -6289976439687248374, '"ops"', '"added ed7b110c0f8000a1"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 9, NULL, '{"at":"2026-12-31T04:39:00.379160191Z","change":"granted","lesson":null}', -6289976439687248374, '"ops"', '"billing → shop"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('acme', 10, NULL, '{"at":"2026-12-31T04:39:00.443781698Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 11, NULL, '{"at":"2026-12-31T04:39:00.498464804Z","change":"fact","lesson":null,"fact":"added"}', 744671980849864616, '"u-1"', '"added fb64e3c9a4be5397"', -4266057800184002160, 4430961963752434716, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('acme', 12, NULL, '{"at":"2026-12-31T04:39:00.498464804Z","change":"fact","lesson":null,"fact":"superseded"}', 744671980849864616, '"u-1"', '"superseded d9b0199220be15e2"', -4266057800184002160, 8602049066987332269, '"u-1"', 744671980849864616);
INSERT INTO seasoned.events VALUES ('globex', 13, -5539819110651363805, '{"at":"2026-12-31T04:39:00.569592161Z","change":"created","lesson":["b31e9bdebdb47e23","validated",0.6666666666666666]}', NULL, 'x1:zUeXzpLjQXPqngb8dg4C9gZsuA0dZFM0gILJzwM5W2RTRO5cIDEYMC3aPpbYeN2gCsMfPiP4', 'x1:+U7XjTxDR+XeFVs3sDZraxeZbIWl+HYfIiGuswuE/B5Oc/L1Ip9CeiBezKez7pg', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 14, -5539819110651363805, '{"at":"2026-12-31T04:39:00.666021332Z","change":"supported","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:SaXmFObZUdlIcwTug3lQf6vJhY1916FJ9ZPcPzJKoCye2VBXmEHhdwIz8dFt2sG5yKk0QaPJ', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 15, -5539819110651363805, '{"at":"2026-12-31T04:39:00.666021332Z","change":"merged","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:sQSFYWJqkWwpntNBmX/rX/T9bVx7m38+vatRfx8Lely7m04RPJMFeUEBQuRo+COEbY9V55u/', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 16, -3258132683767295421, '{"at":"2026-12-31T04:39:00.732030935Z","change":"created","lesson":["d2c8c99620f5d243","quarantined",0.5]}', NULL, 'x1:FeMYoLaWfLBN/asl5aWxWDh7v/UC77bP1xh+FaMOMDSSSrl6yXX6lrCpb/X7wFuFXjDVlCI+', 'x1:2lkkJ5xO+exnwDq+7L+ZkEaKLM3+sv9QmoSB9shoDAowU5mZlG/m1Xa1sTElgf0', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 17, 8953502388380895714, '{"at":"2026-12-31T04:39:00.787075689Z","change":"created","lesson":["7c413afc0b0e09e2","validated",0.6666666666666666]}', NULL, 'x1:1h2EaBcmBr61tcZ/dm+BE/nE+JPqCaxQfpjoBzro6F/HT3JC9jit7HSHxLlbfvkdXQhrTM47', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 18, 8953502388380895714, '{"at":"2026-12-31T04:39:00.849377834Z","change":"revoked","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:KQZ3kqDCEFjXIdThfpBdDzXRVRFPIvsX7Mw2+j9Lim7/Y+EsJiZWvP/yVO0Z', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 19, 8953502388380895714, '{"at":"2026-12-31T04:39:00.891186317Z","change":"deleted","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:Lj5dcS2gvNKRijk72ym/uPRKlHMelD1W1aHR6oXGt3lnfASpSyn4Qk5+nrxk', NULL, NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 20, NULL, '{"at":"2026-12-31T04:39:00.902932942Z","change":"playbook","lesson":null}', -4697253186965822249, 'x1:M8ovaA4dgjRt4THeONCvuM5NTyxSGZ3GatJSWPvRFDkdf8ZlaK4v6FcQOUgf', 'x1:IkK6bVJy9mp9+ZiO5O1DIoMgCNUEut1DXN4BnHs+aCRNrKdUWQDymX8eSlqoMAdv0kR7kysW70DYTSn8u+EZ3A', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 21, NULL, '{"at":"2026-12-31T04:39:00.910570236Z","change":"granted","lesson":null}', -4697253186965822249, 'x1:rCAopu2CNukA1aPdvzkuSFLSpEUdNIbAfCLTQ0HSVP3r5nEzU5RPQmc2zC9k', 'x1:XF0tRyKdkpxKqcUsHQ29NwXRHDwk4xx1g+p5oMlS+FDmeYe3Ix3i2uied2mFA49PWtL6YPISwpCb/g', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.events VALUES ('globex', 22, NULL, '{"at":"2026-12-31T04:39:00.952633217Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:BFHrksjyoFzyvf6zBW7vVxigf7vTfW4WyIcmAsHs2EspwxqjPJUUW8t0W+wv', 'x1:IQG06T8ohqiLwKhrH8G5SY+PbT9N1oTOn8SAnYWkjmVzUb3LKVCHDheKWCSvQhLARzw6ayplaa7IMFsANOkkgA', -3946521905045216068, 2718243588363055275, 'x1:rDzeU3v3xZzHc4FYzvVcG86Jhtni30G/oEaLByxAjpnJCR9FD3HAfOFjP1df', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 23, NULL, '{"at":"2026-12-31T04:39:00.963457932Z","change":"fact","lesson":null,"fact":"added"}', -6656789979146575194, 'x1:Li8hAyAbhN0eAoZCErRR9gOS4ckWhXaW5q7qC5+FnpmxFd0CtxVv5AO67Hdi', 'x1:ke2IVx2estJoKVTUElnSTTuLjWNnYom89mF4Y2Tgk6rvVUz1NGeiDU50L4NFPvR7d3nxQ/Vji14GEbmXnPB4YA', -3946521905045216068, 9130665711283819577, 'x1:KZeV7124+xUkP3REtOac1Grp8yrgXnOJLRtL6e9mpjBLdVhafh4Mm6boKorV', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('globex', 24, NULL, '{"at":"2026-12-31T04:39:00.963457932Z","change":"fact","lesson":null,"fact":"superseded"}', -6656789979146575194, 'x1:6VXqcB4e+tkvsnPECW3ANzG1zmRQLV3tHMSUXNdl9WWaeyk6MuJ7NwgePQWm', 'x1:a2cahg3Yg15MS37i2umQq17rC3AvR+KJbrfQ929J5ygDJfGq9AnbGYKy1WfhIxfG90A/pwkAZKeNXQMbGh7Co4obYj0j', -3946521905045216068, 2718243588363055275, 'x1:3rUC0hOdxhu8PpVrL5OGHgtUNSAN7fqbtdD6k/MASUlyQrnCJ5Flc7zxk89n', -6656789979146575194);
INSERT INTO seasoned.events VALUES ('acme', 25, NULL, '{"at":"2026-12-31T04:39:01.061778273Z","change":"key_created","lesson":null}', -6289976439687248374, '"ops"', '"ac40cc08f649"', NULL, NULL, NULL, NULL);
INSERT INTO seasoned.facts VALUES ('acme', 8602049066987332269, -8869388725014388795, 744671980849864616, 'inactive', 1798691940443103, 1798691940497765, '\x832d2b12d72432350090aab4d06cae2bcf009e29ee91df1a82f700cef31a0066b93f0f00e54770fb3f54763800000000000000000000040f6dbcd181134f0026bf4144b3f18f1b00325a94d8fb472be6003716a7eb85afc98c00646a25ef7a98c6d000', '{"version":1,"id":"d9b0199220be15e2","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sfo"},"single":true,"text":"Home airport is SFO","tags":["airport","home"],"status":"superseded","evidence":[{"episode":"2224faf92bda7108","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T04:39:00.443103025Z","quote":"My home airport is SFO","span":{"start":0,"end":22}}],"endings":[{"at":"2026-12-31T04:39:00.497765181Z","status":"superseded","by":"fb64e3c9a4be5397","episode":"04c37ee692db80e8"}],"replaced_by":"fb64e3c9a4be5397","rivals":[],"verified":false,"confirmed":false,"created_at":"2026-12-31T04:39:00.443103025Z","updated_at":"2026-12-31T04:39:00.497765181Z"}');
INSERT INTO seasoned.facts VALUES ('acme', 4430961963752434716, -8869388725014388795, 744671980849864616, 'active', 1798691940497765, 1798691940497765, '\x8cfc7dd388d8e892009e29ee91df1a82f700c57f1d67738b13c500e85ec07075845e900200000000000000000009ba5df28f346719001dcdbb3e6e8b5e5f003a8cce71978b0c3a00400151ebd34d632d0053dd58b9cefba1050261a937166db31675006d0ecc1a7aaf491c006ece50e9b172cabd01', '{"version":1,"id":"fb64e3c9a4be5397","project":"billing","user":"u-1","kind":"fact","identity":{"subject":"user","attribute":"home airport","value":"sjc"},"single":true,"text":"Home airport is SJC","tags":["airport","home"],"status":"active","evidence":[{"episode":"04c37ee692db80e8","basis":"stated","source":"message","origin":"user","session":"2026-12-31","at":"2026-12-31T04:39:00.497765181Z","quote":"My home airport is now SJC","span":{"start":0,"end":26}}],"rivals":[],"verified":true,"confirmed":true,"created_at":"2026-12-31T04:39:00.497765181Z","updated_at":"2026-12-31T04:39:00.497765181Z"}');
INSERT INTO seasoned.facts VALUES ('globex', 2718243588363055275, -3840085505143859159, -6656789979146575194, 'inactive', 1798691940952022, 1798691940962887, '\x80145e90c80e5d2b0085c91e780079961f00c92a624fe150e5fe00d667b4d8ef39075a00e421c33e6f3501e100eac34d77c4ccbe3a000000000000000000000747753351b311ff004d9bd2a2f49b0ce70069ec4a06edba8fe2007a1e58c405e74f9500', 'x1:O0yf9T3go0CRhv+D27mPBM2M9v3izmCt59TZv2HMwJ8JdpVKUaR3DiQrHyvCPKAmjZxa6Xb45ZdFhdjTT5Eq1iGmpmNz21oIAWeDEeb/x2pm1FZ8sTdo4hw9vAkZ4QqHZoKScFWHQiR0hEXG2xNt1kxDrN09l7PuDWWILTmCxO9+N3M4qBscGjhAGj8deWU4CAGAdsXoinS1lLQ97P/FRBb0Uchhq/roQyWzNlsfve0juK9hbURooHWq5x+XITrtk6YFtd3rXnpxuUxjEFxw1LDIqys2Yy+K5nogmQI3BgFEJHRZqkfL6xG/dN18ISJQemIESuTY1SJ5SxmeBo+6w2/Eva5Cooob5MI5+HmOodyAEUZzyCjGqp6R4upIBHKUnOgaWcv+TppYpxKFF+bP4H58VmpsryuXfJ0XbTY0w93RDyVcthyuiJrlU3Q1Y5sVrGz9j4RIO6D1LU3IvhMTtikLZsN4vehxIg51IW6R/ijhiAgp0gb5lqwJwC7jqs0+8qjEMPvY6JKOkHnGIuMyNIH5Ex4JqOZPRn4cbMfOVdcOOR1H0+BqkiivDeq1IlmN/P/2z4uEQAdDyhUfGrMruA5z15j27M7X0qSXpZ9OqusA+xC1vSaxinWyDP3jsUVeoYkAjKPvg+fJWeu+5Gv3pweTc1Fj7w6LiQHD+L3bxO8b5SXaXZkFT8zhXBH9zZGkaps4PYArN7XaAN8SwShcVj0AMOAa28/bzLtByl9sPhpH2bKKfIwAgV9DVO8eakXGpqcE8Go8IePpRJyj458PZwSy9dLnuKd2aEmoCRgs9msaodmh7RsVK7qXmzm5J6gVrlBj3/UmeWJcScYGzhoYDRG2HX3E1eV7AwVLvEFTU23P+ykBlO+3Q3fgS2L/hODO2YoTHYvPVkTtOBEAIw68M23GNbvoxgcOzhWTmsD2ds4oezve8e70pSm0i63MWcoP14RkgvTQA03qKeJ4u1NOQoHbpcDMZW0/dAqTSU6F5Qu6Z4rv/1ZkjJXM96t+uY/o/+/BKbAFgKUHa2ByQXaYC34xeUqXMIxV/dxnQI8zkNnp');
INSERT INTO seasoned.facts VALUES ('globex', 9130665711283819577, -3840085505143859159, -6656789979146575194, 'active', 1798691940962887, 1798691940962887, '\x85c91e780079961f00aec08f3d6b25787000bb2b997bb035ca3a00d99bb534cf9aa39d000000000000000000000d35c274c82b009c0013ba48bdd8c0cd0f001416d11bdc0befac001c0ad18f2fba5520022ba08e60d0df88a0013782515e953d18460049e55511718979d50257399946a2392fbe00', 'x1:IlJFVleooxD4apy+//wa0kXBrYNEinxF6qz4LCo81KnuKDTPSquuKIg7dMxYCzUDqHf9X9yYQ/ViHXuzga5HFuZUYn7Yb+7oyKyFmhkdP+CIh2DI+viTPu2oBBByvTbvf0l8pRj7QK0w1dYfvF+SH2TE3qhrTmbOlgnnXr6FS7f3jDtOLrUg1eIX0EpeAG9rbpgFkuMF5L3k8Os7BY2M2TowDC3EF0k1yB/tIDMaykwpMs9puQLGVnSBTKMjuw5fSs0H38z4HHq5qBs5itm/v6DvEpQvIYmni5ruFy2DB5V7/VDaim6UMDVJSzTSRbaINCjEwslDJfUccD0IQTU3KR4/F5OLQXjb4QF6AAUkUHlzs6Uw/cVzw1/dDcFByKEfzbsdVRjfrUKwJqUnDRhisdY6vUtKDetkp+ZOLojolh1hwFMS3GFGa6Y3OakoH31QZ6yKK6ULIIuuZVmak3s/B21+7wCNF7LIuUIj/5TiN3D4pMKFQs5ZMoI5byvKfh19hnU8OovdP9EgIatbDMbu2Mr5d3khHpsr3q1+mSJU1C3kvLm8w0Z/yx7j0WPgmkVSXvtGFG1uNOXfKw5SZxsWGstoDj8jm5e5cM3w7H8TOU9/w8qjJQBXyEiOFrMpr8p3pUBQKtWgPgISQM6M+XFsfx2zr+/LMf+5CCuLHwakc7DAhib3JFV/YHvNXSF36jKl6EtCLmBCr4PjsKzkOiat4jm4yw9gGSlYxvnhDe2eqNAZT4Rhq/C0FNwEXMucD4FUIUBv3XCMTB7P5M+emb/CM7BSqUQULrnL7/Qsdjdke6A7z33INdFe/uUEFMfLifvv/fxQ7QOUzYPiOiIVcc5EMpw');
INSERT INTO seasoned.faults VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', 6105214600020729735, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798691940248642, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', 18249962561977583, NULL, -4266057800184002160, -4266057800184002160, 20818, 1798691940315560, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -6445975867247017714, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798691940554591, 1, 0, 0);
INSERT INTO seasoned.faults VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3767584221241520834, NULL, -3946521905045216068, -3946521905045216068, 20818, 1798691940730464, 1, 0, 0);
INSERT INTO seasoned.grants VALUES ('acme', 2252293008062331600, -4266057800184002160, '{"from":"billing","to":"shop"}');
INSERT INTO seasoned.grants VALUES ('globex', -6508798648205096250, -3946521905045216068, 'x1:L/LOWe3d32CsbXl0Sat7TcJ2eN55UWd2eWBthn3bE6CWWtpbTn2mzlXT6v3A3ZU6EVwVCFVjQqrCGhDy3TCQVPjor5UF6A');
INSERT INTO seasoned.lessons VALUES ('acme', -550412751851879992, -4266057800184002160, 'validated', '\xdeae2022dd7be4ddcd39a207031789c8', 1798691940250216, 1798691940305579, '\x867a79f9c50113f181c11721db64d03a470100000000000000000054ba1454f7c39f87006bb670e8cdf6f423016bb888041f89ee5001', '{"version":1,"id":"f85c8a84b60601c8","status":"validated","scope":{"project":"billing"},"task":"Run the billing service''s tests","run_id":"first","basis":"asserted","checks":[{"name":"tests","passed":true}],"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green","evidence":{"supports":2,"contradictions":0,"streak":0},"occurrences":2,"created_at":"2026-12-31T04:39:00.250216258Z","updated_at":"2026-12-31T04:39:00.305579119Z","verified_at":"2026-12-31T04:39:00.305022845Z"}');
INSERT INTO seasoned.lessons VALUES ('acme', -8128692555004048905, -4266057800184002160, 'quarantined', NULL, 1798691940317440, 1798691940317440, '\x', '{"version":1,"id":"8f3115305a9f09f7","status":"quarantined","scope":{"project":"billing"},"task":"Draw the sales chart","run_id":"waits","basis":"asserted","checks":[{"name":"review","passed":null}],"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green","evidence":{"supports":0,"contradictions":0,"streak":0},"occurrences":1,"created_at":"2026-12-31T04:39:00.31744067Z","updated_at":"2026-12-31T04:39:00.31744067Z"}');
INSERT INTO seasoned.lessons VALUES ('globex', -5539819110651363805, -3946521905045216068, 'validated', '\x6e65bb24c7356ca56bc4ce58035b22a5', 1798691940569592, 1798691940666021, '\x960794942cf8644101a68b4b19da00410e00dd8a7196bbbb83c2010000000000000000002a644ecaed7ab926017cfbb436642a163c81', 'x1:Np7rs4fDaN3ToGCOVljnTwoJFceulRjPUXNsboIpVqlsEFGkKV5Of3Sp8PBYTgIbE2oE1sU/ClkEnC50Dk6wZ2Sn2GeygnfRcym8EBq1Izdo4m5TY3iuZzNWiSDyWSBJUS240DzwJ4LcDPA1Oiw8nGgQYmha9h1xyeNP4c7s2f+2Z6TLz4ytCqdVEUadD6mbYu2+VkWyFIwZVDhlLtWM2qoP4pKcEiWjGr9wic5KHQa4F9eimWB2VWd5el9L5B0krSa/jDAdnuS6spAunvCatafz4Iv8JkOCuh+pswqde72eWdfUzVzxTTSys+S2HyUz1myeWsFM3lUXIPau1mHmLkYmExWidyPVKTrkjXjGd5jHGFBUxi+MntPI5FG2p1OZElgOPeBQIspVBpR/h2VCpR2hL+3Ew20V9uE5dE/ZbBfGFwvNWrd1i40TDlMhcz/xPib3Tapg2g6csaKJRhLN1l/NGNYgThaNFX4Dra1N3oMxsD7SEWPzOSm8f+OUYOSeirSSX+Uu4NvaPhj/7Vgj6j8PueqMZYk3veCXt/DSU+EGdE+G2/TbIGNJV6EOXJBg3Mhf3klTGP2XR6IGM8aVgTU1AeRcL3Hz5/7WOSh5pmvGoe1jT3T0u7TY+xnBdxfROI2p9ld+CpPysz3g6voN03ooFiH+dqU3JspWtCJpbntkFCe2zVXE7vMqsyUyqsX6tbc4lkHlcqsIUv4BWozZDXFWAw2/bZhx2QIMrCHLUI3xheyFzV09pwg0dL/yDnkQEA/vUKzTotouZ/bE98TQOQjTA0QsE1H5rQ9gKBZTu++WWySIlB2LhYPOjJ/wWN/vxlRzvcCHz8jQ2TffcYaDF5hYRlZ8kM3e+u1aV9QJO9E1nY6oNrzlOnBFhb6TqT4LIEIcmQD232cC2W4L2m4WBjMBvsXXwiD7xyQYYkcEL8FelQOVKlufJEKfvmoKknwGTu2s5M/lLCdsJCRyZt4YJCTlJtra/Z+KVJfZ/Ida15xMXnEFck4XnNuOn4e1XHjRIiDQoXXQiSwbT1c/gotoxL7DckZaNL4TvWHXD1ecD8w9DS7wzhkWnywqbx1BLLQddJ2YTQ5fXkP65BXSDeNzOIMzrj2erteqrPZ93RjZL5ClAOc');
INSERT INTO seasoned.lessons VALUES ('globex', -3258132683767295421, -3946521905045216068, 'quarantined', NULL, 1798691940732030, 1798691940732030, '\x', 'x1:HGYub63+zafYRFGJ+67+24v9LnTmAggbS/sxN6Vmx46cMtaCayK4xOiNP6EcAJyRWGvwUW9l4vHQ1G8OZVXkoNkeK/y3LIVjLwvhBQllye74PYsK7rCMdjFmee5QW+v7Z9KCaM4X0AFOKGTO51u0sax0u+wX0Vpsoc5EjtnmsGrqYRDeFnYbuZZaiPOeOFGe2Gp0mkJzA4yxBc9cInyTvxWoMbu0chNFWigQbvTiBXeu9nVbffU7xfGXrLV13rTpEiDk4pkCb/QYRrAv4ba6CBULn9vIbQpqLKnGl5f0gvYnqEc2LgaMfl3LyAp1I5+QgjJVpeRMBxwgm/7FdhKIRhuTsR44kt2d3UG/ZKS4TQJzeZLmkGPCz1YVeN22SByBvnk+nF53SyLRU49yrNKpBgQF54R0MC3LiP1gTt5zMs2cdDCVFmLJfQx9b5M4zcENg/YxBRp8L9BRYXJDUcVUVqMWE/ntBxrxzBK0iag4OUaBdCjj2W/xZzGQ4xIND1Um5nfJcnCJyXWziUX4QFRAN7fh3GRDEPfC0wRksBVu7uVxyUkWnabXnTeZd5+Nbk/tTU17wEa7+WbfMk2IOhtMmmt8p+HAJS/S8dQRdjjvF77MKLbs8CPtIWn97Fdi0xNM+bg1HIYEyhOylFGUQ+OFqOttexsU4q6pVlXbSoVn45Z/iyB5y00JTPBJoHdzoPIzMccG6P0XERO2BxYLE2OLtY/+k3Ro9CuFp//A5R1RKV/9HiDahCitXqF5CiTzFCeDczYPgxNSIubKpd8XcwEBqcgFPALN21rapGIblJnAEfTsSq5LKnGFfsBxbzCpXDuwlNlM59RcVBE9IwX3n0eilenXgVHl5Ai1yfFn3xP+dgt7QbZu4SCmixDbnGQq3gbgcRjSSX+1DAcjF72uiIeLlpWhxCtVS7tCabHglCWglWefXbz3MPkZroWfOrIQCfOzWxNQuM1CQpAojChnn0soOrAq9OQSvz32hIxbxtR9ulTVHZfzzkzyJDZBgMeibCAJJ+EDtHzJPVTW3pTBgylBnXEX1stRZ8BjvhVtX0ChVQ');
INSERT INTO seasoned.notes VALUES ('acme', -1758763410362631901, -1155947507202320678, -4991783752253218839, NULL, '\x99531260154f12d8009edd5a01adde81f00000000000000000000000f5844cda27dd8e0259d97da36c455a3501', '\x00000000000000000000f5844cda27dd8e0159d97da36c455a3501000000000000000001', '{"source":"2026-03-02-car.md","date":"2026-03-02","title":"car","text":"Repair the car.","passages":[{"start":0,"end":15}]}');
INSERT INTO seasoned.notes VALUES ('globex', 231480160319516898, -2332011939918251111, 1171173330801804555, NULL, '\x984ff85b1b1a715f01ba3753dff09a8fde00000000000000000000039bd5e1667a6ba6020a4d848e5bf1294b00', '\x984ff85b1b1a715f01000000000000000000039bd5e1667a6ba601000000000000000001', 'x1:fh/I0Ul3d+DE0mNMNDhz5MRTDZcMbBhbcPhcVL4Mt/W0mVAOTiDI2OsAnrOLfS/eW0qgZNIBp6VNUc3DONvGpPnMghx4nwSLUxXKO8KoLrQGKMJj660BWPeyY00KlXjNOrG4J80PYVum9rMjbhwSaTdW5fHWUwKJoxBeW3q2w2632h5VUnTo/AqTmKgc6nmBd/RE41oVgWX+/Dx1boz+gqVnig');
INSERT INTO seasoned.playbook VALUES ('acme', 3772634503340081397, -4266057800184002160, 9223372036854775807, '{"runs":4}', NULL);
INSERT INTO seasoned.playbook VALUES ('acme', -8582873306123484814, -4266057800184002160, 65015, '[{"entry":{"version":1,"id":"9dfa05e8db115eac","kind":"fix","status":"active","scope":{"project":"billing"},"text":"Fix: `pytest` fails with \"ModuleNotFoundError: No module named ''yaml''\" → `pip install yaml` (worked 2 of 2)","advice":"`pip install yaml`","subject":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"symptoms":["ModuleNotFoundError: No module named ''yaml''"],"runs":2,"failed":0,"met":1},"keys":[["install","db706ce2f06f38b9"]],"program":["use","00012ad5b22897a2"],"savings":1.015008664322412,"order":100,"repeats":[0,0],"lessons":["f85c8a84b60601c8"],"before":[1,1],"pool":"88e38233bc53c172","topic":"716184574dda47b6"}]', '{"scope":{"project":"billing"},"topic":{"id":"716184574dda47b6"},"met":1,"met_verified":1,"overcame":1,"overcame_verified":1,"mended":0,"last_met":1,"savings":1.015008664322412,"ballots":[{"choice":{"keys":[["install","db706ce2f06f38b9"]],"is_verified":true},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"]]}],"standings":[{"keys":[["install","db706ce2f06f38b9"]],"worked":1,"failed":0,"repeats":[0,0],"streak":0}],"rulings":[],"before":[1,1]}');
INSERT INTO seasoned.playbook VALUES ('acme', 7580469652718064556, -4266057800184002160, 66440, '[{"entry":{"version":1,"id":"2605eef5cb3d4cf4","kind":"recipe","status":"active","scope":{"project":"billing"},"text":"Test: `pytest` (passed in 2 runs)","advice":"`pytest`","purpose":"test","symptoms":[],"runs":2,"failed":0,"met":3},"keys":[["use","00012ad5b22897a2"]],"savings":2.440080820682767,"order":0,"repeats":[0,0],"pool":"69333cfc70e393ac","topic":"cd19f340cad4a14c"}]', '{"scope":{"project":"billing"},"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"met":3,"met_verified":2,"overcame":3,"overcame_verified":2,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],1]],"subjects":[],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]},{"choice":{"keys":[["use","00012ad5b22897a2"]],"is_verified":true},"runs":2,"hints":0,"entries":2,"repeats":0,"measure":0,"spellings":[[[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],2]],"subjects":[],"cited":[["6ed36e51cff0f650d5b6a9915e4280f2","f85c8a84b60601c8"],["1ec0c212b9b1c727eac129c83a29f50c","f85c8a84b60601c8"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', 694302045437507807, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"98cf815681109486"},"met":1,"met_verified":0,"overcame":1,"overcame_verified":0,"mended":0,"last_met":3,"savings":0.03,"ballots":[{"choice":{"keys":[["install","7727b6c2d154a1b3"]],"is_verified":false},"runs":1,"hints":0,"entries":1,"repeats":0,"measure":1,"spellings":[[[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],1]],"subjects":[[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]},1]],"cited":[["02f00f0401429a465a5a22eccf0b2036","8f3115305a9f09f7"]]}],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('acme', -8407769539968522737, -4266057800184002160, 1152921504606846976, '[{"entry":{"version":1,"id":"ed7b110c0f8000a1","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"8b519a2650d3a60f","topic":"ed7b110c0f8000a1"}]', '{"scope":{"project":"billing"},"topic":{"id":"ed7b110c0f8000a1"},"met":0,"met_verified":0,"overcame":0,"overcame_verified":0,"mended":0,"last_met":0,"savings":null,"ballots":[],"standings":[],"rulings":[{"entry":{"version":1,"id":"ed7b110c0f8000a1","kind":"taught","status":"active","scope":{"project":"billing"},"text":"Taught: Amounts are in cents.","advice":"Amounts are in cents.","symptoms":[],"runs":0,"failed":0,"met":0},"keys":[],"savings":0.0,"order":0,"repeats":[0,0],"pool":"8b519a2650d3a60f","topic":"ed7b110c0f8000a1"}],"before":[0,4]}');
INSERT INTO seasoned.playbook VALUES ('acme', 4877041652591087336, -4266057800184002160, NULL, '[]', '{"scope":{"project":"billing"},"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"met":3,"met_verified":2,"overcame":0,"overcame_verified":0,"mended":0,"last_met":4,"savings":3.025043321403923,"ballots":[],"standings":[],"rulings":[],"before":null}');
INSERT INTO seasoned.playbook VALUES ('globex', 3281651043851314108, -3946521905045216068, 9223372036854775807, 'x1:rFCcBph1d45CBDr8qIK4mintJGQWvoP8nbAjFB5IgdSjiP9yjfWz7kDeAK9330NGw7s', NULL);
INSERT INTO seasoned.playbook VALUES ('globex', 564357071806706910, -3946521905045216068, 65015, 'x1:dSJAo6TuyGCf/8VOWIhPutxyipoUKJM2Zv7AZBeyJ7RY7k0i1jC0CESaMRzu/hoJ4zPFc6G++TRNOzNZF2U8xnDLbxv8Bhy3J2fa9luTcxOkHeHE2DiHFaZbPg2PWdTPrUKUDjNeFFHxxdmRQW8joHvSEoZBBpCJSo00guNgqXBtV4eLRjR/6QIaEqeL+rXZ2DY5GyWUR5Qzl6JyQrREpLBv7a5GxMYzQCt7IfzhEQ3VbidvKVYvVQur2heusRM72lOvHYgleTLRna9xyQcojfvIXLo8+gAWHVAsNVSIMBFUkJTd+ceVb+QfIr6YC1imY1H9vjwPpbp8vV4czKnoX/FmuVBRjc7cKu3MY3rnKC923c0B89ksfv5xhoSQj4IfQaZ7hqOjEK311vYfm0MTcyNeR8rs62REaFU64fJ1mdXYLJLsgDWdnP6MmAErMj7exEfD0FM4CqOvHo0Ll+1327XVx/YTSd1n6X3lUAVTw5DjIseSi9a1MSwxw68eihNnmRFr7/kupJPBLFqXKP460fAhDDKj4je3Q+0jiEMZdvrkck8grTGfpLzLkHzSIl48mtBS75Uhm54Isw3ZudLCqtEaiVE5/6q6vxcowsh5BTUi30cuEoXGqESn7ToMCaRc7IzGPZQIpsKJEcM3WvFYl6JrF3i1Y/CKrogCfnfrTFXdL1RANXlVViyv5T4WzzTNsCT3iuSe0QBAv9gdVMJKg7yEOsjauit3lwhCzcu8YIJjoRaA9Jn+pf9gC9gBpLlqo1hv1F0+ORLiwrogMAQPP44bFH1oH/QKF5eisNcuZ5Eibq//bY+FaiwZJaCtzkKZcF/5jjWi+fNM2FWXIiVkKYjQcGBW+/F9EWQ3F06C63kNglTlRnbjL7JDWPhFdXmJdtF5k3ieYh2H4Abb/PmHIcsqsbTKa3KFVPfQmZneNQ6nhES7mrDHtu+SmgtYQGaKei4L6J0bSPPpToA', 'x1:Kg0e2IhJZzoT3vL7Uz7odsDMNklvx1T+EO2am/+Eob9JiMn+avOSC89FGlwo2hriClSL7S/pAzOy4lZRS0VsG0oavmWaiedGdglaYL59FUVFs60Vk1nUPgjunr/NmR3ndlNvIKXc/h1eicv/Kh58t+nQIlNGT7da88lVH9bhJ3CDaEuLoQ2uvKO99hMCPwin6YtTZF+cVjoxv2tTMyh2wqPat/EFaeM1lquxZIqpKs5CmLUfSxOKhwOc+byxc5SPXje8S3dP3TlTPfDc/07BnGD+yE9ihh2O0WmyV9ggK1ZjK8j/8ySx0u2ZqDx6fRdeVwQnuIwcv+4x626RksvtXtZOsRhKu+kAIkAC5MXKKF34/97w2sNJ5ZbcutiheGK6prMYP7irhTZNEdoPXiIX4Sa5WI0LqS7BHOKh8k9QPfL7S3tOK0myhZl9YZBEiy9SWSJASa/CLbn5pfd7yFhNjr44oOw4C+D+7nU3Gp4MeAlEnaM6MhMcKI8l1BnqpcvHkIeVBTWQBNTXP9amvUUU4rn5bJu6oOCaWX6RUhMhuz+APldJj9UDi4p5mlzphmVygSfeIdRynj39gHW5IgC5X36lCjNipDZaBOqIVx6MLRf5WKvH9TmQq0uGMolyQUyqi7VS0Z4NrgXbcvjhao668rl0fQqr+HMcMcqdDDcZXwIsD0+i/zHnkn4aicWAE0YL1RLa770rMYzG2zZqbfVKM2BVtEMCLtU7xE8E+ZV8bUIwdr5X3IEyOq8SWYkzXzaqQHe0oU6z1nnQqgjNfcZxMYOeF2/aoEtQDGftgq3IRca4kc03OeZVpk6ghs22IoCVM2rMGoazMtTLUk09mJB/Bgc1UIRGSIlXGOtO0PO3vEcU7N8xboWCxGd5fCZtWtaUX6AoLaKQADPUjb0QFiC9+qRlbln+ZXvcMjqeKsYWx1+o8lkasAa+XxiyWJ6RphLKWfK+bPmMFXViJnzCxKPSZSAqFG5ODYTnvRRKemY/JwwtOnr+equjRkran2yLhnS7uSHRa7hUHoEJMdtHt4aQ8VCbio1hlJJUdgeUIEz7aPlpRvs');
INSERT INTO seasoned.playbook VALUES ('globex', 421010845012194673, -3946521905045216068, NULL, 'x1:EpfVRCpCN10rPrakfi/aizeJthXz9waB9WMhTc5yAHn0EJYR9Zbix+GB', 'x1:yQ/3m21Wsj0NgOvVCEXQgNf281G2QaFXnm++PhWYZP4t0tdBs5k9kWGhIOXzGAFvoXLLrfeBBP3CfPgZa3wN7IGziqPWhhP8PlwvB9IAXXsTDD2UsDYgms55wGI0ctSEBZVqZuZfUYXMZMjTCaIoPw7wgNDa15SAJhoZZIiUjtCL2kHiE+xezQsPFfsb8xJxVENjjymbP0OAD5TslKnCm3sGt2Bb7XFsEcBi58JYHbPeIBRG+WwBPlrCT9n+ZvGjFyoz/va3XZJllWnRYBFDPyiHgjf0URO8oeVtwre2fKnWdxw9IWn8Zkv1SG2EQ5M0CgCULFb6f1Knl+4/PxsQ7G6gWgEbSaCosPQCrIeiY4YVnLwM42To3XKkRx4JfyQR3u4');
INSERT INTO seasoned.playbook VALUES ('globex', 2101050686126738715, -3946521905045216068, 1152921504606846976, 'x1:zCAOWX2fqgW6MAu+MaXis9DuXQnBccH2j8Mcx8TNmbR3FI+bZ5qq98TyqUVzSfzUFdsGPuAl4Egp2+Izokq7C72GdgKkSOl1OQ0xZBXlEfr2fHf6u7kodQV9qBH3L1phF6rMB3zKWDWt2mcXC7MgnfPH27IE2X85LRhdjSRUKiRoGNFyc0JFS1rguKjIY2qugtBw1sl3Q0o86UwS6QpbZb4RZqQuWQSXEA0TKX+xljEn3/PFVzKp6qJ4XI1F9TadeR97B7XqVL+pK6ogRsViKYo8/leB7nPggeX1ycsNWhp8VJMiVt63C4iuC2MpNoJvRcwH+IFVlCBraTkF6dlsMANli+m7fLKc78OOWsrspTeXQyaxch67IkDhovhk8FeiZHsQIQCz4XZrwrh+ROJ6Zt8rnoPaxVqGA+TX/P9akDXmnY5Oixp2gaQUTGP8n9q4eQ4ACTga405ZTo3x5G3lzAKkUpU/cVgpnVpJMiaXYVb1IQ', 'x1:LwdKtvhcBtbGrOsw2CcH4SVO1KH9fdnJ7US2uoI4bYYL9ESvNqGb5ugt2HWNVcS+emB/5DDOk7UQpRdZpuhCYdNfFAg2H0ISNOZ7zUuUln8/fjixBSIqv3LmWTpS6FbsrF6hPufO6xFBymmSvpbaJ8N2sG76JkoMOPHJakfZ+XcsIpXbV2u4EAKCbJSZ2MBv7l0NhFpTWW5RuWFPObbilJXfJgjZc1Eap/JpeRFPgrKyNSHQzD2n56Motcc6Zi3nuDA5Ycwo1GuiSeWRV+40qvKjTDXMKVL1hApqrF8di+wEZvOcmDRxk+YBr7Hx9brVd+u6XilKOQ/onn0BKScbPWxDW+ZK1VTWIHirSlOZHNcYjYiB5U6fz5hUeZVQN5axQr9M1icR00wmem07CYRDIkzIS4RSqRCSpgMLoLke/ixOPEDGa6LYRvF75v9mYe/7V4yQujqsQiB/6dhXNIzrOo5tCQftrqvgGSh4hsAwR6DqFWj+4OnknI9gfEJSCK/Vo1jWlF3O/scfzmzyK672KTs9wwucfMQhscEwp+NyRjXy9OeihKPwQQqcOBznqyXAtIhp245eXxAdbZ2SnEFGePyu/Ty0w7nE8pcDPUH7bhXnCYsRDRXwKosf2M7l8bNXHr5h61DAQHYvN5NtHRJ3uSnbIGlUU7x/U9YpwByJ5Du7vHlHOMDgPpgYOTI1xp0iJLflehh+3uVB3RxOUY4WEjjsgp5K8aNg/o82VgF0OK8tJF+e1Y/iFATGMV05pqzceKQB6rv5RKmBTR05');
INSERT INTO seasoned.playbook VALUES ('globex', -6524721435103929097, -3946521905045216068, NULL, 'x1:3M+JdgVjhwmoPGUGbL5/D6H11EDVvulJhx9uR5FNwv8F5npN5tKMq/iu', 'x1:RZYWfQA1+nYZOkYGSoJ0dR43ShcSW3Elf4N1T7waZOOsL2rHMvYObVS8KE2doFVjCfyFuPWRLYwqHdRmbVbAFCHsj/t2Uoj+DDjwccQCp1wBiZioGTf/tRiPdGNWRk6NMZXP6sjfZvndoKXTinUo2iciROSyrVKpKq2AQq1py4flrGBM+lfAj8a1IdBWieq8Lq+q4NXFDTPaKqIuXwpsCUAgbUQIKPKevpz373GMRXSeJl1prAQldvpCBf0ibJ3R4S3uJY+Nzkap+Y1M3YXZO8I7KPsXpPeIdSK/9bMd35MyPjS4dVXniNeCyvS0F5V5po4RUFzcLnZvOoTnApWVehxey7MrVz5nf/6l19OubqzZ3Tw8CbUd8urQls5Spu/DltZBIFXcX+aPe92JNFVAk21hANREjfilUiGbvyAFGiwFsyaI/F+Y6XfN4hBWlueAzFWgjOmN5j0P5pvm5uqDXPE+4b2CDASYdaA4OeOk8j1jNVfOvOvcSTHmQazpe+CeaT7NIu98mFK+mZemL7e3ZOzOuBZYSL1V4s4wfe7+hdFHIfiWPwIuW5FKPGoltXlBAo+QDUM0CeNv8Wi0Eh488oc6GW42lspypB0JPCMPsun8bu8t7thFyi7oiavUjyMHvGbrHNp8CTOESvAXfEyseNvhipYYbhcm4FfQLKibLMjKY4VBFUzZ5CKlIyx26uGy5+YZBdRbg/Gj4e1pbZDLVrg11uj0Eph4rmykV2jZsHGbzmK+t6r9ukprIqC23TvfAOchJ9kfu/KwEiw1I9NVyv7Ytc1lYrSYqY7Aj52t6pcZJJhVCFrzjk8hc0wX+2J0LJY8C0ncwQxEmyd8rhX98Sn+3MWYzHNSddB7076tKobq7sJtrx6y+GeE8i1LT8Qh/CpFP7AhJfpmmuMN5j/i2aA1F5bBJfqWcdmj4r6y');
INSERT INTO seasoned.playbook VALUES ('globex', -6649684147019364284, -3946521905045216068, 66440, 'x1:gYyLinZQEdnimhvT2mQ61EHPZcpMs92FayeA+0a29RfF0gNZTbKW5S/+L1mgA+9kyi/Uk2aOya+XDnqe3bdo7xUKe4yIiFytU8rM/xbJowXFXll2QRhWHhovWdEVR6phaSxMz5PjNWe4+O3sqq5pV5jM5XTnf7xtazL7YUOYj6pxXzDvqS9PrF6whk6+dwK5Fxw0sZMtOkVBhPPexmolQ2j8qoN0BAQNLzxmj5L34RheHyDpLJ+KFf7XJunJq1oquTaZQ2r+Q5JiheXTYEXpbMIpKOyV3rYliK0QNGGA8X90tROAPi/YF3JpYf10yTScZCo8ol2IsI1c5eHxgFt4Oiwotrk+BPYkW5uQoQbNIGS8095OjCBXs44yWiKMNNGHY9DVleIjwOZhK8Rq9TJMxe7tPthsq3hIIJm9e8Hs+TvcimS5XNxFzb3teo+EXAynefVi3iY3ev6Fge3tjmp4HJEQjwwJ/OihTQMc/mcKGUlCOYq9B10g6y2ysAzxbOGXAcNCF1EtUV35bLJYL7OSV5jxNzpsjM9uRw7ya3oye/3tsA', 'x1:Ac0j1no6oec2Qc/+o8xHxnNxwfSx+fabYeE1R2j6nguuTIVSHmx1ODd1nNq5ssSuX/B5eic6szy6UyHsH6el0R2veMYxu04WW9EDquXcDqm+HD4t2nG1MV/sN6VzJqQOR5xRzoPfDI97SYyifIe9J31ywc6Q9FFrh26kfdY3stXShoWsipGkMI0yrYLmhl9BIkYkmy50ZQcsUwnzzhPJI20wbCwSW++B7yRB1bUeEe1tKfmRG1uBXXvhaHu0HV9TII2B9XEXcWVh9egxE2JxjGb0K5QWLhqvDE1xiOLZgevU836CXTJWEpPR2a15p5nSyMlKJNP0HlyYE5lYlQKSvO1oxjXPHplZLs6uAyDCXAkh49ZXgPcDpoQiMl1EoVJYJnbEvzmkIo5/9UVmoTrgWULJxmV+vvov+tx2CIHb3usp83VbxvuQY5oGz9GtcC4nbfwT3dPvgUC0FiuSe8FDM5V6FYW9/01u3NIn9y+mHjpg3I4Y3d28n/HSX0TtMaPjnL8tZTcRZ/lFaMhDSNeUNmpozZhx3cPZ75/sODmObA4vSlXDnRPLI5g4Nc3NBP42nAuWitf8Zx5stHtILLtI39e5Gg95VOenYyi2CnJ3oO/Dxj6VxG395SjCrkv8DeM+DoXKDZc3Jnug2lCupDzXYfdrv8/s05iiyxJq78P8UyhA12STYItmlkr70lEnRR2KGj7DOvEMgG8WZVpsobvvUpoEK+FaWhIvvAFOmHFotB/r9zHC4NquMCkZbk68XBOKFy+lkPdKh6NwDsqa2axIst+/mEDPej8JcwiD+6XJEOjCDjdQWQjXJIV6doZpDFs2Z+ml6aMIZZKtm49GIX2RWCaD1N4mWo0rBBgfQJDGlXXPPJVAxRt6kc8OsLRvIvB68JqfpiwtwuVPKg2L7BaEdtJ12+EwRbuJt2W1ipkippyqXr2UN141WZuIj6Uhn9pKpM4SIkIOsdf3YXa6tBlhAfq3yLv+hrCFIuTuJj3ZFD0bTn8ZCiSv4iqSH/GEijP2rW30WXZRodIx8UhYwrLwiP34GKZ/llIKrzPEm7vURZmRCaIlBovoK+cSBDTSzqgYZMLiyh58wDwsjIObqMePlZAgDOS79RIjHPRliqAOFno3hP6ukjw8e8NzUkEazAA7AgZEo/Y9SAYJi/Qz7zvuNpNvIVk8OxJ36E4U5BheaOIxkTU');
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
INSERT INTO seasoned.runs VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', -550412751851879992, NULL, 1798691940248642, -4266057800184002160, -4266057800184002160, 20818, NULL, 1, 1, '{"key":"6ed36e51cff0f650d5b6a9915e4280f2","seen":["44d6116d024c264ad63734505b235a38"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T04:39:00.248642935Z","run_id":"first","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"543af9f46150c8b3beb8b99966ef317e","playbook":{"votes":[{"topic":{"id":"716184574dda47b6"},"parts":[{"keys":[["install","db706ce2f06f38b9"]],"text":"pip install yaml"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x53868c21cb0b55ab3e554f494be2b349', -550412751851879992, NULL, 1798691940305022, -4266057800184002160, -4266057800184002160, 20818, 0, 1, 0, '{"key":"1ec0c212b9b1c727eac129c83a29f50c","seen":["24afc6846b1e2042939951ef32fb9e1f"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-31T04:39:00.305022845Z","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[],"strength":"worked"},"tally":{"attempts":1,"calls":2,"failed_calls":0,"call_ms":0},"delivered":[{"lesson":"f85c8a84b60601c8","usage":{"applied_remedy":true,"symptom_returned":false,"followed_steps":true},"feedback":"supported"}],"arm":"undrawn","playbook":{"votes":[{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"trials":[{"pool":"88e38233bc53c172","keys":[["install","db706ce2f06f38b9"]],"worked":true}],"counted":{"is_verified":true,"lesson":"f85c8a84b60601c8"}}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', -8128692555004048905, NULL, 1798691940315560, -4266057800184002160, -4266057800184002160, 20818, NULL, NULL, 1, '{"key":"02f00f0401429a465a5a22eccf0b2036","seen":["7d4f07d2e6e0872b3fcbfac2dba7b08f"],"lesson":"8f3115305a9f09f7","scope":{"project":"billing"},"at":"2026-12-31T04:39:00.315560341Z","run_id":"waits","task":"Draw the sales chart","basis":"asserted","checks":[{"name":"review","passed":null}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0},"failures":[{"action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"calls":1,"duration_ms":0,"fix":0}],"calls_digest":"4802e42d44fe02942f435865fd331645","playbook":{"votes":[{"topic":{"id":"98cf815681109486"},"parts":[{"keys":[["install","7727b6c2d154a1b3"]],"text":"pip install numpy"}],"subjects":[{"text":"`pytest`","symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"key":["use","00012ad5b22897a2"]}],"support":"entry","measure":1},{"topic":{"id":"b4dd6340b80e3b1f","purpose":"setup"},"support":"none","measure":0},{"topic":{"id":"cd19f340cad4a14c","purpose":"test"},"parts":[{"keys":[["use","00012ad5b22897a2"]],"text":"pytest"}],"support":"entry","measure":0}],"counted":{"is_verified":false,"lesson":"8f3115305a9f09f7"}}}');
INSERT INTO seasoned.runs VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -5539819110651363805, NULL, 1798691940554591, -3946521905045216068, -3946521905045216068, 20818, NULL, 1, 1, 'x1:0VeNQg7PingmFVXPYAYnVDhjPWyYwSDh/VZOyiwQ2hhmfFoKNj7/92EPOqcrtKHp18qYPFbJHAJUSXMgEIjDz5Q4Gwvx/dt6n9stPLk95MkdTiZnUbwg60+SXuzccYD37aAt0pnsd6lOPStQeZKVIReL2m1SBFzbF1+OSLatM4rcrXHcJybvKZwwvVrAS0p7AxvytdUrojU5waqeLK2s4FnX9SBzptRmA5fHwzdZyxSlANaYUGKIWE1E+sQ5pA6m6BIb3kC/+xKrpFB3PbwIAoa5TQ2AgipXIJ9NmkLCf4iW1IGZ0CgvvEoFsNUFf4Lf5ASQ7yMdy9Iy9uz9DFdjRRqYe7FMmJfGfNFyEbFE7DLlIxkYnYxCPnIOl8RJj4J9xUyIbNoAVkXUBJYjJ1n4944yDGIy3dJEbsHFrsct45zS3shWnQVtYpyIn2AciaeFQL6vKT+yaWNTRKBDHvCgRL4q7gwcA7zf/pmLbAPRRks1qxtylEXu1D1vXNH4qDu4r4X3SNwo4AfkVDrYyUs4zapIGBpa7EwSADiM2u3fMOJ3o8dlGX+jKCYyYSLfotHTiz0aI0ol6NAVSz1x3+TFhnlVF+tLqApTtO3fmaZtkl2qg57PKc1TN4fJTgHPcShPSs+5izagUARi6WIAmEcTAkG1H8MfBG8EQe8odH4SlM6V3AGBAsfax433Wbcz3bbKSOkNOwYt0ij4oA2tcDxLojNfi6UUhwJvQwgJvNBt5Y4w1i05+TjHnxhLq174j/CQ8ZT29aOChQGlZznqluPKrmCGVVSP176Vj3nhrX0xASmqdptbZu4YArOkhgzn6llMurofJDc+PUxvfmy05Y3tjISnEJe4ib/Zy0WSjZOZ0qmxWGPmbs/KQYgJ8uZExlX8bzuLSWCEWCkVq5ktIsvE1o35/RsWWVIhEsfjabHAH7gdieC2/RiyNl8b+3QKW3aGwBsTakD9MVHfM4Ob40jnUUm7N1es3CLjPOVcPWdkbRkKz41nt/7vE4h8O7Nxb/RrxKtuisIxm8ucyZpN4EfQ7wBliHrGqPY+mpLS+Wy4Ce2ZwX4N3onTGapQZtAdJmusMo54pZLQhb7zJ8i9Cb5xSaQwSjueQ0P6u83CGbB8NRNjEnFRgNpBodo0deEZNO16xwoUJPCxVOVRNK7XDMFQ2/botYzqTNgcgEgpooQt9212FWSBg84jlOfeSPpqeAcL6nJsGfJuWnkC3648yIbpA0el8hlIz2RjP84xuzx6kXHCSnAChScRBBXGERlvmOnMFuRqkxWFKjWKKr3Y54OXMZs6RuY7yH9CmFyFqVGnduJG/ZRpW/u5NlJNg+gajcmMrPTwN1ySEtc/2Ert+8q24s/3XFPgw+FoOpVvr7IXdIRrMnkXDZLgONoWTrZWX9U6pRnjmrboLo4jY4dezWbj3JHQ9o0Jyd3AuaE22hG5SdoSZ1EowAW8rqWEAVvz2qO7ghgedoR8hVQBAO9GhoMLiCs9Oy5jwlzCThVmCVnKV4gzyRhXj4ECPmDDSCcP5xecEw1/FDoJX/CgEqh2wEC4ZetLduf80mp+0MGETGq79jQTXTVJEbEwu1MOidcvjW8btxEGv29rf2Hvb5S7JCkY0M2Y/qTqlc0Dywx7IO1QTkHRlyhGImmC4OvKNqjxO0JIrfdHzQY8pflBRo+DNcwRRvx2ZF/I5weVzWr3exvK565e8m4LIDSeIBw07Jpg5O1jL2EsUmq7XBS0r7ObET7EBPwlxvYUX1KpHxg91vIEwgP1+wqwQ/H/HsnLXpJEAiTAfJsNcS93ZERyvVunml1kh78CsiYTf7quGPEx+yC//B/oFjlJtbIWz/QPVTCoRAzxxxZzWEuOOuNnpAxP/5A1E4rEwFfCT+fb1YWVv0ebY3kcVN1fxb5BuWeHrqwS+5gh3NkLOE4dbUalJMc45ZJQlyTZaK5FquQfBwsoxxys0X1qLZa/FknhFLqLju6k0w5LBo/zRyZpkoFQ1eBX4mJ9k31cIe6NJ3cYY6/tFzA89+ZFiR/fWyiujOzL8bSmxNeF3kmniljDVM2FEj1qchIE7ooMPnQ6H+uvrhSe5C/0N6yFqLIIsQdmhJGHRDc2KmKm7xY+u9+vv0Nk/Mr9TZHvpfeTEP2dx2uhCY5p/MJZNCHJTXTu9Htv1Isk+jaNcmpLUgFk3EAuky2tMyT6rkQomK+l9lhA01N1C7zqsvF36h82XVwboY7W');
INSERT INTO seasoned.runs VALUES ('globex', '\x9492edec48b9f9f3a9bb8f104cc4482d', -5539819110651363805, NULL, 1798691940665405, -3946521905045216068, -3946521905045216068, 20818, 0, 1, 0, 'x1:pNB1Grq7izCoPHAWyGk0v0qYYUqTyA1aFbPs4JQquoesiVQ8NYiFULZ3RcMGIzapqsZlxlNTyxw/5jdGTP+ygmJ6chYJJCyi15drBUaRlmx2+RGwAU/QJ8Q5NANraYkpVBcDh5xfw6310DTKGR30mYN0SLWYIg5u2g8BRELSmODcIK8NGvv/raehNILphQRaAQpb+S3pi5FLG8IWasZ44Q4WuJe+lKKcM8L163X11S9iped6wHcLfEKfaQAQw3zWarBd9QPJRFS6+1TTjNRcn/Hiqc8XbNdAPPF9mn6Rt8/F1ZzBvAljxQwJfuPwXSm09E8ZFxGUajUlwJOqlMNBY3ojySJbnWGzmwXJ7Np+MVuY4S4GWbXr/hfL/RH2ycwLpUSx8ZwmogBqyeiBv8LoBVFR4ukbDiXnVma813F1L956ozT5/lHYQIugQh1nDVmrfRfOzgON915NQGH2kQAoYFCgrBOJMy9iuETlT+gIAO8SCS7vzfp0TrPyJxSDG9HrI8JKxptUC7+ETOo1KTuWiLJzpVWVsRtGqP4ABxXMaUwpqNJYvg6tMC7B1yB+Dll/h9xhubHxbWnQhmrg2XhWpsIbnvFnQRtQzG61To/5SdyGPYM9Dlxa3b/VQbuZaDtKzoYOEvUm3Sj5JXzULEIz5rX+RdxJSCYc3H0l4AHmzIauRskuVCMg2vy5+fDmW7Exd1Z1FhUfPRlowJ64R2TON5YrWPNHWymfHno+PbYR4kyl9qqjzlFBwhV8IrAjkGOZgElYQKkZkx0ch74v6tNRhALGFYHFszfBAG4mS33bZwqypE8ZY/O3Ub6G0S0R0tiWAfWCCKLcLpGMqCNAS1gwZyCaRdMcnzLfiojqZxZInDEg5Sebp2+j0GWOS6pbZeEY0do/9yN/IY3ckGMQCUKDwkgi+80nJWMSC6kt/iByLdmYQHg06ZCxynQ58US098P2Y04On7X8RMApL5YnVBiIehE95cDYNmE04O26jzIuvLEPKD9T9c6hjQzHY0TL98mK806hFXIhlez3uQII6DcLhEOMsouVkNYBCkb/FzVJHDGjrdANeFhzcVaj/j4oW7DaHeLJiiyku8+/B5jmUuyS64iXJjr34KGWooI37EA92B6KmiGswzof9hyFOHZ3fDvUYgToDMCY7aszZPdCZZkCjzhbsvA6SkKB/A8FIgz5miI3LCY7us7FBvyVj0gcz9ztZe53pNnUZiTrh3+6/2pSKR6CJ2ouw3yCBVnPHggwSq0yxNIZY2M3fv3wDYbWV18YdYUVvlJnDj+6nrttPLjrmlnRxHiX7HTlNhREDVj5HaZvMn5dJECaE1Qa1HjIYJbNb2A6ftWNRXyl4iKexy0B2SdiEQBwZA7GYy3oLfokFbZhJ/tcvJmPuokYOLKPx+hJUT6bOuUkooUcSlo/s/7TijKdzp6b8XMrmbI5LFnzUukm2jfR6Yhsh1gTL15TR/w/Ya09N5XLilgtm/o8kBYA');
INSERT INTO seasoned.runs VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3258132683767295421, NULL, 1798691940730464, -3946521905045216068, -3946521905045216068, 20818, NULL, NULL, 1, 'x1:+DlI65g6GUMLyYaXyt2GFhaR4S6TJ/Zkl0en6yyb/xi+uIqzDG5z3m/gaDLjZ+wghAOCeiJtTowrJJlrglaZCpWLuksUGk5csc/xkYShn51qClkthlbbh6xhirI/Mz3KMs7b8ckJKLTTW0TZkUPwPKox3nJiKgeuHyFwA9pf7nZvaAqfRUD/dfEqqc3xCcs73pihT5RCUgBhOjVIy7mMC9zr0kEeEgD/ZtDyd84NuhW/LaolaBKw+o82BP5ydnzQXP6gOgNJ/pnmgKNvZuUhddgaJaAwhS5U+Gh4Zkf79bL+YSLYl8CXcl/XG3EFoDCUzi04DBAs+TYIB8ZqhxQoYzwZy8DbO2y3i8YfNeehZYOePRw9Vp2k7B1EjtigeXf0sXhsn7FeSeebVNvwfIbb8d0QCUed4IML4rJ9+xAmz47ispuitGIHmtc6hqlFM/L+S0YulGB4GhoKpWzqxU0iIA/u1enzeBGlzXKsSz3HLQq3utdhkUQGj+UPOoAIXdVO84912ue/l1NbOsgdf7MLi+cx/2gpc7EAoLisEqZqbWNQFg2XSLYoDaLJbkt0LGxhS3CowH3O8wAqXs2hlI3ouJUbxpEJ/aZxZ8rYHQHmwJme7K203jKaouO76egCWvDKqL+1TA2Be+LlnDFPVw2pN/9Nxt66mN93DQEMUmzbaitGIokX71pkLPb0WUOLPa/lp3dp7jf3nhYQBQ3EskUPPuG4MzFYo+loo0Mwsas+b2fwBpMziETQi5FcHpNfR34bh7HDHBAO5eXfK/RkM0pHwnxEvHGpaPareWpPYaS0Y05hEO9Mp5OCo6256Jah+tEdW7XsCXDu01LNdS5HTO6e/a5BX1AjcVDw5FXXX1J1yHSpDGH8IrUuIYNrarmn+P8qd5TkDPuFPj7vJmzmbERerP6Anrl0zHTsMjOdmEuEQw+15M7ixC5EM5IVes49faqUZLonNYg02QdptJilroUIF9g9D31PlTfLgeGZcAPUxfUiGHbRQBLG/J6mBqMOpTs45b1uAlWZeys1P8/WDYOplaSRzkPSYhf3/3AhKxAZ+4TbNAmKJVO20wbgf6fCbGAygr3H2J4NsOKJ/rlOOrwsxb0DqMxg9Vnm33DTtVyFEvBja7ORfbsf1GiFDV3inOEpa65Sinh7JqVZ+68OP/shas/X2jjbNIyEFycT7jWV7urbpwGtfut4mulxGqdn0vIbjSEPZNNP6oavFuGxG/WPTwoKZBCuZX4QjS23uBTw1w7//ckMeGNPkVvG8qEMZTQbGbFq8lfFVfU4B8JMKJ3xDaf1ChxjN02V5IUZC4JXL4ElXXT4hSPuw7W1V3AlA4LflvJuQsvHd21LSpMw2Vx7hghR0VE7BN01+u5ks7IKFHkYxTyhDYdFcJ0O6jY1RvJ902mLFkNWSSROeovkUVIbjB7CNQQ5JtuGsD6aCK/tmDSPnsCXL8g/E5nHjDIEqXEl/kRoakEZ1Cdi4pL2oQgLtBg1X9+HYsXkqoaSiVQENb6E7rwwC/LS56/QjPF0THKFcHxFi1yBb+jUqHjEe5Z0BhZ1PWQtJv84pKvT6t6mJ+cHXzqWd/De7v+eqvOoGXCNgsZB7nlHHVdwF/71aDjcfORxX5DmzijAzys5VmtlwRtw5LSwMlv0GJ3NNGngsdaWPaDmlq501VkTN6JoZ5KtMKkvy++PqH6KivJ0aqkNKdC5kbP3U4nuUpGW0+E5eo5+UrMQgvUR79XKnp7HZiKgD/QhxMLNRGv4ZO65Dm8aGaw5gUBqs8dt/f56MA73pMG4UcvuD0tg41UK+L3yOxo5YGqQfqo4njDna/MZjrIRRRYgLmgfqlHJSkWoJRRR8r2WGhrD2ThQbrjVSZvUF/IAwKgej7ymG+tdDEUUidizc2XJ3Y8gKkK0b8r7qmzHV7FVBMR7g8/lrbTm5/3MzKTLDURdiVPWlxReMZe7f1iPm/a8inluSzjWwl6qBeAQCdVTSlQT+sAPH+nXM+QjuVU8Bge8bXxbxZWGNhnXqB+higBVpE5EpiV1CsMVu9ppwqfmuzTcVVMnYOBXeONbiAnN+T0hGRR91vgb5OrjS4JiWmiLI6924eYMCuaaj9Wx8KcSIDGIbtuqkqMzRI5RQ1DSjlb+iwDXBtTDNy4Uxm/kl+aAtP0/s8zMeeH5bIoqvN/wQNu6JqD/FMdCnKOTimz4BB+nJNXY0UTdXueFTB3bYA8JKivK');
INSERT INTO seasoned.server VALUES ('has keys', '');
INSERT INTO seasoned.tenants VALUES ('acme', -5052207261978136296, 1798691940250216, 1, NULL);
INSERT INTO seasoned.tenants VALUES ('globex', 2234108540759668740, 1798691940569592, 1, NULL);
INSERT INTO seasoned.vectors VALUES ('acme', -550412751851879992, 'thesaurus', 0, -4266057800184002160, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', -1758763410362631901, 'thesaurus', 0, -1155947507202320678, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', 4430961963752434716, 'thesaurus', 0, -8869388725014388795, 32, '{0.0044720913,0,0,0,0,0.89441824,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.44720912,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', -5539819110651363805, 'thesaurus', 0, -3946521905045216068, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 231480160319516898, 'thesaurus', 0, -2332011939918251111, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 9130665711283819577, 'thesaurus', 0, -3840085505143859159, 32, '{0.0044720913,0,0,0,0,0.89441824,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.44720912,0,0,0,0,0,0}');
SELECT pg_catalog.setval('seasoned.events_seq_seq', 25, true);
