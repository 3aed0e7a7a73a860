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

-- key_check tells a wrong encryption key from an empty store.
CREATE TABLE seasoned.tenants (
    tenant_id  text COLLATE "C" PRIMARY KEY,
    key_check  bigint NOT NULL,
    created_at bigint NOT NULL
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
CREATE TABLE seasoned.runs (
    tenant_id text COLLATE "C" NOT NULL,
    run_key   bytea NOT NULL,
    lesson_id bigint NOT NULL,
    user_key  bigint,
    ran_at    bigint NOT NULL,
    body      text NOT NULL,
    PRIMARY KEY (tenant_id, run_key)
);
CREATE INDEX runs_by_lesson ON seasoned.runs (tenant_id, lesson_id);
CREATE INDEX runs_by_user ON seasoned.runs (tenant_id, user_key) WHERE user_key IS NOT NULL;

CREATE TABLE seasoned.deliveries (
    tenant_id text COLLATE "C" NOT NULL,
    run_key   bytea NOT NULL,
    lesson_id bigint NOT NULL,
    feedback  text NOT NULL,
    ran_at    bigint NOT NULL,
    PRIMARY KEY (tenant_id, run_key, lesson_id)
);
CREATE INDEX deliveries_by_lesson ON seasoned.deliveries (tenant_id, lesson_id);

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

-- The audit log. facts holds no one's words; actor and note do, and can be blanked.
CREATE TABLE seasoned.events (
    tenant_id text COLLATE "C" NOT NULL,
    seq       bigserial,
    lesson_id bigint,
    facts     text NOT NULL,
    user_key  bigint,
    actor     text,
    note      text,
    PRIMARY KEY (tenant_id, seq)
);
CREATE INDEX events_by_lesson ON seasoned.events (tenant_id, lesson_id);
CREATE POLICY only_blanked ON seasoned.events AS RESTRICTIVE FOR UPDATE
    USING (true) WITH CHECK (note IS NULL);

DO $$
DECLARE
    name text;
BEGIN
    FOREACH name IN ARRAY ARRAY[
        'tenants', 'lessons', 'postings', 'runs', 'deliveries', 'revocations', 'grants',
        'notes', 'vectors', 'events'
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

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0001_lessons', '135bc05b817b776c0cf092c9353cb140');

-- Migration 0002_hnsw
-- Applied only where pgvector is installed. Vectors of other widths are scanned exactly.

CREATE EXTENSION IF NOT EXISTS vector;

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

INSERT INTO seasoned.migrations (name, checksum) VALUES ('0002_hnsw', '2e6d0c021b88cc49cea28ccdb6a194d2');

COMMIT;

SET seasoned.maintenance = 'on';
INSERT INTO seasoned.deliveries VALUES ('acme', '\x2886eb0dc0ca0ca5c3863f21b7e66c50', -550412751851879992, 'supported', 1798206894529167);
INSERT INTO seasoned.deliveries VALUES ('globex', '\x0755c7f95a5a72f6f8f761554e86d84f', -5539819110651363805, 'supported', 1798206894837261);
INSERT INTO seasoned.events VALUES ('acme', 1, -550412751851879992, '{"at":"2026-12-25T13:54:54.442676272Z","change":"created","lesson":["f85c8a84b60601c8","validated",0.6666666666666666]}', NULL, '"run:f85c8a84"', '"first"');
INSERT INTO seasoned.events VALUES ('acme', 2, -550412751851879992, '{"at":"2026-12-25T13:54:54.52977634Z","change":"supported","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:fc543102"', NULL);
INSERT INTO seasoned.events VALUES ('acme', 3, -550412751851879992, '{"at":"2026-12-25T13:54:54.52977634Z","change":"merged","lesson":["f85c8a84b60601c8","validated",0.75]}', NULL, '"run:fc543102"', NULL);
INSERT INTO seasoned.events VALUES ('acme', 4, -8128692555004048905, '{"at":"2026-12-25T13:54:54.551450077Z","change":"created","lesson":["8f3115305a9f09f7","quarantined",0.5]}', NULL, '"run:8f311530"', '"waits"');
INSERT INTO seasoned.events VALUES ('acme', 5, -1511271607394187691, '{"at":"2026-12-25T13:54:54.564862537Z","change":"created","lesson":["eb06e27aea22c655","validated",0.6666666666666666]}', NULL, '"run:eb06e27a"', NULL);
INSERT INTO seasoned.events VALUES ('acme', 6, -1511271607394187691, '{"at":"2026-12-25T13:54:54.70769479Z","change":"revoked","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL);
INSERT INTO seasoned.events VALUES ('acme', 7, -1511271607394187691, '{"at":"2026-12-25T13:54:54.719610773Z","change":"deleted","lesson":["eb06e27aea22c655","revoked",0.6666666666666666]}', -6289976439687248374, '"ops"', NULL);
INSERT INTO seasoned.events VALUES ('acme', 8, NULL, '{"at":"2026-12-25T13:54:54.730320362Z","change":"granted","lesson":null}', -6289976439687248374, '"ops"', '"billing → shop"');
INSERT INTO seasoned.events VALUES ('globex', 9, -5539819110651363805, '{"at":"2026-12-25T13:54:54.767578734Z","change":"created","lesson":["b31e9bdebdb47e23","validated",0.6666666666666666]}', NULL, 'x1:wjZlRrzct8wcN3cMfosiCQSVcLhgiKd0fRTofFI4BLb/eOI9FheGz+5khAPcIc1qu+tTvN/C', 'x1:qIhUIG4WacAMk4NxUNxlEKH1JLw2uAC//96lSMdsrM7LmtX+wveWI9218GnTXH0');
INSERT INTO seasoned.events VALUES ('globex', 10, -5539819110651363805, '{"at":"2026-12-25T13:54:54.841973077Z","change":"supported","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:5vonPX6/IIp/iqcvEFDQH2AR/mBfvEWENPMCI3cCioeAMROvBBKGnk/bUQ4QxiSpxB1UxNZg', NULL);
INSERT INTO seasoned.events VALUES ('globex', 11, -5539819110651363805, '{"at":"2026-12-25T13:54:54.841973077Z","change":"merged","lesson":["b31e9bdebdb47e23","validated",0.75]}', NULL, 'x1:Tqt4gPXEbpHej8WJlOnuANzcbtNoPkafkuS66P7EgEQ+nkvPv7MCdjPRrqd2bXAhOU6YM4Z9', NULL);
INSERT INTO seasoned.events VALUES ('globex', 12, -3258132683767295421, '{"at":"2026-12-25T13:54:54.860949013Z","change":"created","lesson":["d2c8c99620f5d243","quarantined",0.5]}', NULL, 'x1:/UrPFGFh3VfsjLnyqskHOrBbj9huAOFjTugwaOBPsdPdQ4LHToOm7GWgdjxNsfLbOQQ1V5aZ', 'x1:Xxu2V7afsDRn/ll4Nn+hGFHm9lbKGW3CLPBYHBfMxXPWxO8oU2npHtADgGDueA0');
INSERT INTO seasoned.events VALUES ('globex', 13, 8953502388380895714, '{"at":"2026-12-25T13:54:54.882088869Z","change":"created","lesson":["7c413afc0b0e09e2","validated",0.6666666666666666]}', NULL, 'x1:klzWe8hGsNY7g27z0B100InXjK+sTAsQOvv78ieHy2deEUi0sCbMZTVKt4zU9X3RAMcww4ZR', NULL);
INSERT INTO seasoned.events VALUES ('globex', 14, 8953502388380895714, '{"at":"2026-12-25T13:54:54.918661424Z","change":"revoked","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:uSXedrPbdvk/dsPnNLm5XpkjfBb8GUCx122vnnArfY3/jvPvOyadY1xe7qD2', NULL);
INSERT INTO seasoned.events VALUES ('globex', 15, 8953502388380895714, '{"at":"2026-12-25T13:54:54.932124659Z","change":"deleted","lesson":["7c413afc0b0e09e2","revoked",0.6666666666666666]}', -4697253186965822249, 'x1:1dnEsKP7ibuBnAQBk0A0C1eZ96JzyIpowi2kKpoDlaSKBFQe3bf31cNfcD5L', NULL);
INSERT INTO seasoned.events VALUES ('globex', 16, NULL, '{"at":"2026-12-25T13:54:54.938070923Z","change":"granted","lesson":null}', -4697253186965822249, 'x1:pNwFDEGRE354riW+A8qSAbmz/eGlgH6nybPACjPLk6XBHT8ZEBDUfFI9Zsnr', 'x1:z5cHM3xh7f3lIHf3QgUQSw8jlrNtDcnqtnhGdK2IZVfhK0n18GsZGfAnzvJDfMP6T9BzZZQYrF3B9Q');
INSERT INTO seasoned.grants VALUES ('acme', 2252293008062331600, -4266057800184002160, '{"from":"billing","to":"shop"}');
INSERT INTO seasoned.grants VALUES ('globex', -6508798648205096250, -3946521905045216068, 'x1:T8ugXRZZrH04ZB+K+TFMceqNz5IDoAlNf/W02fufbX5GUrrvddzl9DPDUqrnfJ80R4XL6HX0sNs0tKFD6OO1zfbeR35UPw');
INSERT INTO seasoned.lessons VALUES ('acme', -550412751851879992, -4266057800184002160, 'validated', '\xdeae2022dd7be4ddcd39a207031789c8', 1798206894442676, 1798206894529776, '\x867a79f9c50113f181c11721db64d03a470100000000000000000054ba1454f7c39f87006bb670e8cdf6f423016bb888041f89ee5001', '{"version":1,"id":"f85c8a84b60601c8","status":"validated","scope":{"project":"billing"},"task":"Run the billing service''s tests","run_id":"first","basis":"asserted","checks":[{"name":"tests","passed":true}],"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green","evidence":{"supports":2,"contradictions":0,"streak":0},"occurrences":2,"created_at":"2026-12-25T13:54:54.442676272Z","updated_at":"2026-12-25T13:54:54.52977634Z","verified_at":"2026-12-25T13:54:54.529167277Z"}');
INSERT INTO seasoned.lessons VALUES ('acme', -8128692555004048905, -4266057800184002160, 'quarantined', NULL, 1798206894551450, 1798206894551450, '\x', '{"version":1,"id":"8f3115305a9f09f7","status":"quarantined","scope":{"project":"billing"},"task":"Draw the sales chart","run_id":"waits","basis":"asserted","checks":[{"name":"review","passed":null}],"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green","evidence":{"supports":0,"contradictions":0,"streak":0},"occurrences":1,"created_at":"2026-12-25T13:54:54.551450077Z","updated_at":"2026-12-25T13:54:54.551450077Z"}');
INSERT INTO seasoned.lessons VALUES ('globex', -5539819110651363805, -3946521905045216068, 'validated', '\x6e65bb24c7356ca56bc4ce58035b22a5', 1798206894767578, 1798206894841973, '\x960794942cf8644101a68b4b19da00410e00dd8a7196bbbb83c2010000000000000000002a644ecaed7ab926017cfbb436642a163c81', 'x1:sPK+wIXLKYcwY7/2oYRLq/zVxHy3tjlYQTFzURLbXb+HRzZ7Zrgweb7gRn+1P0yzoKzzH/FVUHxRJapstNjRTdBJTj6TCdkv+fNv6tfVE7ftArQZQj1It0hLXX5aSFZlcEJlXrXjzFsi1OKWyEJVz4AeaHd6rsVuEOvOmPPGYSi/1g7QmpZ6S1XzR/5nnWhZfF74uYE+8jPqVI4AxCPsU/vS9X2mWSULEX/jJT/rpcTyKFPWzbxdGIg3hBh2zqouB/VQ2D51hiZowdUXwRUSK069RM2X9yw0EsCT0J8zrKeeDOkWiONc87ufxf8lZJ4dTNw5UG24SUkAvivelDzMbA0H4r3lLutXAa0iPBNMGMufhMiUC7EXB43oJzu8jleJ/Bb3HstngO7vQxb3dvD7leoQOmMLPvI4nQKMZAL9ncr12nfPhyTKRKiAm22Wc8cw1w8dpLVLCvJALD4dZ6eY7QpeEuwf3tB6fgcO3rR6khQULRGyjsuMrUzqQMTmId227zmf6IEZ9xhKjB7gGOHXwzTkStOzwBwmq8tg6RodUx3F54Fiv6Z4POogc+Ck/BsSO4+RONHGFCZgH83SZweHULoyUr1qcgZPkljCwT7hvNBgQKzFCsHGkYXdriIU9ajJqgCFGNs9JzdXRhDdllpvhXeIrXjNV25rkHvXfiObeBLA1/Kgy2wewkQhrX2zzWRM0ENr+iEvW0+h4FVfkjwyxcC+yjcOyGFQm4hDmDw7lCNwbhYxTrAQIZi5UXgnsOm4hU4hr/ERB1qBx4NQP26XRbXRCkvi4KMZNkuWH9ZfGfXhrQ7tUiFxm1CCGLxQUy2PIJ/NEN1LWbcmDyHoMt2gw4bp0BFrif0SVSlpVeNFOtbNHZpiPli08NFdT3R7dqMxAPFvfj+utba3/zOuocHdAP//ME1RPLvr0WMzEocF9u4wms2BQbrPu62YhTFPl22y5wTZS4w45tNgM5tYAMv7TbfU8xDr1Wds6LrQUCGxFhS3OlzXHnYhCQ8VXhPJfhrxl7D6pLjN9PnLeHnwdvnsfl+0U0TKq0j7a5dXF16vR1nc63B8huQWYcnRHwQVt90k80Qs60FO8rZZx76ndbsE6H+ek//LSArzoAq18IsNGsvDkwo');
INSERT INTO seasoned.lessons VALUES ('globex', -3258132683767295421, -3946521905045216068, 'quarantined', NULL, 1798206894860949, 1798206894860949, '\x', 'x1:ma32aWajy3suWo2e5fIMHneWssU/URFKJrUlrsxJcGxhp4rjkuwH/mR4kiFHnfN8QRgAXucv0vOKSu9scqyMxnZQTZkoGbeV/pMBxuWJ3sXRZCA+kRKhZhejKjKkTZoHtz92XR4VrIa2jXbsNoTbQpwfrW5lF0O9nMIzha/kQH0SfhAg1WD99Jx4V9UDVnyv/cT/U4RhF+2RCbkhUXLwIWtUJ8n1egUQZnK552uW6n2lvQk0a8H9irY1FLaetkw6WSJODXP1PqRYP4z7wdWFQe58iJXtIWGp1+VmL+EM3xV4YjO9VFuT/2TNfwWe2sHcU8sc5cQ7UCa7ugCAXAf1Oy96qhwLonc/edvwrUiYJGHknDZJetdtIQ7kZBMEt2GeAwxKOqayrhrsO/NMsVOstA29+MAFW2CttatxKbcYkMiuC1oqvkDV0B23u1/S7aJkgLdzVUHWb9s11Mwrjtc+eETmvYv88DArgjkA3TjPnbEZNSomWIaaR8l8cUnAM3vY9Bw1CSg1tjct29V9CLS3Jsn/nuWh/GECNQ7PeGW0YxyMXMb8cZ/odvffWHqEhY+mEImiOXigis57326xOZDFmOE1u3OMUcAc1pzvCiGbDroahK09SFKAO2jTeek08WxMWPW4m672qsOkY+FXeM9K4ryZipjPajcca7ummFoJN71PoRbSfLdNmWt2I4GsE2kxJtdyIBho4ozSRy1dUsjfUbCY+xT4JsMAesYmIiN5E3/+Vct29028lSOTxtNgrrQpEet1v9qUmMCz6vPv929YrlPy9IOH4LJn9U1INhOL1LoGdDUI0EFsmxxowS9PZwg36c+NbzXgDnTuc6hcN9AeGNOXUGBEMFHuQ7lN4/PgE3iYfOjt7pxpKpzUm+6Mz8Z8X/ZmtmXmRqL+01ple1VomqSZUJ1Jx5FI86naCgc3VCZ4+VzkZak/GD79ZZ5SPd91Ia7ckf2FCRo2OFYu5xAS8VfA3mg4qQyg5IQ0kQsvx4VLUK+DRmZUq9SAdSi7ColPLevqFMQ0VWnSRtya1D4giIBFn0sPpf3caLXtlDxDNQ');
INSERT INTO seasoned.notes VALUES ('acme', -1758763410362631901, -1155947507202320678, -4991783752253218839, NULL, '\x99531260154f12d8009edd5a01adde81f00000000000000000000000f5844cda27dd8e0159d97da36c455a3501', '\x00000000000000000000f5844cda27dd8e0159d97da36c455a3501000000000000000001', '{"source":"2026-03-02-car.md","date":"2026-03-02","text":"Repair the car.","passages":[{"start":0,"end":15}]}');
INSERT INTO seasoned.notes VALUES ('globex', 231480160319516898, -2332011939918251111, 1171173330801804555, NULL, '\x984ff85b1b1a715f01ba3753dff09a8fde00000000000000000000039bd5e1667a6ba6010a4d848e5bf1294b00', '\x984ff85b1b1a715f01000000000000000000039bd5e1667a6ba601000000000000000001', 'x1:GvmQjy70zU0Co5Ery7Qv+ZyyHcudP/+FM0T7HuO2SoypvhZQgcaJTbbxxGMUvDIPP9DGFPQ/ByPPRd20+7cdm31Ro15OBGXbwLwuwZyV4oBPFSeHkLe5WBvIoOwU1kvrJwZdphlxyIyepqIgRLe2rtaBPjJI+Z7Eps+fBvoZXReL5MhLRFT5MP1CGnZZ1G7omuWLhyU');
INSERT INTO seasoned.postings VALUES ('acme', -8038363087340038633, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -5804186588955646016, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -5801309357378798157, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -4266057800184002160, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', 422435476418311127, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', 4805783842268813921, -550412751851879992, 20266241541278000);
INSERT INTO seasoned.postings VALUES ('acme', -5319803947904381713, -1758763410362631901, 9007834911997952);
INSERT INTO seasoned.postings VALUES ('acme', -1224772867131782316, -1758763410362631901, 9007834911997952);
INSERT INTO seasoned.postings VALUES ('acme', -1155947507202320678, -1758763410362631901, 9007834911997952);
INSERT INTO seasoned.postings VALUES ('acme', 8153879122866313002, -1758763410362631901, 9007834911997952);
INSERT INTO seasoned.postings VALUES ('acme', 8549571235795305474, -1758763410362631901, 9007834911997952);
INSERT INTO seasoned.postings VALUES ('globex', -5350110284833787264, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', -3946521905045216068, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', -2062809199741379174, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', 1491063842216667006, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', 6862561866728800509, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', 8048047044339377586, -5539819110651363805, 19144851152961553);
INSERT INTO seasoned.postings VALUES ('globex', -3031340426473581870, 231480160319516898, 9710886696551424);
INSERT INTO seasoned.postings VALUES ('globex', -2578079208957177793, 231480160319516898, 9710886696551424);
INSERT INTO seasoned.postings VALUES ('globex', -2332011939918251111, 231480160319516898, 9710886696551424);
INSERT INTO seasoned.postings VALUES ('globex', 5182797801786542790, 231480160319516898, 9710886696551424);
INSERT INTO seasoned.postings VALUES ('globex', 7319568344676922439, 231480160319516898, 9710886696551424);
INSERT INTO seasoned.revocations VALUES ('acme', '\x6cf40942899e7f1517962915ac392367');
INSERT INTO seasoned.revocations VALUES ('globex', '\xff3dec27ea565391792772a970ec0661');
INSERT INTO seasoned.runs VALUES ('acme', '\x2ea6933fd63ccdc4a2b29be716dc7e72', -550412751851879992, NULL, 1798206894441209, '{"key":"6ed36e51cff0f650d5b6a9915e4280f2","seen":["44d6116d024c264ad63734505b235a38"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-25T13:54:54.441209521Z","run_id":"first","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''yaml''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install yaml"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0}}');
INSERT INTO seasoned.runs VALUES ('acme', '\x2886eb0dc0ca0ca5c3863f21b7e66c50', -550412751851879992, NULL, 1798206894529167, '{"key":"7377735601a3545663c27a34bf759f83","seen":["951c9eed9e930ebb57d56441716421f9"],"lesson":"f85c8a84b60601c8","scope":{"project":"billing"},"at":"2026-12-25T13:54:54.529167277Z","task":"Run the billing service''s tests","basis":"asserted","checks":[{"name":"tests","passed":true}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install yaml"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[],"strength":"worked"},"tally":{"attempts":1,"calls":2,"failed_calls":0,"call_ms":0},"delivered":[{"lesson":"f85c8a84b60601c8","usage":{"applied_remedy":true,"symptom_returned":false,"followed_steps":true},"feedback":"supported"}]}');
INSERT INTO seasoned.runs VALUES ('acme', '\x1244a31f580b72199ad0efebd2ef0812', -8128692555004048905, NULL, 1798206894550242, '{"key":"02f00f0401429a465a5a22eccf0b2036","seen":["7d4f07d2e6e0872b3fcbfac2dba7b08f"],"lesson":"8f3115305a9f09f7","scope":{"project":"billing"},"at":"2026-12-25T13:54:54.550242962Z","run_id":"waits","task":"Draw the sales chart","basis":"asserted","checks":[{"name":"review","passed":null}],"reflection":{"steps":[{"kind":"command","tool":"shell","text":"pip install numpy"},{"kind":"command","tool":"shell","text":"pytest"}],"fixes":[{"kind":"steps","action":{"kind":"command","tool":"shell","text":"pytest"},"symptom":{"class":"missing module","line":"ModuleNotFoundError: No module named ''numpy''"},"remedy":[{"kind":"command","tool":"shell","text":"pip install numpy"}]}],"strength":"red_to_green"},"tally":{"attempts":1,"calls":3,"failed_calls":1,"call_ms":0}}');
INSERT INTO seasoned.runs VALUES ('globex', '\xda62b873ae407b3716543224ccc05913', -5539819110651363805, NULL, 1798206894766311, 'x1:JeVLFyTU3/AG8DBVZ8RMviQKaGdx/4bkL1oErmKCKTuUF3iO1fHpN4hKf7f+OTwzpjUXIwpSO6/Sou3Br6xZ/mfIHwwAbG7KSSTpRIywEQ6tGB2KVzYJAIYyPMUdJXSTIOVM7VbS/6FdpE1XoOIV3E9pMawkUHjD4mZzV0Y0ml9YxQ0903FuRqlny/Lzhay1jVgXlmH/i/iGvKYiwuo1GcB16A3rPlwD3ZXzZilVCbe0RMndpy66oApvRvcwLoQKgSsMFqwHZxr/i4RMuC8plmOxtYbX3IfjOPxTQ3XO0e3LsTkOs90PDfrnUbhk9QPNbnjGzsHAucxZk5x9TAURhwWpkN3eddRGjsb7fJJAn8M2MXhad3gJclKlx3vcrUuX88H0LlkW61pt5umEawxsbBOr+S1/XKGhdr5zK1E1efg/5tSvDRgJx1dNCuf19xoXRPfud9tMc1je7Hq8cXBMf7T8XAuCxkB839fvlYfMlDd4Xd/OJD6T5m4W/mNNQFJiz57QDzKXy+Tbgd8GWKFyVwiNpwuE65bK+ZSQnAP6KGXlrMKA3BgffXk+0skgR90Ikfd3oPjHg5pP7EvXE7uJ0NUP+d77779k54gUiFflZfMEhkRwpTdES0bn/k1Rsn7hn5mCngNy/o2I/dBSqDJ6o6RkF5ocDChALHACVntdEUlpznCSPTQ1wB5a3ZNIeG11pGsGv70iLJb3CoIS/q1To+ms++ezeGwWIS87Rk8LbNAjJPmemAistoK5ck1xkP0EOAIyY2t6J5m508007rf/OiobC6ine7tY8YFRVsE4AENY8vG5JtqfuKE6o3nMulE8rTOivJDHI+ICFIodv9wyzRtX/CzlhcwztzWsyNXUpW7rhI3rsMyn/+nY3h/YpCsrmPYGVzBKxgdzWQeuOPPOFAzOnFe6ChK8Cy6Cysnra1BPqrnIHU31rXoM7MpRxzJ7XNyo2WHoewstBLRzU2mqCbd5nlxx/1PvjyeXcRwMHlnHZeCkbJ0yHgs1hLc16bpQP7S+hKYY4alvxqxIQBtAoEVv7ZHvdH0sjCpGY8+ISM7E13t3K2uGOfFB0g');
INSERT INTO seasoned.runs VALUES ('globex', '\x0755c7f95a5a72f6f8f761554e86d84f', -5539819110651363805, NULL, 1798206894837261, 'x1:4M7SD8xfauabxpdDrc2sqjkLvVJ2IjgHmKAkTdE9rSmHG7VUH9Z+hKrxuU5zrScrMuJrO032E/XyY4fwBJXINorSP8yOgvtNpwOzexztdQTVEaFNflmgsri1r/OXaxUnjzEhG6zUJBfqpv9lrrI5s9zPHDT1vqf0sNr779odGrXLOnoaSa0y2Z8mLQ7zOXnzucEhbiP8nr1jvJ6+Zwt/IQmkNtwthsvTlxjKPhNhbjeQjZ4j80CrJyVIUEPdWIA4NuTewsn9HST5++VSppmFX6B5/kSV6ZHCEmp8UJ87wDfK2YvMJfsyhrVDotG0ZJY1Z47NDK/w63onKOU3NRHgqOqmS7oh4LooFU+051ESeuBXEN8H+PbaPkYP0SIt3a5JJmm2iQV/Y7Y7IMVORUHCYveik8dJtUC1h+7N6QNKZqmPmdlUSJlTOsRSirWcudBa4OZicxoKSwWm3vxqM8Tp7+oEitOQn/Kv1BQkOXi1OFRTIQQSwkajpM/6HSqqmjFp0E2BU5UavcNkybeIv9mfWe0dOs3vNMxRs1zGO4/76hQyKjfv5EQvq+OmVw06/AQyUydX9AQ+qK4L+KDTuZxQxfD5C3dpdrx0xBtykSlzSdZvnTRHSXRwoTm1FI/8WoSeDZhTFsaDO4br7Gf/CKKlrgs63ccGF4Z3Nk32zq8FJxFmbyuRCWLJvb66sZV0KKNLsAE7hE1Oj/GU+to9MJW5/OB/fd+42VixAzXjEjdKLT+kesLEQbBlT8TYkOh7wX44CMlUEyd97Ty45WYnTSMLjD4ZCZ2I+uMtWp3VaDZV8Fi8GqevxCvDtBCiQHdJ1jJRVvlbUTE0O08I+guU0ofkho/hcq2E1gAgFYjwzEATj5sowJmHCCYpNhOZSIcKmJY2PFACVa0/Xz57uDmC2XbwW083XYiGslZ83pg');
INSERT INTO seasoned.runs VALUES ('globex', '\xf1c5d3d77f9237d595a81c88da07fa9f', -3258132683767295421, NULL, 1798206894859905, 'x1:ouLiUuA5LEHeh7+7Bx+TXv02cnbUL2KeTo4UjJHQhx+R3VRoz6AWFJfcjOzBZH1UthKwP44hU4yQg27rYb9C0V7hrev2Ip5uestXkI8tXYIGKlKOORgEpW9jqjDEKekORukhiFHgwQs5pZtNVe21hFBIVK7j4aqqOx9bSevZQKNvcF8nDIYwEeyTCp9LSap11IuK537zB/fQ9njpdmuqIVgUEBk/JazXAniWAD1G1o8xfYiQjGLkURqyjjSVPbxVzZUxYjhKcbWybCzTvfaxFiRzjiThkDNifIaCHiO+nsEMqiXBLlmJbynL0Qo4vvE9VFZ0OwMFES+3q7sq8yrRrKierzowiOtE9BlyPhH6c27xLDpmiQY56pOHxL0BTovubGTPGs2JQtMRScjLMg3j9u4eaj+2qKHqWXN4sPzxOk5zith4RYjct9Y8PmGNO5QcmxfMNVSXfKZwgdIKQz1hPF94OQY2//Oyj7lb2y9z3Z3Osmv7ZCYoid6Yp6NViTTEK17nL/U68TwZkS2i1BC/9/FAQb1RmatvQIqcH7aDaZu8BejWEdye8rIebkuPgtPHQ3C5kC4MFY7qm9WM9OVMEURlqt7jJvPihPyXmATxCE7uJsXJJ9SZF3FWLUjO9tBXU6OuwwZFwodPQxnzCEXLKTf/zjT015euAe268y0IEHBYEVR0IjK/szhv3h+cZxqHHiveGiFRc1CGh96En7s1lDWtakIzr6QLvMU+4cNVKO8Ngt3VPbET0Tbars8wTtYdbMNrGq24CEwf+sCTMkWjBz80OmK9K4vLO3PJnbauXu4sW2sxGoeakecFcEQ8dqR5ycdeyxs8y8Pmf32Ob3aiQnVzg/PSZIb0lxXnXp0XSqkw4GmtwPCvz71NOdDLjud6I36BBi3kLXHHb1hBENG9L8pOy/rYO/VhiuJejcUvKi6JnXCVF/jVdWNj5h+Tsp+EvrxiTnlyZAGSOXrGZ1tjN2zuPIv6SIRJS1AFt+IN4R9wfavOW2Exsj4zD55hAg0OxjGxTDTszSPOFfSnNY3irqNtxSC6UeXHKDd1DxR7l/oJIqcS');
INSERT INTO seasoned.tenants VALUES ('acme', -5052207261978136296, 1798206894442676);
INSERT INTO seasoned.tenants VALUES ('globex', 2234108540759668740, 1798206894767578);
INSERT INTO seasoned.vectors VALUES ('acme', -550412751851879992, 'thesaurus', 0, -4266057800184002160, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('acme', -1758763410362631901, 'thesaurus', 0, -1155947507202320678, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', -5539819110651363805, 'thesaurus', 0, -3946521905045216068, 32, '{0.50373596,0,0,0,0,0,0,0,0,0,0,0,0,0,0.49874845,0,0,0,0.49874845,0,0,0,0,0,0,0.49874845,0,0,0,0,0,0}');
INSERT INTO seasoned.vectors VALUES ('globex', 231480160319516898, 'thesaurus', 0, -2332011939918251111, 32, '{0.007070891,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0.7070891,0,0,0.7070891,0,0,0,0,0,0,0,0,0,0}');
SELECT pg_catalog.setval('seasoned.events_seq_seq', 16, true);
