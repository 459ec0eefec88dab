from: sensor.yaml
Collider: {shape: {Sphere: {radius: 2.2}}}
Usable: {prompt: prompt}
children:
  prompt:
    enabled: false
    ShownIn: Playing
    Transform:
    WorldLabel: {text: {message: prompt-talk, with: {button: {Binding: use}}}, offset: [0, 1.5, 0], panel: true}
