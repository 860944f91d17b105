version: 1
seed: 3
parameters: {size: 0.5, push: [0, 0, 0]}
name: dot
emission: {rate: 10}
start: {lifetime: 2, size: $size, velocity: $push}
