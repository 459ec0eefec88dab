# A lake at dusk. The water is at a height of 0, the shore at 0.4, and the camera looks down -Z.
resources:
  Environment:
    sky: {look: Daylight, intensity: 0.62}
    fog: {half_distance: 130, start: 28, half_height: 16}
children:
  camera:
    Camera: {vertical_fov: 0.8}
    Drift: &drift {around: [0, 2.7, 10], aim: [0, 3.2, -20], sway: [1.2, 0.2, 0.5], seconds: 70}
    Exposure: {stops: 0.2}
    ToneMapping: Aces
    Bloom: {intensity: 0.55}
    AmbientOcclusion: {radius: 0.6}
    ScreenEffects: [shaders/vignette.wgsl]

  # Draws what the water reflects, at a quarter of its light so that the lanterns fit. The file only gives the size.
  mirror:
    Camera: {vertical_fov: &wide 0.9, layers: [0]}
    Drift: *drift
    Mirrored:
    RenderTarget: {texture: mirror.png}
    Exposure: {stops: -2}
    ToneMapping: Off
    AntiAliasing: Off

  sun:
    DirectionalLight: {color: "#ff8a40", intensity: 1.6, shadow_distance: 70}
    Transform: {rotation: {pitch: -4.9, yaw: 190}}
  clouds:
    NoShadow:
    Transform: {translation: [0, 400, 0], rotation: {pitch: 180}}
    MeshRenderer:
      mesh: {Plane: {size: 16000}}
      material: {shader: shaders/clouds.wgsl, base_color: "#000000", roughness: 1, alpha_mode: Blend}

  land:
    Transform:
    Land: {material: {shader: shaders/land.wgsl, roughness: 1}}
  lake:
    NoShadow:
    MeshRenderer:
      mesh: {Plane: {size: 400}}
      material:
        shader: shaders/water.wgsl
        parameters: {mirror: mirror.png, mirror_fov: *wide}
        base_color: "#0c1c22"
        roughness: 0.05

  forest:
    Scatter: {prefab: props/pine.yaml, count: 900, min: [-150, 0, -230], max: [130, 0, -40], ground: [0.41, 30], scale: [1, 2]}
  island pines:
    Scatter: {prefab: props/pine.yaml, count: 7, min: [17, 0, -50], max: [28, 0, -40], ground: [0.2, 1], scale: [0.9, 1.6]}
  shore pines:
    Scatter: {prefab: props/pine.yaml, count: 6, min: [-19, 0, -10], max: [-13, 0, -7], ground: [0.1, 1], scale: [0.9, 1.7]}
  grass:
    RenderLayers: [1] # The mirror does not see this layer.
    Scatter: {prefab: props/grass.yaml, count: 3500, min: [-13, 0, -9], max: [2, 0, 6], ground: [0.1, 1], scale: [0.35, 0.9]}
  reeds:
    Scatter: {prefab: props/grass.yaml, count: 160, min: [-14, 0, -12], max: [-3, 0, 0], ground: [-0.15, 0.1], scale: [1.5, 3]}
  rocks:
    Scatter: {prefab: props/rock.yaml, count: 60, min: [-14, 0, -12], max: [12, 0, 1], ground: [-0.2, 0.15], scale: [0.5, 2.2]}

  afloat:
    Scatter: {prefab: props/floating.yaml, count: 130, min: [-20, 0, -42], max: [16, 0, -2], ground: [-1, -0.5]}
  aloft:
    Scatter: {prefab: props/flying.yaml, count: 140, min: [-14, 7, -95], max: [45, 38, -16], scale: [0.7, 1.2]}

  pagoda: {from: props/pagoda.yaml, Transform: {translation: [11.5, 0.4, -42], rotation: {yaw: 16}}}
  gate: {from: props/gate.yaml, Transform: {translation: [-5.3, 0, -20], rotation: {yaw: -8}, scale: 1.6}}
  terrace: {from: props/terrace.yaml, Transform: {translation: [3.9, 0.4, 0], rotation: {yaw: -10}}}
  campfire: {from: props/campfire.yaml, Transform: {translation: [-3.5, 0.4, 1.6]}}
