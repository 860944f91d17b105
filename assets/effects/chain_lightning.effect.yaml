# Lightning that leaps from `from` to three victims in turn. All four are measured from the node, and may move.
version: 1
name: Chain lightning
parameters:
  from: [-3, 1.3, 1]
  first: [-0.8, 1, -1]
  second: [1.2, 1, 1]
  third: [3, 1, -0.6]
emitters:
  - {name: first, file: lightning.effect.yaml, parameters: {from: $from, to: $first}}
  - {name: second, file: lightning.effect.yaml, delay: 0.11, parameters: {from: $first, to: $second}}
  - {name: third, file: lightning.effect.yaml, delay: 0.22, parameters: {from: $second, to: $third}}
