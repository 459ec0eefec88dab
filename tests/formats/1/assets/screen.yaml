version: 1
ShownIn: Playing
Health: {current: 6, max: 8}
DialogueBox:
Subtitles:
children:
  health:
    Hud: {anchor: BottomLeft, panel: true}
    HudImage: dot.png
    HudText: {text: {message: coins, with: {count: {Flag: Gold}}}}
    HudBar: {value: {Field: Health.current}, max: {Field: Health.max}}
  sign: {WorldLabel: The mill}
  wait: {ShownIn: Loading, LoadingScreen: {title: Wait}}
  menu:
    Menu: {title: Camp}
    children:
      options:
        MenuItem:
        Menu:
        children:
          hints: {MenuItem: {Toggle: false}}
          pace: {MenuItem: {Choice: {options: [Slow, Fair, Fast], selected: 1}}}
          music: {MenuItem: {Setting: {Volume: music}}}
          eat: {MenuItem: {Button: [SendTo: {target: ~/, event: {Gift: {amount: 2}}}]}}
