# One image for both programs. From the root of the checkout:
#   docker build -f deploy/Dockerfile -t millrace .
FROM node:24-slim AS build
WORKDIR /src
COPY . .
RUN scripts/setup
RUN rm -rf node_modules && .toolchain/bin/pnpm install --prod --frozen-lockfile --filter millrace

FROM node:24-slim
WORKDIR /opt/millrace
COPY --from=build /src/node_modules node_modules
COPY --from=build /src/apps/cli/dist apps/cli/dist
COPY package.json LICENSE ./
COPY docs docs
RUN ln -s /opt/millrace/apps/cli/dist/main.js /usr/local/bin/millrace && install -d -o node -g node -m 700 /data
USER node
ENV HOST=0.0.0.0 MILLRACE_DATA_DIR=/data
VOLUME /data
EXPOSE 8787 8788
ENTRYPOINT ["millrace"]
CMD ["api"]
