-- Creates Seasoned's database and its two roles. Run it once, with psql 15 or later, as a superuser
-- or as a managed service's administrator: a role with CREATEROLE and CREATEDB.

\getenv owner_password SEASONED_OWNER_PASSWORD
\getenv app_password SEASONED_APP_PASSWORD

CREATE ROLE seasoned_owner LOGIN PASSWORD :'owner_password';
CREATE ROLE seasoned_app LOGIN PASSWORD :'app_password';
-- Anyone but a superuser can give a database only to a role that they are a member of.
GRANT seasoned_owner TO CURRENT_USER;
-- template1 may have another encoding, and most locales allow only one.
CREATE DATABASE seasoned OWNER seasoned_owner TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C';

\connect seasoned
DO $$ BEGIN
    CREATE EXTENSION vector;
EXCEPTION WHEN insufficient_privilege OR feature_not_supported OR undefined_file THEN
    RAISE WARNING 'pgvector was not installed, so search will be by words alone: %', SQLERRM;
END $$;
