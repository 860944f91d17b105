# Top
version: 1  # Beside
emitters:
  # Above
  - &a
    name: "a"
    start: {size: [1, 2], color: '#fff'}
    code: |
      text
  - <<: *a
    empty:
