Companion: {patience: 22}
# She is small enough to get through anything.
Steering: {flies: true, max_speed: 9, acceleration: 12, foresight: 0, radius: 0.1, gives_way: false}
Fletcher: {source: ../story/wick.csv}
SubtitleBow:
Archer: {discard: false, partitions: [Topic]}
Voice:
SoundBus: voices
SoundEmitter: {sound: ../sounds/chirp.wav, autoplay: false, pitch_variation: 0.15, near: 6, volume: 0.35}
NoShadow:
children:
  figure: {from: ../models/firefly.glb, Animator: ../models/firefly.glb#clip/Fly}
  glow:
    Transform: {translation: [0, -0.05, 0.12]}
    PointLight: {color: "#e8ff80", intensity: 0.5, range: 3}
    ParticleEmitter:
      rate: 6
      rate_over_distance: 4
      shape: Point
      lifetime: [0.5, 0.9]
      speed: [0.05, 0.2]
      size: [0.04, 0.09]
      color: "#e8ff80"
      brightness: 4
      blend: Additive
      softness: 0
