# A road that leads down -Z to a gate.
resources:
  Environment:
    sky: {look: Daylight, intensity: 0.9}
    fog: {half_distance: 90, start: 20}
children:
  # Runs the level, over and over.
  story:
    Microscene:
      entry: round
      steps:
        round:
          stack: Repeat
          nodes:
            - WaitForTrigger: {target: ../threshold, by: ../traveller}
            - ChangeState: {target: ../guard, state: Challenge}
            - SendEvent: {target: ../arrival, event: {ControlGraph: {StartWith: {Arrival: {name: Bramble}}}}}
            - WaitForGraph: ../arrival
            - WaitForState: {target: ../guard, state: Challenge}
            - RemoveState: ../guard
            - WaitForAction: again
            - SendEvent: {target: ../traveller, event: {Teleport: {position: [0, 0, 9]}}}
            - Move: {target: ../gate/bars, to: [0, 0, 0], seconds: 0.8, easing: Bounce}
  skipper:
    Microscene:
      entry: round
      steps:
        round: {stack: Repeat, nodes: [WaitForAction: skip, SkipGraph: ../arrival]}
  arrival: {from: arrival.yaml}

  traveller:
    from: hare.yaml
    Character:
    Pace: 2
    Transform: {translation: [0, 0, 9]}
  guard:
    from: hare.yaml
    Transform: {translation: [-3, 0, 0], scale: 1.15}
    StateMachine:
      mode: Stack
      states: [Patrol: {between: [-1.4, -4.5]}, Challenge, Hop]
      start: Patrol
    Variables: {stranger: {Entity: ../traveller}}
    children:
      coat: {MeshRenderer: {material: {base_color: "#a83a30"}}}
      spear:
        Transform: {translation: [0.42, 1, -0.1]}
        MeshRenderer: {mesh: {Cylinder: {radius: 0.025, height: 2}}, material: &wood {base_color: "#6b4a2e", roughness: 0.9}}
  threshold:
    Transform: {translation: [0, 1, 2.2]}
    Body: {kind: Static}
    Collider: {shape: {Cuboid: {size: [6, 2, 1]}}, trigger: true}

  road view:
    Camera: {vertical_fov: 0.75, priority: 1}
    Transform: {translation: [-3.5, 3.6, 15], rotation: {pitch: -8, yaw: -10}}
  close up:
    Camera: {vertical_fov: 0.75}
    Transform: {rotation: {pitch: -3, yaw: 54}}
  sun:
    DirectionalLight: {color: "#ffb070", intensity: 1.8, shadow_distance: 40}
    Transform: {rotation: {pitch: -9, yaw: -62}}

  meadow:
    Body: {kind: Static}
    Collider: {shape: Plane}
    MeshRenderer: {mesh: {Plane: {size: 600}}, material: {base_color: "#5c7f42", roughness: 1}}
  road:
    MeshRenderer: {mesh: {Cuboid: {size: [2.6, 0.02, 60]}}, material: {base_color: "#b09870", roughness: 1}}
  hall:
    Transform: {translation: [0, 0, -22], scale: [22, 15, 16]}
    MeshRenderer: {mesh: Sphere, material: {base_color: "#4c7040", roughness: 1}}
  hall door:
    Transform: {translation: [0, 0.6, -14.6], rotation: {pitch: 90}}
    Body: {kind: Static}
    Collider: {shape: {Cuboid: {size: [3, 1.4, 3]}}}
    MeshRenderer: {mesh: {Cylinder: {radius: 1.5, height: 1.4}}, material: {base_color: "#402810", emissive: "#e08830"}}
  west lamp: &lamp
    Transform: {translation: [-2.3, 2.4, -0.3]}
    children:
      flame:
        NoShadow:
        PointLight: {color: "#ffa040", intensity: 0.1, range: 12}
        MeshRenderer: {mesh: {Sphere: {radius: 0.16}}, material: {base_color: "#ffd890", emissive: "#ffb050"}}
  east lamp: {<<: *lamp, Transform: {translation: [2.3, 2.4, -0.3]}}
  gate:
    Transform: {translation: [0, 0, -2]}
    children:
      west tower:
        Transform: {translation: [-2.5, 2.9, 0]}
        MeshRenderer: &tower
          mesh: {Cuboid: {size: [2, 5.8, 2]}}
          material: &stone {base_color: "#8a9098", roughness: 1}
      east tower: {Transform: {translation: [2.5, 2.9, 0]}, MeshRenderer: *tower}
      lintel: {Transform: {translation: [0, 4.4, 0]}, MeshRenderer: {mesh: {Cuboid: {size: [3, 2.8, 1.4]}}, material: *stone}}
      west wall:
        Transform: {translation: [-23, 1.6, 0]}
        MeshRenderer: &wall {mesh: {Cuboid: {size: [40, 3.2, 0.8]}}, material: *stone}
      east wall: {Transform: {translation: [23, 1.6, 0]}, MeshRenderer: *wall}
      bars:
        Transform:
        children:
          a:
            Transform: {translation: [-1, 1.5, 0]}
            MeshRenderer: &upright {mesh: {Cuboid: {size: [0.12, 3, 0.12]}}, material: *wood}
          b: {Transform: {translation: [-0.5, 1.5, 0]}, MeshRenderer: *upright}
          c: {Transform: {translation: [0, 1.5, 0]}, MeshRenderer: *upright}
          d: {Transform: {translation: [0.5, 1.5, 0]}, MeshRenderer: *upright}
          e: {Transform: {translation: [1, 1.5, 0]}, MeshRenderer: *upright}
          low: {Transform: {translation: [0, 0.7, 0]}, MeshRenderer: &rail {mesh: {Cuboid: {size: [3, 0.14, 0.16]}}, material: *wood}}
          high: {Transform: {translation: [0, 2, 0]}, MeshRenderer: *rail}
