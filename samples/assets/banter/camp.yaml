# A hare sees its own flags, then the watch's, then the camp's.
Fletcher: {source: lines.csv, name: lines}
SubtitleBow:
FlagBundle: {Weather: Clear}
Fire: {fuel: 1, lasts: 85}
FlagFeeds: {Fire: Fire.fuel}
resources:
  Goddess: {keep: [After]}          # hares.rs gives it to each answer
  Environment:
    clear_color: &night "#101a30"
    sky_light: [0.05, 0.07, 0.13]
    ground_light: [0.02, 0.02, 0.02]
    fog: {half_distance: 9, start: 7, color: *night}
children:
  clearing: {from: clearing.yaml}
  fox: {from: fox.yaml, enabled: false}

  watch:
    FlagBundle: {Alarm: false, Foxes: 0}
    children:
      Burdock:
        from: hare.yaml
        Transform: {translation: [-1.5, 0, -0.4], rotation: {yaw: -125}, scale: 1.15}
        FlagBundle: {Who: Burdock}
        overrides: {scarf: {MeshRenderer: {material: {base_color: "#b02c28"}}}}
      Sorrel:
        from: hare.yaml
        Transform: {translation: [1.5, 0, -0.4], rotation: {yaw: 125}}
        FlagBundle: {Who: Sorrel}
        overrides: {scarf: {MeshRenderer: {material: {base_color: "#2c78b0"}}}}
      Pip:
        from: hare.yaml
        Transform: {translation: [0.45, 0, -1.4], rotation: {yaw: 172}, scale: 0.78}
        FlagBundle: {Who: Pip}
        Hare: {patience: 3.7}
        Belly: {hunger: 0.3, appetite: 0.01}
        overrides: {scarf: {MeshRenderer: {material: {base_color: "#e0b020"}}}}

  night:
    Microscene:
      entry: muster
      steps:
        muster:
          AttemptDelivery: {target: ../watch/Burdock, flags: {Concept: Muster}, wait: true}
          then: [rounds, stoking]
        rounds:
          stack: Repeat
          nodes:
            - Wait: 14
            - Move: {target: ../fox, to: [9, 0, -3.4]}
            - Turn: {target: ../fox, to: {yaw: 90}}
            - Enable: ../fox
            - Move: {target: ../fox, to: [-0.7, 0, -3.4], seconds: 3, easing: Out}
            - SetFlag: {target: ../watch, name: Alarm, value: true}
            - AttemptDelivery: {target: ../watch/Pip, flags: {Concept: Prowler}}
            - WaitForDelivery:
            - Move: {target: ../fox, to: [-9, 0, -3.4], seconds: 5, easing: In}
            - Disable: ../fox
            - SetFlag: {target: ../watch, name: Alarm, value: false}
            - SetFlag: {target: ../watch, name: Foxes, value: 1}
            - AttemptDelivery: {target: ../watch/Burdock, flags: {Concept: Relief}}
            - Wait: 30
            - WaitForDelivery:
            - SetFlag: {name: Weather, value: Rain}
            - Wait: 20
            - SetFlag: {name: Weather, value: Clear}
            - Wait: 15
        stoking:
          stack: Repeat
          nodes:
            - WaitForFlag: {target: ../watch, rule: "Fire < 0.35, !Alarm"}
            - WaitForDelivery:
            - AttemptDelivery: {target: ../watch/Sorrel, flags: {Concept: Stoke}}
            - WaitForDelivery:
            - Tween: {target: .., field: Fire.fuel, to: 1, seconds: 1}
            - AttemptDelivery: {target: ../watch/Pip, flags: {Concept: Blaze}, wait: true}
