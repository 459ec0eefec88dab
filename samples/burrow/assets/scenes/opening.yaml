# Bramble wakes on the bank, and Wick shows her the way.
Skippable:
Microscene:
  entry: prepare
  exit: hand over
  steps:
    prepare:
      stack: All
      nodes:
        - ChangeMode: Cutscene
        - SetAnimation: {target: ../../bramble/figure, parameter: asleep}
        - PlayMusic: {sound: ../sounds/meadow.ogg, volume: 0.5, fade: 3}
        - FadeScreen: {to: 0, seconds: 2, covers_all: false, wait: false}
      then: [approach, talk]
    approach: {Move: {target: camera, to: [1.7, 1.1, -3], seconds: 8, easing: Out}, then: look ahead}
    talk:
      nodes:
        - Wait: 2
        - AttemptDelivery: {arrow: Wake, wait: true}
        - SetAnimation: {target: ../../bramble/figure, parameter: asleep, to: 0}
        - Wait: 1
        - AttemptDelivery: {arrow: Where, wait: true}
      then: look ahead
    look ahead:
      stack: All
      nodes:
        - AttemptDelivery: {arrow: Lead, wait: true}
        - Move: {target: camera, to: [0, 6, 4], seconds: 4, easing: InOut}
        - Turn: {target: camera, to: {pitch: -6}, seconds: 4, easing: InOut}
    hand over:
      nodes:
        - SetAnimation: {target: ../../bramble/figure, parameter: asleep, to: 0}
        - Disable: camera
        - RemoveMode
        - Enable: ../../hud/play/help
        - Wait: 12
        - Disable: ../../hud/play/help
children:
  camera:
    from: ../props/camera.yaml
    Camera: {priority: 2}
    Transform: {translation: [4, 2, -7], rotation: {yaw: 150, pitch: -8}}
    children:
      hint: {from: ../menus/skip.yaml}
