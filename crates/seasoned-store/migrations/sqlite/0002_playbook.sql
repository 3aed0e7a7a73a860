-- The same as on Postgres, where it is described.
CREATE TABLE playbook (
    tenant_id TEXT NOT NULL,
    id        INTEGER NOT NULL,
    shelf     INTEGER NOT NULL,
    weight    INTEGER,
    advice    TEXT NOT NULL,
    body      TEXT,
    PRIMARY KEY (tenant_id, id)
) STRICT;
CREATE INDEX playbook_by_weight ON playbook (tenant_id, shelf, weight, id) WHERE weight IS NOT NULL;

ALTER TABLE tenants ADD COLUMN unpooled_from INTEGER;
UPDATE tenants SET unpooled_from = -9223372036854775808;

INSERT INTO sqlite_stat1 (tbl, idx, stat) VALUES
    ('playbook', 'sqlite_autoindex_playbook_1', '1000000 10000 1'),
    ('playbook', 'playbook_by_weight', '100000 1000 100 1 1');
ANALYZE sqlite_schema;
