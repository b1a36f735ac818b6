# Build it in the project's folder: docker build --file deploy/Dockerfile --tag scorekeeper .
FROM python:3.11-slim

ENV SCOREKEEPER_CACHE=/opt/runtime
ENV SCOREKEEPER_DATABASE=sqlite:////data/scorekeeper.db
ENV SCOREKEEPER_BACKUPS=/data/backups

COPY . /opt/source
RUN pip install --no-cache-dir --constraint /opt/source/scripts/requirements.lock /opt/source
# Writing a site builds the phones' runtime, so the container needs no network to start.
RUN scorekeeper site /opt/site && rm -r /opt/site && chmod -R a+rX /opt/runtime
RUN useradd --uid 1000 scorekeeper && install -d -m 700 -o scorekeeper /data

USER scorekeeper
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["scorekeeper"]
CMD ["serve"]
