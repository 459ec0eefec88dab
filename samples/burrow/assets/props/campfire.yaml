from: ../models/campfire.glb
Collider: {shape: {Cylinder: {radius: 0.7, height: 1}}, offset: [0, 0.1, 0], layer: slim}
SoundEmitter: {sound: ../sounds/fire.wav, looping: true, near: 3, far: 22}
children:
  flames:
    Transform: {translation: [0, 0.25, 0]}
    ParticleEmitter:
      rate: 40
      shape: {Cone: {angle: 0, radius: 0.28}}
      lifetime: [0.4, 0.8]
      speed: [0.5, 1.1]
      gravity: -2
      size: [0.45, 0.7]
      size_over_life: [0.7, 1, 0.2]
      color_over_life: {0: "#ffd08000", 0.15: "#ffb040f0", 0.6: "#f05010b0", 1: "#80100000"}
      brightness: 2
      softness: 0
  light: {Transform: {translation: [0, 0.9, 0]}, PointLight: {color: "#ff9840", intensity: 4, range: 6}}
  smoke: {from: smoke.yaml, Transform: {translation: [0, 1.2, 0]}}
