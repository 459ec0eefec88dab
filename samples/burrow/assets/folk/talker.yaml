# Someone who stands still and has a conversation. Each gives its own `gesture` and `rest`.
partial: true
Body: Kinematic
Collider: {shape: {Cylinder: {radius: 0.5, height: 1}}, offset: [0, 0.5, 0], layer: folk}
Archer: {discard: false}
Voice:
SoundBus: voices
SoundEmitter: {autoplay: false, pitch_variation: 0.12, near: 6}
BehaviourTree:
  root:
    - WaitForEvent: Used
    - Enable: camera
    - SetFlag: Talking
    - Turn: {target: ~/../../bramble, toward: .}
    - run: gesture
    - AttemptDelivery: {wait: true}
    - run: rest
    - SetFlag: {name: Talking, value: false}
    - Disable: camera
children:
  camera:
    from: ../props/camera.yaml
    enabled: false
    Camera: {priority: 2}
    Transform: {translation: [-3, 1.5, -3.2], rotation: {yaw: -129, pitch: -19}}
  earshot: {from: ../props/usable.yaml}
