-- Creates Seasoned's database and its two roles. Run it once, with psql 15 or later, as a superuser.

\getenv owner_password SEASONED_OWNER_PASSWORD
\getenv app_password SEASONED_APP_PASSWORD

CREATE ROLE seasoned_owner LOGIN PASSWORD :'owner_password';
CREATE ROLE seasoned_app LOGIN PASSWORD :'app_password';
CREATE DATABASE seasoned OWNER seasoned_owner;

\connect seasoned
-- Only a superuser can install pgvector. Without it, search is by words alone.
CREATE EXTENSION vector;
