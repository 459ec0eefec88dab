from: ../models/appletree.glb
Collider: {shape: {Cylinder: {radius: 0.32, height: 3}}, offset: [0, 1.5, 0], layer: slim}
children:
  leaves:
    Transform: {translation: [0, 3, 0]}
    ParticleEmitter:
      rate: 0.7
      shape: {Circle: {radius: 1.6}}
      lifetime: [3.5, 4.5]
      speed: [0.1, 0.3]
      acceleration: [0.3, -0.9, 0]
      drag: 1.1
      size: [0.14, 0.22]
      spin: [-3, 3]
      texture: ../textures/leaf.png
      color: "#a8c040"
      other_color: "#f0a030"
      softness: 0
