version: 1
children:
  hut: {from: hut.gltf}
  flag:
    MeshRenderer:
      mesh: Plane
      material:
        base_color_texture: {texture: dot.png, tiling: 4}
        alpha_mode: {Mask: {cutoff: 0.25}}
        shader: cloth.wgsl
        parameters:
          wind: 0.5
          folds: -3
          stripes: 7
          wet: true
          drift: [1, 2]
          dye: "#ff0000"
          hem: [1, 2, 3, 4]
          paint: {Texture: {texture: dot.png, sampler: {magnify: Nearest}}}
          noise: dot.png
    Tint: "#00ff00"
    NoShadow:
    RenderLayers: [0, 3]
    DetailLevels: {levels: [{distance: 20, mesh: Cuboid}], cull_distance: 90}
  mirror:
    Camera: {priority: -2}
    Viewport: {max: [0.5, 0.5]}
    RenderTarget: dot.png
    Exposure: {stops: 1}
    ToneMapping: Agx
    AntiAliasing: Fxaa
    Bloom:
    AmbientOcclusion:
    ScreenEffects: [{shader: haze.wgsl, parameters: {strength: 0.75}, stage: BeforeToneMapping}]
  sun: {DirectionalLight: {intensity: 2}}
  torch: {SpotLight: , ProjectedTexture: {texture: dot.png}}
  figure:
    Animator:
      layers:
        - motion: {clip: {channels: [{target: hips, times: [0, 1], values: [0, 0, 0, 0, 0, -1]}]}}
    RootMotion: {bone: hips}
    MorphWeights: [0.5]
    children:
      skin: {Skinned: {joints: [../hips], skin: {inverse_bind_matrices: [[1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]]}}, InheritsMorphWeights: }
      hips:
        Transform:
        children:
          head: {Transform: {translation: [0, 1, 0]}, LookAt: {target: ~/torch}}
          thigh:
            TwoBoneIk: {middle: knee, end: knee/foot, target: ~/torch}
            children:
              knee:
                Transform: {translation: [0, -0.5, 0.1]}
                children:
                  foot: {Transform: {translation: [0, -0.5, -0.1]}}
