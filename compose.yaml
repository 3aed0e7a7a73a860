# Postgres with pgvector and Seasoned's two roles. Choose three passwords, here or in .env:
#
#   export POSTGRES_PASSWORD=... SEASONED_OWNER_PASSWORD=... SEASONED_APP_PASSWORD=...
#   docker compose up --wait
#   export SEASONED_DB=postgres://seasoned_owner:$SEASONED_OWNER_PASSWORD@127.0.0.1/seasoned
#   seasoned db migrate && seasoned db grant seasoned_app
#
# The application then connects as seasoned_app. See docs/operations.md.
name: seasoned

services:
  postgres:
    image: pgvector/pgvector:pg18
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the superuser}
      SEASONED_OWNER_PASSWORD: ${SEASONED_OWNER_PASSWORD:?choose a password for seasoned_owner}
      SEASONED_APP_PASSWORD: ${SEASONED_APP_PASSWORD:?choose a password for seasoned_app}
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - data:/var/lib/postgresql
      - ./deploy/roles.sql:/docker-entrypoint-initdb.d/roles.sql:ro
    # A parallel build of an HNSW index needs more than Docker's 64 MB.
    shm_size: 1gb
    healthcheck:
      # Over TCP, which is closed until the roles have been created.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
