# A figure with a name, who can be talked to.
from: figure.yaml
Archer: {discard: false}
Talker: {prompt: prompt}
children:
  name:
    ShownIn: Playing
    WorldLabel: {offset: [0, 1.85, 0], color: "#f0b45a"}
  prompt:
    enabled: false
    ShownIn: Playing
    WorldLabel: {text: {message: prompt, with: {button: {Binding: talk}}}, offset: [0, 0.45, 0.4], panel: true}
