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
