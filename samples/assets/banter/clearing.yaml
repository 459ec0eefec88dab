# What is only there to be seen.
children:
  camera:
    Camera: {vertical_fov: 0.7}
    Transform: {translation: [0, 1.9, 4.7], rotation: {pitch: -16}}
    Bloom: {intensity: 0.3}
  moonlight:
    DirectionalLight: {color: "#9cb4ff", intensity: 0.7, shadow_distance: 20}
    Transform: {rotation: {pitch: -45, yaw: -35}}
  ground: {MeshRenderer: {mesh: {Plane: {size: 200}}, material: {base_color: "#3d5a34", roughness: 1}}}
  bush 1: {Transform: {translation: [-4.4, 0.3, -5], scale: [2.6, 2, 2]}, MeshRenderer: &bush {mesh: Sphere, material: {base_color: "#2c4a30", roughness: 1}}}
  bush 2: {Transform: {translation: [-2.6, 0.2, -6], scale: [2, 1.5, 1.6]}, MeshRenderer: *bush}
  bush 3: {Transform: {translation: [1.4, 0.3, -7.5], scale: [3, 2.2, 2]}, MeshRenderer: *bush}
  bush 4: {Transform: {translation: [5.4, 0.3, -5.5], scale: [2.8, 2.4, 2]}, MeshRenderer: *bush}
  log 1:
    Transform: {translation: [0, 0.07, 0], rotation: {pitch: 90, yaw: 50}}
    MeshRenderer: &log {mesh: {Prism: {sides: 7, radius: 0.07, height: 0.8}}, material: {base_color: "#3a261a", roughness: 1}}
  log 2: {Transform: {translation: [0, 0.13, 0], rotation: {pitch: 84, yaw: -60}}, MeshRenderer: *log}
  flames:
    Flames:
    Transform: {translation: [0, 0.5, 0]}
    PointLight: {color: "#ff9a4c", range: 9, casts_shadows: true}
    children:
      tongues:
        Transform: {translation: [0, -0.3, 0]}
        ParticleEmitter:
          rate: 60
          shape: {Cone: {angle: 0, radius: 0.16}}
          lifetime: [0.3, 0.6]
          speed: [0.2, 0.5]
          gravity: -2
          size: [0.25, 0.45]
          aspect: 0.5
          size_over_life: [0.7, 1, 0.2]
          color_over_life: {0: "#ffc06000", 0.15: "#ffa03090", 0.6: "#f0501060", 1: "#80100000"}
          brightness: 2.4
          blend: Additive
          prewarm: 1
  cloud:
    RainCloud:
    Transform: {translation: [0, 5, -1]}
    ParticleEmitter:
      autoplay: false
      rate: 900
      shape: {Cuboid: {size: [11, 0.1, 8]}}
      lifetime: [0.9, 0.9]
      speed: [0, 0]
      gravity: 14
      size: [0.012, 0.02]
      facing: {Velocity: {stretch: 0.03}}
      color: "#b0c8ff80"
