FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/pusoydos && /opt/pusoydos/bin/pip install --no-cache-dir ".[postgres]"

FROM python:3.11-slim
COPY --from=build /opt/pusoydos /opt/pusoydos
RUN useradd --system --uid 10001 --home-dir /data pusoydos && install -d -o pusoydos /data
USER 10001
VOLUME /data
ENV PATH=/opt/pusoydos/bin:$PATH \
    NUMBA_CACHE_DIR=/data/compiled \
    PUSOYDOS_DATABASE=/data/site.db \
    PUSOYDOS_HOST=0.0.0.0 \
    PUSOYDOS_PORT=8000
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=20s CMD ["python", "-c", \
    "import os, urllib.request as u; u.urlopen(f'http://127.0.0.1:{os.environ[\"PUSOYDOS_PORT\"]}/healthz')"]
ENTRYPOINT ["pusoydos"]
CMD ["serve"]
