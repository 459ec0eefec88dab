# Bramble comes to her own door.
from: ../props/threshold.yaml
remove: Microscene
Transform: {translation: [0, 9.2, -161]}
Microscene:
  - WaitForTrigger
  - WaitForMode: Playing
  - ChangeMode: Cutscene
  - PlayMusic: {sound: ../sounds/home.ogg, volume: 0.6, fade: 2}
  - FadeScreen: {to: 1, seconds: 0.7}
  - SendEvent: {target: ../../bramble, event: {Teleport: {position: [0.8, 9.2, -164.9], rotation: {yaw: 105}}}}
  - SendEvent: {target: ../../Wick, event: EndArrow}
  - Enable: camera
  - Enable: fireflies
  - StartGraph: reunion
  - FadeScreen: {to: 0, seconds: 1}
children:
  camera:
    from: ../props/camera.yaml
    enabled: false
    Camera: {priority: 2}
    Transform: {translation: [0, 1.3, 0.6], rotation: {pitch: -3}}
    children:
      hint: {from: ../menus/skip.yaml}
  fireflies:
    enabled: false
    Transform: {translation: [0, 1.5, -4]}
    ParticleEmitter:
      rate: 14
      shape: {Cuboid: {size: [12, 3, 5]}}
      scatter: 3
      lifetime: [3, 5]
      speed: [0.1, 0.4]
      size: [0.06, 0.12]
      color: "#e8ff80"
      brightness: 6
      blend: Additive
      softness: 0
      prewarm: 3
  reunion:
    Skippable:
    Microscene:
      enabled: false
      entry: talk
      exit: score
      steps:
        talk:
          nodes:
            - Wait: 1
            - AttemptDelivery: {arrow: Welcome, wait: true}
            - AttemptDelivery: {flags: {Topic: Gift}, wait: true}
            - AttemptDelivery: {arrow: Stay, wait: true}
            - AttemptDelivery: {arrow: Lamp, wait: true}
        score:
          nodes:
            - SetAnimation: {target: ~/../../bramble/figure, parameter: glad}
            - PlayAnimation: {target: ~/../../hilltop/mother, motion: ../models/mother.glb#clip/Cheer, fade: 0.3}
            - Move: {target: ../camera, by: [-2, 0.9, 3], seconds: 5, easing: InOut, wait: false}
            - Wait: 2.5
            - Print: Bramble is home.
            - ChangeMode: Ending
