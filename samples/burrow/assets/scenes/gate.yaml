# Both plates are down, and the orchard's gate swings open.
Microscene:
  entry: weigh
  steps:
    weigh: {WaitForFlag: Plates = 2, then: unpaused}
    unpaused: {WaitForMode: Playing, then: take over}
    take over:
      nodes:
        - ChangeMode: Cutscene
        - Wait: 0.5
        - Enable: camera
      then: swing
    swing:
      stack: All
      nodes:
        - PlaySound: {target: ../../orchard/west gate, sound: ../sounds/gate.wav, volume: 3}
        - Turn: {target: ../../orchard/west gate, by: {yaw: 100}, seconds: 2.5, easing: InOut}
        - Turn: {target: ../../orchard/east gate, by: {yaw: -100}, seconds: 2.5, easing: InOut}
        - Move: {target: camera, by: [-1, 0.6, -3], seconds: 3.2, easing: InOut}
      then: hand over
    hand over:
      nodes: [Disable: camera, RemoveMode, SetFlag: GateOpen]
children:
  camera:
    from: ../props/camera.yaml
    enabled: false
    Camera: {priority: 2}
    Transform: {translation: [2, 3.8, -78], rotation: {yaw: 9}}
