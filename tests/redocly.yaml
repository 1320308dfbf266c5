extends: [recommended-strict]
rules:
  # Redocly would close each part of an allOf by itself. tests/http checks examples against the whole.
  no-invalid-media-type-examples: { severity: error, allowAdditionalProperties: true }
