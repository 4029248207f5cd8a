# Build from the repository's root: docker build -f deploy/Dockerfile .
ARG GO_IMAGE=golang:1.26
ARG GATE_IMAGE=ghcr.io/minekube/gate:v0.71.1

FROM ${GATE_IMAGE} AS gate

FROM --platform=$BUILDPLATFORM ${GO_IMAGE} AS build
ARG TARGETARCH
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /roundhouse .
# A new volume takes its owner from the folder that it is mounted on.
RUN mkdir -p /owned/data /owned/tmp /owned/secrets/forwarding /owned/secrets/redis /owned/secrets/grafana

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /owned/ /
COPY --from=gate /gate /bin/gate
COPY --from=build /roundhouse /bin/roundhouse
USER 65532:65532
WORKDIR /config
ENV PATH=/bin ROUNDHOUSE_HTTP=:8080 ROUNDHOUSE_DATA=/data
EXPOSE 25565
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["roundhouse", "health"]
ENTRYPOINT ["roundhouse"]
CMD ["up"]
