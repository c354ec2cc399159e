# The bundle is plain JavaScript, so one build serves every architecture.
FROM --platform=$BUILDPLATFORM node:24.24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build

FROM node:24.24-slim
ENV NODE_ENV=production
# kafkajs copies each write ten times. In V8's larger default young space the copies pile up, and force full collections.
ENV NODE_OPTIONS=--max-semi-space-size=8
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/dist dist
USER 1000
# The argument names the service: operator, coordinator, organizer, team, recorder, publisher or guests.
ENTRYPOINT ["node", "/app/dist/service.js"]
