version: 1
emitters:
  - name: smoke
    emission: {rate: 10}
    render: {half_resolution: true}
