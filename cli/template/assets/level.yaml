# Edit this while the game runs. Lengths are in metres, Y is up, and the hero starts off facing -Z.
resources:
  Environment:
    sky: {look: {Gradient: {zenith: "#4f8fdc", horizon: "#cfe4f2", ground: "#7fa6c4"}}}
children:
  sun:
    DirectionalLight: {shadow_distance: 40}
    Transform: {rotation: {pitch: -45, yaw: -50}}
  camera:
    Camera:
    FollowCamera: {target: ../hero, distance: 7, pitch: -0.35}

  hero:
    from: hero.yaml
    Transform: {translation: [0, 0, 6]}
    Hero: {camera: ../camera, home: [0, 2, 6]}

  ground:
    from: block.yaml
    Transform: {translation: [0, -0.5, 0], scale: [24, 1, 24]}
    MeshRenderer: {material: {base_color: "#6aa84f"}}
  blocks:
    children:
      low: {from: block.yaml, Transform: {translation: [0, 0.5, -3], scale: [3, 1, 3]}}
      middle: {from: block.yaml, Transform: {translation: [3.5, 1, -5.5], scale: [3, 2, 3]}}
      high: {from: block.yaml, Transform: {translation: [8, 1.5, -7], scale: [3, 3, 3]}}
      ramp: {from: block.yaml, Transform: {translation: [-7, 0.7, -3], rotation: {pitch: 18}, scale: [3, 0.4, 6]}}

  gems:
    children:
      first: {from: gem.yaml, Transform: {translation: [0, 0.8, 2]}}
      low: {from: gem.yaml, Transform: {translation: [0, 1.8, -3]}}
      middle: {from: gem.yaml, Transform: {translation: [3.5, 2.8, -5.5]}}
      high: {from: gem.yaml, Transform: {translation: [8, 3.8, -7]}}
      ramp: {from: gem.yaml, Transform: {translation: [-7, 2.6, -5.5]}}

  hud:
    children:
      count:
        Hud: {anchor: TopLeft, panel: true}
        HudText: {text: {plain: "Gems: {$gems}", with: {gems: {Field: {name: Purse.gems, of: ~/hero}}}}}
      help:
        Hud: {anchor: Bottom, panel: true}
        HudText: {text: "W A S D to walk, Space to jump, drag to look", size: 18}
