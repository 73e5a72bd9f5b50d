ARG BUILD_IMAGE=docker.io/library/rust:1.95-slim-trixie
ARG RUNTIME_IMAGE=gcr.io/distroless/cc-debian13

FROM ${BUILD_IMAGE} AS build
WORKDIR /build

# Dependencies get a layer of their own, which only a change to these files rebuilds.
COPY Cargo.toml Cargo.lock ./
COPY .cargo .cargo
# Cargo looks for each benchmark's file, although it builds none of them.
COPY benches benches
RUN mkdir src && touch src/lib.rs && echo 'fn main() {}' >src/main.rs && cargo build --release --locked

COPY . .
RUN touch src/lib.rs src/main.rs && cargo build --release --locked && mkdir -p /app/data

FROM ${RUNTIME_IMAGE}
COPY --from=build /build/target/release/cardduel /usr/local/bin/cardduel
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /app /app
USER 65532:65532
WORKDIR /app
# Mount a volume at /app/data. It is not declared here, since Railway refuses a file that does.
ENV HOST=0.0.0.0 IN_CONTAINER=on
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["cardduel", "healthcheck"]
ENTRYPOINT ["cardduel"]
