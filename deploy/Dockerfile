FROM python:3.11-slim-bookworm
# Debian 12's client is version 15, as is the server in compose.yaml. Backups use it.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client && rm -rf /var/lib/apt/lists/*
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" && rm -rf /source \
    && useradd --create-home highground && install -d -o highground /data
USER highground
WORKDIR /data
ENV HIGHGROUND_HOME=/data
CMD ["highground", "serve", "--host", "0.0.0.0", "--workers", "0"]
