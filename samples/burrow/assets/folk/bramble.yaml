Hero: {run: 4.5, sneak: 1.8, push: 2.2, jump: 1.35}
Character: {radius: 0.32, height: 1.15, gravity_scale: 2, air_acceleration: 22, layer: hero, coyote_time: 0.14}
Home:
Team: hares
Noticeable:
Hider: {hidden: 0.12}
Feet: {jump: ../sounds/jump.wav, land: ../sounds/land.wav, dust: dust, noise: 5}
SoundEmitter:
  sound: ../sounds/step1.wav
  variants: [../sounds/step2.wav, ../sounds/step3.wav]
  autoplay: false
  pitch_variation: 0.1
  near: 7
children:
  figure: {from: ../models/hare.glb, Figure: , Animator: {graph: hare.animation.yaml}}
  eyes: {Transform: {translation: [0, 0.95, 0]}}
  shoulder: {Transform: {translation: [0.9, 1.5, -0.2]}}
  dust:
    Transform: {translation: [0, 0.08, 0]}
    ParticleEmitter:
      rate: 0
      shape: {Circle: {radius: 0.2}}
      lifetime: [0.35, 0.6]
      speed: [0.5, 1.4]
      gravity: -1
      drag: 3
      size: [0.2, 0.35]
      size_over_life: [0.6, 1.6]
      color: "#e8d8a880"
      softness: 0
  splash:
    Transform: {translation: [0, 0.4, 0]}
    ParticleEmitter:
      rate: 0
      shape: {Cone: {angle: 0.6, radius: 0.4}}
      lifetime: [0.6, 1]
      speed: [3, 6]
      gravity: 12
      size: [0.1, 0.3]
      color: "#e0f4ff"
      softness: 0
