children:
  light: {Transform: {translation: [0, 0.75, 0]}, PointLight: {color: "#ff8a3c", intensity: 6, range: 9, casts_shadows: true}}
  log 1:
    Transform: {translation: [0, 0.25, 0.2], rotation: {pitch: -48}}
    MeshRenderer: &log {mesh: {Prism: {sides: 7, radius: 0.07, height: 0.85}}, material: {base_color: "#2a1a12", roughness: 1}}
  log 2: {Transform: {translation: [0.2, 0.25, 0], rotation: {pitch: -45, yaw: 80}}, MeshRenderer: *log}
  log 3: {Transform: {translation: [0, 0.25, -0.2], rotation: {pitch: -50, yaw: 170}}, MeshRenderer: *log}
  log 4: {Transform: {translation: [-0.2, 0.25, 0], rotation: {pitch: -52, yaw: 280}}, MeshRenderer: *log}
  stone 1: {from: rock.yaml, Transform: {translation: [0.7, 0, 0], scale: 1.1}}
  stone 2: {from: rock.yaml, Transform: {translation: [0.45, 0, 0.55], rotation: {yaw: 50}, scale: 1.2}}
  stone 3: {from: rock.yaml, Transform: {translation: [-0.15, 0, 0.7], rotation: {yaw: 140}}}
  stone 4: {from: rock.yaml, Transform: {translation: [-0.65, 0, 0.3], rotation: {yaw: 200}, scale: 1.3}}
  stone 5: {from: rock.yaml, Transform: {translation: [-0.6, 0, -0.35], rotation: {yaw: 20}, scale: 1.2}}
  stone 6: {from: rock.yaml, Transform: {translation: [-0.1, 0, -0.7], rotation: {yaw: 290}, scale: 1.3}}
  stone 7: {from: rock.yaml, Transform: {translation: [0.45, 0, -0.55], rotation: {yaw: 100}, scale: 1.2}}
  seat:
    Transform: {translation: [-1.5, 0.18, -1.2], rotation: {pitch: 90, yaw: -50}}
    MeshRenderer: {mesh: {Prism: {sides: 9, radius: 0.22, height: 2}}, material: {base_color: "#584c40", roughness: 0.9}}
  flames:
    Transform: {translation: [0, 0.25, 0]}
    ParticleEmitter:
      rate: 70
      shape: {Cone: {angle: 0, radius: 0.24}}
      lifetime: [0.4, 0.9]
      speed: [0.3, 0.8]
      gravity: -2.6
      size: [0.5, 0.85]
      aspect: 0.33
      size_over_life: [0.7, 1, 0.2]
      color_over_life: {0: "#ffc06000", 0.15: "#ffa03090", 0.6: "#f0501060", 1: "#80100000"}
      brightness: 2.4
      blend: Additive
      prewarm: 1
  smoke:
    Transform: {translation: [0, 1.2, 0]}
    ParticleEmitter:
      rate: 8
      lifetime: [3.5, 5]
      speed: [0.6, 1]
      acceleration: [-0.2, 0.35, 0]
      drag: 0.6
      size: [0.5, 0.8]
      size_over_life: [0.7, 3]
      color: "#c0d0e024"
      lit: true
      prewarm: 5
  sparks:
    Transform: {translation: [0, 0.5, 0]}
    ParticleEmitter:
      rate: 34
      shape: {Cone: {angle: 0.6, radius: 0.2}}
      lifetime: [0.8, 2.2]
      speed: [1, 2.6]
      acceleration: [-0.5, 0.6, 0]
      drag: 0.9
      size: [0.02, 0.035]
      color: "#ff9030"
      color_over_life: ["#ffffff", "#ffc080", "#ff400000"]
      brightness: 8
      blend: Additive
      trail: {duration: 0.2}
      prewarm: 2
