# Says how to skip the scene that it is in.
ShownIn: Cutscene
Hud: {anchor: TopRight}
HudText: {text: {message: prompt-skip, with: {button: {Binding: skip}}}, size: 18}
