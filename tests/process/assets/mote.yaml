Mote: {life: 90}
Transform: {}
children:
  tail:
    Mote: {life: 30, velocity: [0, -1, 0]}
    Transform: {scale: 0.5}
