FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/rollcamera \
    && /opt/rollcamera/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim-trixie
COPY --from=build /opt/rollcamera /opt/rollcamera
RUN useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin rollcamera \
    && install -d -o rollcamera -g rollcamera -m 700 /data
ENV PATH="/opt/rollcamera/bin:$PATH" \
    ROLLCAMERA_DATABASE=/data/rollcamera.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=10s --start-period=30s CMD ["rollcamera", "health"]
ENTRYPOINT ["rollcamera"]
CMD ["run"]
