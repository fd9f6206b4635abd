# From the root of the checkout: docker build -f docker/Dockerfile -t footfall .
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /src
COPY tools/setup.sh tools/
RUN bash -c 'source tools/setup.sh && install_packages "${build_packages[@]}" dpkg-dev nodejs npm'
COPY . .
RUN cmake --preset release -DFOOTFALL_TESTS=OFF -DFOOTFALL_VIEWER=ON \
 && cmake --build --preset release --parallel "$(nproc)" --target footfall \
 && cmake --install build --component program --prefix /stage --strip
# The libraries to install come from what the program links, so the list cannot go stale.
RUN mkdir debian && touch debian/control \
 && dpkg-shlibdeps -O /stage/bin/footfall | sed 's/^shlibs:Depends=//' >/depends

FROM ${BASE}
COPY --from=build /depends /usr/local/share/footfall/depends
RUN apt-get update \
 && apt-get satisfy --yes --no-install-recommends "$(cat /usr/local/share/footfall/depends)" \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home --home-dir /recordings --shell /usr/sbin/nologin footfall \
 && install -d -o footfall -g footfall /recordings /run/secrets
COPY --from=build /stage /usr/local

# A number, so that Kubernetes can check runAsNonRoot.
USER 10001:10001
ENV FOOTFALL_LISTEN=0.0.0.0:27500 \
    FOOTFALL_ADMIN=0.0.0.0:27501 \
    FOOTFALL_KEY_FILE=/run/secrets/footfall_key
VOLUME /recordings
WORKDIR /recordings
EXPOSE 27500/udp 27501/tcp
HEALTHCHECK --interval=5s --timeout=4s --start-period=30s CMD ["footfall", "health"]
ENTRYPOINT ["footfall"]
CMD ["serve", "--record", "/recordings", "--resume"]
