version: 1
parameters: {a: {default: 1, min: 0, max: 2}}
emitters:
  - &a {emission: {rate: $a}, render: {material: {fragment: a.glsl}}}
  - {<<: *a, name: b}
  - {file: b.yaml, parameters: {wind: [1, 0, 0]}}
