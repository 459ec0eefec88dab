# The common room, open towards the camera. Most of it is unit cubes, sized by their scale.
children:
  lamp: {Transform: {translation: [0.6, 3.3, 1.4]}, PointLight: {color: "#ffc890", intensity: 7, range: 12, casts_shadows: true}}
  moon: {DirectionalLight: {color: "#7890d0", intensity: 0.16, shadow_distance: 0}, Transform: {rotation: {pitch: -35, yaw: 20}}}
  floor:
    children:
      board 1:
        Transform: {translation: [0, -0.05, -2.65], scale: [11.2, 0.1, 0.68]}
        MeshRenderer: &dark {mesh: Cuboid, material: {base_color: "#6a452a", roughness: 0.75}}
      board 2:
        Transform: {translation: [0, -0.05, -1.95], scale: [11.2, 0.1, 0.68]}
        MeshRenderer: &pale {mesh: Cuboid, material: {base_color: "#7a5232", roughness: 0.75}}
      board 3: {Transform: {translation: [0, -0.05, -1.25], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *dark}
      board 4: {Transform: {translation: [0, -0.05, -0.55], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *pale}
      board 5: {Transform: {translation: [0, -0.05, 0.15], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *dark}
      board 6: {Transform: {translation: [0, -0.05, 0.85], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *pale}
      board 7: {Transform: {translation: [0, -0.05, 1.55], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *dark}
      board 8: {Transform: {translation: [0, -0.05, 2.25], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *pale}
      board 9: {Transform: {translation: [0, -0.05, 2.95], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *dark}
      board 10: {Transform: {translation: [0, -0.05, 3.65], scale: [11.2, 0.1, 0.68]}, MeshRenderer: *pale}
      hem:
        Transform: {translation: [-0.3, 0.005, 0.5], scale: [3.9, 0.01, 2.3]}
        MeshRenderer: &hem {mesh: Cuboid, material: {base_color: "#5a1c1a", roughness: 1}}
      rug:
        Transform: {translation: [-0.3, 0.01, 0.5], scale: [3.7, 0.01, 2.1]}
        MeshRenderer: &rug {mesh: Cuboid, material: {base_color: "#86302a", roughness: 1}}
  walls:
    children:
      back:
        Transform: {translation: [0, 2.5, -3.1], scale: [11.2, 5, 0.2]}
        MeshRenderer: &plaster {mesh: Cuboid, material: {base_color: "#d6c2a0", roughness: 1}}
      left: {Transform: {translation: [-5.6, 2.5, 0.5], scale: [0.2, 5, 7.4]}, MeshRenderer: *plaster}
      right: {Transform: {translation: [5.6, 2.5, 0.5], scale: [0.2, 5, 7.4]}, MeshRenderer: *plaster}
      skirting:
        Transform: {translation: [0, 0.35, -2.97], scale: [11, 0.7, 0.08]}
        MeshRenderer: &beam {mesh: Cuboid, material: {base_color: "#46291a", roughness: 0.9}}
      beam: {Transform: {translation: [0, 3.1, -2.92], scale: [11, 0.24, 0.2]}, MeshRenderer: *beam}
      post 1: {Transform: {translation: [-5.4, 2.5, -2.92], scale: [0.24, 5, 0.2]}, MeshRenderer: *beam}
      post 2: {Transform: {translation: [-1.1, 2.5, -2.92], scale: [0.24, 5, 0.2]}, MeshRenderer: *beam}
      post 3: {Transform: {translation: [0.9, 2.5, -2.92], scale: [0.24, 5, 0.2]}, MeshRenderer: *beam}
      post 4: {Transform: {translation: [5.4, 2.5, -2.92], scale: [0.24, 5, 0.2]}, MeshRenderer: *beam}
      left skirting: {Transform: {translation: [-5.47, 0.35, 0.5], scale: [0.08, 0.7, 7]}, MeshRenderer: *beam}
      left beam: {Transform: {translation: [-5.47, 3.1, 0.5], scale: [0.2, 0.24, 7]}, MeshRenderer: *beam}
      left post: {Transform: {translation: [-5.47, 2.5, -0.6], scale: [0.2, 5, 0.24]}, MeshRenderer: *beam}
      right skirting: {Transform: {translation: [5.47, 0.35, 0.5], scale: [0.08, 0.7, 7]}, MeshRenderer: *beam}
      right beam: {Transform: {translation: [5.47, 3.1, 0.5], scale: [0.2, 0.24, 7]}, MeshRenderer: *beam}
      right post: {Transform: {translation: [5.47, 2.5, -0.6], scale: [0.2, 5, 0.24]}, MeshRenderer: *beam}
  window:
    Transform: {translation: [-0.1, 1.95, -2.96]}
    children:
      frame: {Transform: {translation: [0, 0, 0], scale: [1.2, 1.4, 0.08]}, MeshRenderer: *beam}
      panes:
        Transform: {translation: [0, 0, 0.02], scale: [1, 1.2, 0.06]}
        MeshRenderer: &night {mesh: Cuboid, material: {base_color: "#000000", emissive: "#35508c"}}
      upright: {Transform: {translation: [0, 0, 0.05], scale: [0.06, 1.2, 0.06]}, MeshRenderer: *beam}
      across: {Transform: {translation: [0, 0.1, 0.05], scale: [1, 0.06, 0.06]}, MeshRenderer: *beam}
      sill:
        Transform: {translation: [0, -0.72, 0.08], scale: [1.4, 0.07, 0.26]}
        MeshRenderer: &oak {mesh: Cuboid, material: {base_color: "#85552f", roughness: 0.6}}
  hearth:
    Transform: {translation: [-2.9, 0, -2.6]}
    children:
      slab:
        Transform: {translation: [0, 0.05, 0.25], scale: [2.5, 0.1, 1.3]}
        MeshRenderer: &stone {mesh: Cuboid, material: {base_color: "#77706a", roughness: 1}}
      left jamb: {Transform: {translation: [-0.85, 0.7, 0], scale: [0.45, 1.4, 0.8]}, MeshRenderer: *stone}
      right jamb: {Transform: {translation: [0.85, 0.7, 0], scale: [0.45, 1.4, 0.8]}, MeshRenderer: *stone}
      soot:
        Transform: {translation: [0, 0.7, -0.25], scale: [1.3, 1.4, 0.2]}
        MeshRenderer: &soot {mesh: Cuboid, material: {base_color: "#14100e", roughness: 1}}
      mantel: {Transform: {translation: [0, 1.48, 0.05], scale: [2.4, 0.18, 1]}, MeshRenderer: *beam}
      chimney: {Transform: {translation: [0, 3.2, -0.1], scale: [1.6, 3.4, 0.6]}, MeshRenderer: *stone}
      log: {Transform: {translation: [0, 0.18, 0.15], rotation: {yaw: 15}, scale: [0.8, 0.14, 0.14]}, MeshRenderer: *beam}
      candle: {from: props/candle.yaml, Transform: {translation: [0.95, 1.57, 0.35]}}
      glow: {Transform: {translation: [0, 0.6, 0.55]}, PointLight: {color: "#ff7a2c", intensity: 2.6, range: 7}}
      flames:
        Transform: {translation: [0, 0.22, 0.1]}
        ParticleEmitter:
          rate: 50
          shape: {Cone: {angle: 0, radius: 0.26}}
          lifetime: [0.4, 0.7]
          speed: [0.2, 0.6]
          gravity: -2.2
          size: [0.35, 0.6]
          aspect: 0.5
          size_over_life: [0.8, 1, 0.2]
          color_over_life: {0: "#ffc06000", 0.2: "#ff9830a0", 1: "#90180000"}
          brightness: 2.2
          blend: Additive
          prewarm: 1
  bar:
    Transform: {translation: [3.1, 0, -1.35]}
    children:
      front: {Transform: {translation: [0, 0.42, 0], scale: [3.6, 0.84, 0.5]}, MeshRenderer: *beam}
      top: {Transform: {translation: [0, 0.88, 0], scale: [3.8, 0.08, 0.7]}, MeshRenderer: *oak}
      low shelf: {Transform: {translation: [0.1, 1.6, -1.5], scale: [3.4, 0.06, 0.32]}, MeshRenderer: *oak}
      high shelf: {Transform: {translation: [0.1, 2.3, -1.5], scale: [3.4, 0.06, 0.32]}, MeshRenderer: *oak}
      flask 1:
        Transform: {translation: [0.2, 1.8, -1.48]}
        MeshRenderer: &green {mesh: {Capsule: {radius: 0.085, height: 0.4}}, material: {base_color: "#2f6a3c", roughness: 0.25}}
      flask 2:
        Transform: {translation: [0.5, 1.8, -1.48]}
        MeshRenderer: &amber {mesh: {Capsule: {radius: 0.085, height: 0.4}}, material: {base_color: "#b06a20", roughness: 0.25}}
      flask 3: {Transform: {translation: [0.8, 1.8, -1.48]}, MeshRenderer: *green}
      flask 4:
        Transform: {translation: [1.4, 1.8, -1.48]}
        MeshRenderer: &clay {mesh: {Capsule: {radius: 0.085, height: 0.4}}, material: {base_color: "#d8cbb0", roughness: 0.25}}
      flask 5: {Transform: {translation: [-1.2, 2.5, -1.48]}, MeshRenderer: *clay}
      flask 6: {Transform: {translation: [-0.1, 2.5, -1.48]}, MeshRenderer: *amber}
      flask 7: {Transform: {translation: [0.25, 2.5, -1.48]}, MeshRenderer: *amber}
      flask 8: {Transform: {translation: [1.0, 2.5, -1.48]}, MeshRenderer: *green}
      flask 9: {Transform: {translation: [1.3, 2.5, -1.48]}, MeshRenderer: *clay}
      candle: {from: props/candle.yaml, Transform: {translation: [0.5, 0.92, 0]}}
      barrel: {from: props/barrel.yaml, Transform: {translation: [1.7, 0, -1]}}
  barrel: {from: props/barrel.yaml, Transform: {translation: [-4.9, 0, -2.2]}}
  left table: {from: props/table.yaml, Transform: {translation: [-3.9, 0, 1.3], rotation: {yaw: 20}}}
  right table: {from: props/table.yaml, Transform: {translation: [3.8, 0, 1.2], rotation: {yaw: 100}}}
