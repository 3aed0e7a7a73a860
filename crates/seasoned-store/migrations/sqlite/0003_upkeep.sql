-- The same as on Postgres, where it is described.
ALTER TABLE tenants ADD COLUMN sanitizer_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tenants ADD COLUMN upkeep TEXT NOT NULL DEFAULT '';
