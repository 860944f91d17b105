version: 1
duration: 0.2
emission: {bursts: [{count: 2}]}
render: {texture: "builtin:pixel_puff"}
