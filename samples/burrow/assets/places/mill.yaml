Works: {power: 0, period: 22}
Microscene:
  - WaitForFlag: HasCrank
  - Enable: ../hud/play/crank
  - WaitForFlag: WheelTurns
  - Disable: ../hud/play/crank
  - Enable: crank
  - SendEvent: {target: wheel, event: PlaySound}
  - Tween: {field: Works.power, to: 1, seconds: 3}
children:
  lamp: {from: ../props/lamp.yaml, Transform: {translation: [0, 2.2, -130]}}
  Teasel:
    from: ../folk/talker.yaml
    Transform: {translation: [4.6, 2.2, -141], rotation: {yaw: 155}}
    Fletcher: {source: ../story/teasel.yarn}
    YarnBow:
    SoundEmitter: {sound: ../sounds/snuffle.wav}
    BehaviourTree:
      branches:
        gesture: {PlayAnimation: {target: figure, motion: ../models/hedgehog.glb#clip/Talk, fade: 0.3}}
        rest: {PlayAnimation: {target: figure, motion: ../models/hedgehog.glb#clip/Idle, fade: 0.3}}
    children:
      figure:
        from: ../models/hedgehog.glb
        Animator: ../models/hedgehog.glb#clip/Idle
        overrides:
          Head: {LookAt: {target: ~/../bramble/eyes, limit: 0.6}}
      camera: {Transform: {translation: [3, 1.5, -3.2], rotation: {yaw: 129, pitch: -19}}}
  crank: {from: ../models/crank.glb, enabled: false, Twirl: 3, Transform: {translation: [5.6, 3.4, -143]}}

  # A motor turns the wheel, and the gondolas swing freely from it.
  wheel:
    from: ../models/wheel.glb
    Transform: {translation: [0, 7.9, -144.1], rotation: {roll: 45}}
    Body: {mass: 3000, solver_iterations: 24, can_sleep: false}
    # It meets nothing, but gives the wheel its inertia.
    Collider: {shape: {Cuboid: {size: [6, 6, 0.2]}}, layer: sensor, mask: {Only: []}}
    Axle: {torque: 30000}
    Joint: {kind: Revolute, to: World, axis: [0, 0, 1]}
    SoundEmitter: {sound: ../sounds/wheel.wav, looping: true, autoplay: false, near: 6, far: 45}
    children:
      first: {from: ../props/gondola.yaml, Transform: {translation: [3.5, 0, 0], rotation: {roll: -45}}}
      second: {from: ../props/gondola.yaml, Transform: {translation: [0, 3.5, 0], rotation: {roll: -45}}}
      third: {from: ../props/gondola.yaml, Transform: {translation: [-3.5, 0, 0], rotation: {roll: -45}}}
      fourth: {from: ../props/gondola.yaml, Transform: {translation: [0, -3.5, 0], rotation: {roll: -45}}}
