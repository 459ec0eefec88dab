# Wet paving, and the jetty that runs from it to the island.
children:
  paving:
    Transform: {translation: [0, 0, 2]}
    MeshRenderer:
      mesh: {Cuboid: {size: [6.4, 0.6, 10]}}
      material: {shader: ../shaders/slabs.wgsl, base_color: "#7c7a76", parameters: {size: [0.8, 0.6]}}
  jetty:
    Transform: {translation: [0, 0.2, -21]}
    MeshRenderer:
      mesh: {Cuboid: {size: [2.3, 0.14, 38]}}
      material: {shader: ../shaders/slabs.wgsl, base_color: "#7c6448", parameters: {size: [8, 0.4]}}
  left lamp: {from: lamp.yaml, Transform: {translation: [-2.75, 0.35, -2.5]}}
  right lamp: {from: lamp.yaml, Transform: {translation: [2.6, 0.35, -2.5]}}
  left garland:
    Transform: &waterline {translation: [0, -0.4, 0]}
    Garland: &garland
      prefab: hanging.yaml
      cord: cord.yaml
      post: post.yaml
      spacing: 1.1
      sag: 0.07
      through: [[-1.3, 3.8, -3.2], [-1.3, 3.5, -11], [-1.3, 3.5, -19], [-1.3, 3.5, -27], [-1.3, 3.5, -35]]
  right garland:
    Transform: *waterline
    Garland:
      <<: *garland
      through: [[1.3, 3.8, -3.2], [1.3, 3.5, -11], [1.3, 3.5, -19], [1.3, 3.5, -27], [1.3, 3.5, -35]]
  high garland:
    Transform: *waterline
    Garland: {<<: *garland, spacing: 0.7, through: [[-1.3, 3.8, -3.2], [1.3, 3.8, -3.2], [2.9, 5.4, 3]]}
  rosette:
    Transform: {translation: [-0.9, 5, 1.2], rotation: {pitch: -90}}
    SpotLight: {color: "#ffa040", intensity: 110, range: 9, inner_angle: 0.3, outer_angle: 0.33, casts_shadows: true}
    ProjectedTexture: {texture: rosette.png}
