from: sensor.yaml
Collider: {shape: {Sphere: {radius: 0.55}}, offset: [0, 0.6, 0]}
Microscene:
  - WaitForTrigger
  - SendEvent: {event: {Deed: Clover}, receivers: Upward}
  - SendEvent: {event: {Remark: Clover}}
  - Disable: leaf
  - SendEvent: {target: sparkle, event: {EmitParticles: {count: 30}}}
  - SendEvent: {target: sparkle, event: {ControlParticles: Stop}}
  - PlaySound: {target: ., sound: ../sounds/clover.wav}
  - Wait: 2
  - Despawn
children:
  leaf: {from: ../models/clover.glb, Twirl: 2, Transform: {translation: [0, 0.6, 0], scale: 1.3}}
  sparkle: {from: sparkle.yaml, Transform: {translation: [0, 0.6, 0]}}
