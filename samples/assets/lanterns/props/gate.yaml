children:
  left:
    Transform: {translation: [-2.1, 2.6, 0], rotation: {roll: -2.5}}
    MeshRenderer: &pillar
      mesh: {Cylinder: {radius: 0.26, height: 5.2}}
      material: &lacquer {base_color: "#d03414", roughness: 0.3}
  right: {Transform: {translation: [2.1, 2.6, 0], rotation: {roll: 2.5}}, MeshRenderer: *pillar}
  tie: {Transform: {translation: [0, 4.05, 0], scale: [5.8, 0.32, 0.22]}, MeshRenderer: &beam {material: *lacquer}}
  strut: {Transform: {translation: [0, 4.6, 0], scale: [0.4, 0.9, 0.2]}, MeshRenderer: *beam}
  lintel: {Transform: {translation: [0, 5.1, 0], scale: [6.2, 0.3, 0.45]}, MeshRenderer: *beam}
  cap: {Transform: {translation: [0, 5.35, 0], scale: [4.2, 0.22, 0.7]}, MeshRenderer: &tiles {material: {base_color: "#282428"}}}
  left tip: {Transform: {translation: [-2.85, 5.45, 0], rotation: {roll: -8}, scale: [1.6, 0.22, 0.7]}, MeshRenderer: *tiles}
  right tip: {Transform: {translation: [2.85, 5.45, 0], rotation: {roll: 8}, scale: [1.6, 0.22, 0.7]}, MeshRenderer: *tiles}
  glow: {Transform: {translation: [0, 1, 2.5]}, PointLight: {color: "#ff9440", intensity: 7, range: 10}}
