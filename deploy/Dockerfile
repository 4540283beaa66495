# The full image has the compilers that gensim needs.
FROM python:3.14-bookworm AS build
WORKDIR /source
COPY . .
RUN UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 deploy/install /opt/smartcrowd

FROM python:3.14-slim-bookworm
# A new volume takes its owner and mode from /data.
RUN useradd --uid 10001 --create-home smartcrowd \
    && install --directory --owner smartcrowd --group smartcrowd --mode 700 /data
COPY --from=build /opt/smartcrowd /opt/smartcrowd
ENV PATH=/opt/smartcrowd/bin:$PATH SMARTCROWD_HOME=/data
USER 10001
WORKDIR /home/smartcrowd
ENTRYPOINT ["smartcrowd"]
CMD ["--help"]
