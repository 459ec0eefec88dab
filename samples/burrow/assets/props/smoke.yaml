ParticleEmitter:
  rate: 4
  lifetime: [3, 4.5]
  speed: [0.6, 0.9]
  acceleration: [0.25, 0.1, 0]
  drag: 0.4
  size: [0.4, 0.6]
  size_over_life: [0.6, 3]
  color: "#e8dccc70"
  softness: 0
  prewarm: 4
