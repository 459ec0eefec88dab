# The playground's level. The tour that plays it is in tour.yaml.
from: tour.yaml
Player: {hero: hero, car: car, camera: camera}
resources:
  # The camera does not dodge what is on this layer.
  Layers: [loose]
  Environment: {clear_color: "#b5dcf2", sky_light: [0.36, 0.42, 0.54], ground_light: [0.22, 0.22, 0.16]}
children:
  land: {from: land.yaml}
  course: {from: course.yaml, Transform: {translation: [-12, 0, 0]}}

  hero:
    from: hero.yaml
    Transform: {translation: [-12, 0, 12]}
    Home: {at: [-4, 0.1, -15]}
  car:
    from: car.yaml
    Transform: {translation: &garage [7, 0.72, -13], rotation: &facing {yaw: 180}}
    Home: {at: *garage, rotation: *facing}

  pad:
    from: pad.yaml
    Transform: {translation: [-2.5, 0, -7.5]}
    Pad: {target: ../ragdoll, velocity: [0.3, 7.5, 2.4]}
  plinth:
    from: block.yaml
    Body: {kind: Static}
    Transform: {translation: [3, 0.25, -6.5], scale: [1.4, 0.5, 1.4]}
  ragdoll:
    from: ragdoll.yaml
    Transform: {translation: [3, 0.5, -6.5], rotation: {yaw: 110}}

  bridge:
    Transform: {translation: [0, -0.04, -22]}
    Bridge: {plank: plank.yaml, planks: 7, slope: 0.22, strength: 24000}
    Body: {kind: Static}
    children:
      south: {from: bridgehead.yaml, Transform: {translation: [0, 0, 4.02]}}
      north: {from: bridgehead.yaml, Transform: {translation: [0, 0, -4.02]}}

  crates:
    children:
      crate: {from: crate.yaml, Toy: , Transform: {translation: [-2.5, 0.5, -11]}}
      spare: {from: crate.yaml, Transform: {translation: [-6, 0.5, -13], rotation: {yaw: 25}}}
      stack:
        Transform: {translation: [11.5, 0, 3]}
        children:
          left: {from: crate.yaml, Transform: {translation: [-1.1, 0.5, 0]}}
          middle: {from: crate.yaml, Transform: {translation: [0, 0.5, 0]}}
          right: {from: crate.yaml, Transform: {translation: [1.1, 0.5, 0]}}
          upper left: {from: crate.yaml, Transform: {translation: [-0.55, 1.5, 0]}}
          upper right: {from: crate.yaml, Transform: {translation: [0.55, 1.5, 0]}}
          top crate: {from: crate.yaml, Toy: , Transform: {translation: [0, 2.5, 0]}}

  coins:
    children:
      start: {from: coin.yaml, Transform: {translation: [-12, 0.9, 9.5]}}
      stairs: {from: coin.yaml, Transform: {translation: [-12, 2.4, 4]}}
      ferry: {from: coin.yaml, Transform: {translation: [-12, 2.4, -2]}}
      jump: {from: coin.yaml, Transform: {translation: [-12, 4.4, -7.5]}}
      slope: {from: coin.yaml, Transform: {translation: [-7.5, 1.7, -7.5]}}
      far bank: {from: coin.yaml, Transform: {translation: [0, 0.9, -28]}}
      road: {from: coin.yaml, Transform: {translation: [9, 0.9, -5]}}
      hills: {from: coin.yaml, Transform: {translation: [8, 1.5, 19]}}
      home straight: {from: coin.yaml, Transform: {translation: [0, 0.9, 3]}}

  sun:
    DirectionalLight: {shadow_distance: 65}
    Transform: {rotation: {pitch: -48, yaw: -55}}
  camera:
    Camera: {vertical_fov: 0.9}
    FollowCamera: {target: ../hero, yaw: -0.9, pitch: -0.33, distance: 8, mask: {Except: [loose]}}
  overview:
    Overview:
    Camera:
    Transform: {translation: [-1, 13, 22], rotation: {pitch: -28}}
