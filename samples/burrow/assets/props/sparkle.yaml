# A few stars that draw the eye, and a shower of them on `EmitParticles`.
Transform:
ParticleEmitter:
  rate: 5
  shape: {Sphere: {radius: 0.4}}
  lifetime: [0.6, 1.1]
  speed: [0.3, 1.4]
  drag: 1.5
  size: [0.12, 0.24]
  spin: [-2, 2]
  texture: ../textures/star.png
  color: "#ffe890"
  brightness: 3
  blend: Additive
  softness: 0
