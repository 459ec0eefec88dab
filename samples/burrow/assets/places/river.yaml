Works: {power: 0, period: 11}
Microscene:
  - WaitForFlag: Ferrying
  - Tween: {field: Works.power, to: 1, seconds: 2}
children:
  first raft:
    from: ../props/raft.yaml
    Transform: {translation: [0, -0.25, -36.4]}
    Raft: {from: [0, -0.25, -36.4], to: [0, -0.25, -31.6]}
  second raft:
    from: ../props/raft.yaml
    Transform: {translation: [0, -0.25, -43.7]}
    Raft: {from: [0, -0.25, -43.7], to: [9, -0.25, -42.5]}
  third raft:
    from: ../props/raft.yaml
    Transform: {translation: [-9, -0.25, -48.3]}
    Raft: {from: [-9, -0.25, -48.3], to: [9, -0.25, -46.6]}
  water:
    Water:
    Body: Static
    Transform: {translation: [0, -1.9, -40]}
    Collider: {shape: {Cuboid: {size: [28, 2, 20]}}, trigger: true, layer: sensor, mask: {Only: [hero, loose]}}
    BehaviourTree:
      root:
        - WaitForTrigger: {by: ~/../bramble}
        - SendEvent: {target: ~/../bramble/splash, event: {EmitParticles: {count: 60}}}
        - PlaySound: {target: ~/../bramble, sound: ../sounds/splash.wav}
        - SendEvent: {event: {Deed: Dunked}, receivers: Upward}
        - StartGraph: {target: ~/../scenes/mishap, wait: true}
        - SendEvent: {event: {Remark: Dunked}}
  clover on the islet: {from: ../props/clover.yaml, Transform: {translation: [1.2, 0, -40]}}
