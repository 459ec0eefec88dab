from: mote.yaml
Mote: {life: 20, velocity: [0, 9, 0]}
