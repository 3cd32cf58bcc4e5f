FROM node:22-bookworm-slim AS node

# The full image has the C++ compiler that KenLM needs.
FROM python:3.11-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/emendo \
    && /opt/emendo/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres,redis,s3]'

FROM python:3.11-slim-bookworm
RUN useradd --create-home emendo && install -d -m 700 -o emendo /data /cache
COPY --from=build /opt/emendo /opt/emendo
ENV PATH=/opt/emendo/bin:$PATH EMENDO_HOME=/data EMENDO_CACHE=/cache HF_HOME=/cache/downloads
USER emendo
VOLUME /data /cache
EXPOSE 8000
ENTRYPOINT ["emendo"]
CMD ["start", "--host", "0.0.0.0"]
