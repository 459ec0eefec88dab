# Lit as the hero passes, anywhere across the valley. It saves the game, and she comes back here from a mishap.
from: threshold.yaml
remove: Microscene
Microscene:
  - WaitForTrigger
  - SendEvent: {target: ~/../../bramble, event: MoveHome}
  - Enable: post/glass
  - SendEvent: {target: post/glow, event: {EmitParticles: {count: 25}}}
  - PlaySound: {target: post, sound: ../sounds/checkpoint.wav}
  - SendEvent: {event: {Remark: Lamp}}
  - SendEvent: {event: SaveGame}
children:
  post:
    from: ../models/lamp.glb
    Transform: {translation: [3.2, 0, 0]}
    Collider: {shape: {Cylinder: {radius: 0.12, height: 2.2}}, offset: [0, 1.1, 0], layer: slim}
    overrides:
      glass: {enabled: false, NoShadow: }
    children:
      glow: {from: sparkle.yaml, Transform: {translation: [0, 1.9, 0]}, ParticleEmitter: {rate: 0}}
