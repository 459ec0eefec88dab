children:
  lamp: {from: ../props/lamp.yaml, Transform: {translation: [0, 0, -53]}}
  clover on the haystack: {from: ../props/clover.yaml, Transform: {translation: [11.5, 2.2, -62.5]}}
  clover under the tree: {from: ../props/clover.yaml, Transform: {translation: [-12.6, 2.2, -78]}}
  far bank: {from: ../props/threshold.yaml, Transform: {translation: [0, 0, -51.5]}}
  step: {from: ../props/crate.yaml, Transform: {translation: [-3, 0.6, -59]}}
  top of the bank:
    from: ../props/threshold.yaml
    Transform: {translation: [0, 2.2, -67.5]}
    Microscene: {steps: {note: {SetFlag: Climbed}}}

  weights:
    children:
      crate: {from: ../props/crate.yaml, Transform: {translation: [-2, 2.8, -74]}}
      pumpkin: {from: ../props/pumpkin.yaml, Transform: {translation: [6, 2.75, -73]}}
  west plate: {from: ../props/plate.yaml, Transform: {translation: [-6, 2.2, -81]}}
  east plate: {from: ../props/plate.yaml, Transform: {translation: [6, 2.2, -81]}}
  signpost:
    from: [../models/signpost.glb, ../props/usable.yaml]
    Transform: {translation: [-8, 2.2, -70], rotation: {yaw: 200}}
    overrides:
      prompt: {WorldLabel: {text: {message: prompt-tidy}, offset: [0, 1.9, 0]}}
    BehaviourTree:
      root:
        - WaitForEvent: Used
        - SendEvent: {target: ../weights, receivers: Downward, event: GoHome}
        - SendEvent: {event: {Remark: Tidy}}

  west gate: &leaf
    from: ../models/gate.glb
    Transform: {translation: [-2, 2.2, -88]}
    Body: {kind: Kinematic, interpolated: false}
    Collider: {shape: {Cuboid: {size: [2, 3.3, 0.15]}}, offset: [1, 1.65, 0]}
  east gate: {<<: *leaf, Transform: {translation: [2, 2.2, -88], rotation: {yaw: 180}}}
