# Build from the repository's root: docker build -f deploy/Dockerfile .
# It uses nothing that needs BuildKit, so it builds with or without buildx.
ARG GO_IMAGE=golang:1.26
ARG GATE_IMAGE=ghcr.io/minekube/gate:v0.71.1
# Gate is linked against glibc. Its own image has that too, but declares a
# volume, which every container would leave behind.
ARG BASE_IMAGE=gcr.io/distroless/base-debian12:nonroot

FROM ${GATE_IMAGE} AS gate

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /roundhouse .
# A new volume takes its owner from the folder that it is mounted on.
RUN mkdir -p /owned/data /owned/map-cache /owned/spool /owned/secrets/forwarding /owned/secrets/redis /owned/secrets/grafana

FROM ${BASE_IMAGE}
COPY --from=build --chown=65532:65532 /owned/ /
COPY --from=gate /gate /bin/gate
COPY --from=build /roundhouse /bin/roundhouse
USER 65532:65532
WORKDIR /config
ENV PATH=/bin ROUNDHOUSE_HTTP=:8080 ROUNDHOUSE_DATA=/data
# A Gate that cannot run on this base fails the build, and not the proxy.
RUN ["/bin/gate", "--version"]
EXPOSE 25565
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["roundhouse", "health"]
ENTRYPOINT ["roundhouse"]
CMD ["up"]
