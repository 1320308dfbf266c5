openapi: 3.1.0
info:
  title: lightsout
  version: 1.0.0
paths: {}
