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
