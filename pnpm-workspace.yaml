packages:
  - apps/*
  - packages/*
  - test
allowBuilds:
  better-sqlite3: false
  msw: false
