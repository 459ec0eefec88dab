children:
  clover in the grass: {from: ../props/clover.yaml, Transform: {translation: [4, 0, -9]}}
  clover on the east knoll: {from: ../props/clover.yaml, Transform: {translation: [11, 0.9, -9.5]}}
  clover on the high knoll: {from: ../props/clover.yaml, Transform: {translation: [-11, 1.8, -17]}}
  clover by the fence: {from: ../props/clover.yaml, Transform: {translation: [-11.5, 0, -27]}}
  lamp: {from: ../props/lamp.yaml, Transform: {translation: [0, 0, -23]}}
  Old Moss:
    from: ../folk/talker.yaml
    Transform: {translation: [-3, 0, -28.3], rotation: {yaw: -155}}
    Fletcher: {source: ../story/moss.ink}
    InkBow:
    SoundEmitter: {sound: ../sounds/croak.wav}
    BehaviourTree:
      branches:
        gesture: {PlayAnimation: {target: figure, motion: ../models/toad.glb#clip/Talk, fade: 0.3}}
        rest: {PlayAnimation: {target: figure, motion: ../models/toad.glb#clip/Idle, fade: 0.3}}
    children:
      figure:
        from: ../models/toad.glb
        Animator: ../models/toad.glb#clip/Idle
        overrides:
          Head: {LookAt: {target: ~/../bramble/eyes, limit: 0.6}}
