Team: stoats
BehaviourTree:
  root:
    - WaitForEvent: Caught
    - PlaySound: {target: ~/../bramble, sound: ../sounds/caught.wav}
    - SendEvent: {event: {Deed: Arrested}, receivers: Upward}
    - StartGraph: {target: ~/../scenes/mishap, wait: true}
    - SendEvent: {event: {Remark: Arrested}}
children:
  # Or a stoat would stand in the gateway for ever, watching her by the lamp.
  outside:
    from: ../props/sensor.yaml
    Cover:
    Transform: {translation: [0, 4, -84]}
    Collider: {shape: {Cuboid: {size: [28, 6, 6]}}}
  lamp: {from: ../props/lamp.yaml, Transform: {translation: [0, 2.2, -85.5]}}
  clover behind the hedge: {from: ../props/clover.yaml, Transform: {translation: [-16.5, 2.2, -116]}}
  clover by the fire: {from: ../props/clover.yaml, Transform: {translation: [2, 2.2, -105]}}
  crank:
    from: ../props/sensor.yaml
    Transform: {translation: [10.5, 3.3, -120]}
    Collider: {shape: {Sphere: {radius: 1}}}
    Microscene:
      - WaitForTrigger
      - SetFlag: HasCrank
      - PlaySound: {target: ~/../bramble, sound: ../sounds/crank.wav}
      - Despawn
    children:
      model: {from: ../models/crank.glb, Twirl: 1.5, Transform: {scale: 1.3}}
      sparkle: {from: ../props/sparkle.yaml}
  inside:
    from: ../props/sensor.yaml
    Transform: {translation: [0, 4, -107]}
    Collider: {shape: {Cuboid: {size: [36, 8, 37]}}}
    BehaviourTree:
      root:
        - WaitForTrigger
        - PlayMusic: {sound: ../sounds/sneak.ogg, volume: 0.5, fade: 1.5}
        - WaitForLeaving
        - PlayMusic: {sound: ../sounds/meadow.ogg, volume: 0.5, fade: 3}

  cook:
    from: ../folk/stoat.yaml
    Transform: {translation: [-6, 2.2, -101]}
    Variables: {beat: {Entity: ../beats/fire}}
  lookout:
    from: ../folk/stoat.yaml
    Transform: {translation: [13, 2.2, -99]}
    Variables: {beat: {Entity: ../beats/lane}}
  sergeant:
    from: ../folk/stoat.yaml
    Transform: {translation: [-11, 2.2, -122]}
    Variables: {beat: {Entity: ../beats/gate}}
  beats:
    Transform: {translation: [0, 2.2, 0]}
    children:
      fire:
        children:
          a: {Transform: {translation: [-6, 0, -100]}}
          b: {Transform: {translation: [6, 0, -100]}}
          c: {Transform: {translation: [6, 0, -110]}}
          d: {Transform: {translation: [-6, 0, -110]}}
      lane:
        children:
          a: {Transform: {translation: [12.8, 0, -99]}}
          b: {Transform: {translation: [12.8, 0, -116]}}
      gate:
        children:
          a: {Transform: {translation: [-12, 0, -122]}}
          b: {Transform: {translation: [6.5, 0, -122]}}
