# Someone who stands still and has a conversation. `figure` is the model.
partial: true
Body: Kinematic
Collider: {shape: {Cylinder: {radius: 0.5, height: 1}}, offset: [0, 0.5, 0], layer: folk}
Archer: {discard: false}
Voice:
SoundBus: voices
SoundEmitter: {autoplay: false, pitch_variation: 0.12, near: 6}
BehaviourTree:
  root: [WaitForEvent: Used, run: gesture, AttemptDelivery: {wait: true}, run: rest]
children:
  earshot: {from: ../props/usable.yaml}
