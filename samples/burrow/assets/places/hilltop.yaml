children:
  lamp: {from: ../props/lamp.yaml, Transform: {translation: [0, 9.2, -150]}}
  clover with a view: {from: ../props/clover.yaml, Transform: {translation: [-10, 9.2, -148]}}
  brow:
    from: ../props/threshold.yaml
    Transform: {translation: [0, 9.2, -147.5]}
    Microscene: {steps: {note: {SetFlag: Risen}}}
  mother:
    from: ../models/mother.glb
    Transform: {translation: [-0.9, 9.2, -165.6], rotation: {yaw: -160}}
    Animator: ../models/mother.glb#clip/Idle
