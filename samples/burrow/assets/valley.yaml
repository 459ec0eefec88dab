# All that never changes. `land.glb` is only for show: the ground that counts is the boxes here.
Body: Static
children:
  land: {from: models/land.glb}
  sun:
    Transform: {rotation: {yaw: -62, pitch: -30}}
    DirectionalLight: {color: "#ffdcae", intensity: 1.35, shadow_distance: 45}

  ground:
    children:
      meadow: {Collider: , Transform: {translation: [0, -2, -12], scale: [28, 4, 36]}}
      low knoll: {Collider: , Transform: {translation: [-10.5, -0.05, -11.5], scale: [5, 1.9, 5]}}
      high knoll: {Collider: , Transform: {translation: [-10.5, 0.4, -16.5], scale: [5, 2.8, 5]}}
      east knoll: {Collider: , Transform: {translation: [10.5, -0.05, -9.5], scale: [5, 1.9, 5]}}
      riverbed: {Collider: , Transform: {translation: [0, -3.25, -40], scale: [28, 1.5, 20]}}
      islet: {Collider: , Transform: {translation: [0, -2, -40], scale: [4, 4, 4]}}
      lower orchard: {Collider: , Transform: {translation: [0, -2, -58], scale: [28, 4, 16]}}
      upper orchard and yard: {Collider: , Transform: {translation: [0, -0.8, -106], scale: [36, 6, 80]}}
      hilltop: {Collider: , Transform: {translation: [0, 4.2, -161], scale: [24, 10, 30]}}
  bounds:
    children:
      valley west: {Collider: , Transform: {translation: [-18, 11, -41], scale: [8, 30, 94]}}
      yard west: {Collider: , Transform: {translation: [-22, 11, -107], scale: [8, 30, 38]}}
      hill west: {Collider: , Transform: {translation: [-16, 11, -151], scale: [8, 30, 50]}}
      valley east: {Collider: , Transform: {translation: [18, 11, -41], scale: [8, 30, 94]}}
      yard east: {Collider: , Transform: {translation: [22, 11, -107], scale: [8, 30, 38]}}
      hill east: {Collider: , Transform: {translation: [16, 11, -151], scale: [8, 30, 50]}}
      south: {Collider: , Transform: {translation: [0, 11, 7], scale: [28, 30, 2]}}
      north: {Collider: , Transform: {translation: [0, 11, -177], scale: [24, 30, 2]}}

  lowland:
    Transform: {translation: [0, 0, 0]}
    children:
      stump: {from: props/stump.yaml, Transform: {translation: [6, 0, -19]}}
      barrel 1: {from: props/barrel.yaml, Transform: {translation: [5.2, 0, -28.6]}}
      barrel 2: {from: props/barrel.yaml, Transform: {translation: [6.2, 0, -28.2], rotation: {yaw: 40}}}
      fence 1: {from: props/fence.yaml, Transform: {translation: [-8, 0, -29.3]}}
      fence 2: {from: props/fence.yaml, Transform: {translation: [-12, 0, -29.3]}}
      fence 3: {from: props/fence.yaml, Transform: {translation: [11, 0, -29.3]}}
      appletree 1: {from: props/appletree.yaml, Transform: {translation: [10, 0, -22]}}
      appletree 2: {from: props/appletree.yaml, Transform: {translation: [-10.5, 0, -55], rotation: {yaw: 50}}}
      appletree 3: {from: props/appletree.yaml, Transform: {translation: [10, 0, -54.5], rotation: {yaw: 130}}}
      appletree 4: {from: props/appletree.yaml, Transform: {translation: [-10, 0, -62], rotation: {yaw: 210}}}
      barrel 3: {from: props/barrel.yaml, Transform: {translation: [9.2, 0, -62]}}
      haystack: {from: props/haystack.yaml, Transform: {translation: [11.5, 0, -62.5]}}

  orchard:
    Transform: {translation: [0, 2.2, 0]}
    children:
      appletree 1: {from: props/appletree.yaml, Transform: {translation: [-11.5, 0, -76], rotation: {yaw: 20}}}
      appletree 2: {from: props/appletree.yaml, Transform: {translation: [11.5, 0, -79], rotation: {yaw: 100}}}
      appletree 3: {from: props/appletree.yaml, Transform: {translation: [11, 0, -69.5], rotation: {yaw: 170}}}
      appletree 4: {from: props/appletree.yaml, Transform: {translation: [-11, 0, -84.5], rotation: {yaw: 300}}}

  yard:
    Transform: {translation: [0, 2.2, 0]}
    children:
      wall 1: {from: props/wall.yaml, Transform: {translation: [-16, 0, -88]}}
      wall 2: {from: props/wall.yaml, Transform: {translation: [-12, 0, -88]}}
      wall 3: {from: props/wall.yaml, Transform: {translation: [-8, 0, -88]}}
      wall 4: {from: props/wall.yaml, Transform: {translation: [-4.4, 0, -88]}}
      wall 5: {from: props/wall.yaml, Transform: {translation: [4.4, 0, -88]}}
      wall 6: {from: props/wall.yaml, Transform: {translation: [8, 0, -88]}}
      wall 7: {from: props/wall.yaml, Transform: {translation: [12, 0, -88]}}
      wall 8: {from: props/wall.yaml, Transform: {translation: [16, 0, -88]}}
      wall 9: {from: props/wall.yaml, Transform: {translation: [-16, 0, -126]}}
      wall 10: {from: props/wall.yaml, Transform: {translation: [-12, 0, -126]}}
      wall 11: {from: props/wall.yaml, Transform: {translation: [-8, 0, -126]}}
      wall 12: {from: props/wall.yaml, Transform: {translation: [-4.4, 0, -126]}}
      wall 13: {from: props/wall.yaml, Transform: {translation: [4.4, 0, -126]}}
      wall 14: {from: props/wall.yaml, Transform: {translation: [8, 0, -126]}}
      wall 15: {from: props/wall.yaml, Transform: {translation: [12, 0, -126]}}
      wall 16: {from: props/wall.yaml, Transform: {translation: [16, 0, -126]}}
      hedge 1: {from: props/hedge.yaml, Transform: {translation: [-4, 0, -96]}}
      hedge 2: {from: props/hedge.yaml, Transform: {translation: [0, 0, -96]}}
      hedge 3: {from: props/hedge.yaml, Transform: {translation: [4, 0, -96]}}
      hedge 4: {from: props/hedge.yaml, Transform: {translation: [-10, 0, -103], rotation: {yaw: 90}}}
      hedge 5: {from: props/hedge.yaml, Transform: {translation: [-10, 0, -107], rotation: {yaw: 90}}}
      hedge 6: {from: props/hedge.yaml, Transform: {translation: [10, 0, -103], rotation: {yaw: 90}}}
      hedge 7: {from: props/hedge.yaml, Transform: {translation: [10, 0, -107], rotation: {yaw: 90}}}
      hedge 8: {from: props/hedge.yaml, Transform: {translation: [-16, 0, -113]}}
      hedge 9: {from: props/hedge.yaml, Transform: {translation: [-12, 0, -113]}}
      hedge 10: {from: props/hedge.yaml, Transform: {translation: [-2, 0, -113]}}
      hedge 11: {from: props/hedge.yaml, Transform: {translation: [2, 0, -113]}}
      haystack 1: {from: props/haystack.yaml, Transform: {translation: [-14, 0, -94]}}
      haystack 2: {from: props/haystack.yaml, Transform: {translation: [14, 0, -94], rotation: {yaw: 70}}}
      haystack 3: {from: props/haystack.yaml, Transform: {translation: [-7, 0, -118.5], rotation: {yaw: 140}}}
      tent: {from: props/tent.yaml, Transform: {translation: [14.5, 0, -122], rotation: {yaw: -120}}}
      stump: {from: props/stump.yaml, Transform: {translation: [10.5, 0, -120]}}
      barrel 1: {from: props/barrel.yaml, Transform: {translation: [16.5, 0, -117.5]}}
      barrel 2: {from: props/barrel.yaml, Transform: {translation: [15.6, 0, -117]}}
      campfire: {from: props/campfire.yaml, Transform: {translation: [0, 0, -105]}}
      reeds 1: {from: props/reeds.yaml, Transform: {translation: [-8, 0, -93], rotation: {yaw: 10}}}
      reeds 2: {from: props/reeds.yaml, Transform: {translation: [8, 0, -93], rotation: {yaw: 60}}}
      reeds 3: {from: props/reeds.yaml, Transform: {translation: [16, 0, -101], rotation: {yaw: 120}}}
      reeds 4: {from: props/reeds.yaml, Transform: {translation: [-14, 0, -104], rotation: {yaw: 200}}}
      reeds 5: {from: props/reeds.yaml, Transform: {translation: [16, 0, -110], rotation: {yaw: 250}}}
      reeds 6: {from: props/reeds.yaml, Transform: {translation: [6, 0, -115], rotation: {yaw: 310}}}
      reeds 7: {from: props/reeds.yaml, Transform: {translation: [-3, 0, -117], rotation: {yaw: 30}}}
      reeds 8: {from: props/reeds.yaml, Transform: {translation: [-15, 0, -119], rotation: {yaw: 90}}}
      gateway: {from: props/gateway.yaml, Transform: {translation: [0, 0, -88]}}
      far gateway: {from: props/gateway.yaml, Transform: {translation: [0, 0, -126]}}
      # The stoats keep to their yard, since their navmesh does.
      navmesh: {NavMesh: {height: 1.6, bounds: [37, 4, 37]}, Transform: {translation: [0, 1, -107]}}

  mill:
    Transform: {translation: [0, 2.2, 0]}
    children:
      house:
        from: models/mill.glb
        Transform: {translation: [-8.6, 0, -141.5], rotation: {yaw: 20}}
        Collider: {shape: {Cuboid: {size: [4.8, 6, 4.8]}}, offset: [0, 3, 0]}
        children:
          smoke: {from: props/smoke.yaml, Transform: {translation: [1.4, 6, 0]}}
      stand: {from: models/wheelstand.glb, Transform: {translation: [0, 0, -144.1]}}
      winch:
        from: models/winch.glb
        Transform: {translation: [5.6, 0, -143]}
        Collider: {offset: [0, 0.5, 0], layer: slim}
      barrel: {from: props/barrel.yaml, Transform: {translation: [10.5, 0, -137]}}
      fence: {from: props/fence.yaml, Transform: {translation: [9.8, 0, -134]}}
      tree: {from: props/appletree.yaml, Transform: {translation: [-9, 0, -131]}}

  burrow:
    from: models/burrow.glb
    Transform: {translation: [0, 9.2, -171]}
    Collider: {shape: {Cuboid: {size: [9, 4, 7]}}, offset: [0, 2, 0]}
    children:
      smoke: {from: props/smoke.yaml, Transform: {translation: [2, 4.5, 0]}}
      tree: {from: props/appletree.yaml, Transform: {translation: [-8, 0, 5]}}

  sounds:
    children:
      river west: &river
        Transform: {translation: [-9, -0.5, -40]}
        SoundEmitter: {sound: sounds/river.ogg, looping: true, random_start: true, near: 8, far: 55, volume: 0.45}
      river east: {<<: *river, Transform: {translation: [9, -0.5, -40]}}
      meadow birds: &birds
        Transform: {translation: [12, 6, -8]}
        SoundEmitter: {sound: sounds/birds.ogg, looping: true, random_start: true, near: 12, far: 60, volume: 0.4}
      orchard birds: {<<: *birds, Transform: {translation: [-11, 7, -74]}}
      hill birds: {<<: *birds, Transform: {translation: [-8, 14, -165]}}
