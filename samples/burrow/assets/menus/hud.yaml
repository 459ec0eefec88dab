ShownIn: [Playing, Cutscene]
DialogueBox:
Subtitles:
children:
  play:
    ShownIn: Playing
    children:
      clover:
        Hud: {panel: true}
        HudImage: {texture: ../textures/clover.png, size: 32}
        HudText: {text: {plain: "{$found} / 10", with: {found: {Flag: Clover}}}}
      crank:
        enabled: false
        Hud: {offset: [0, 58], panel: true}
        HudImage: {texture: ../textures/crank.png, size: 32}
      aim:
        Hud: {anchor: TopRight, panel: true}
        HudText: {text: {message: aim, with: {aim: {Flag: Aim}}}, size: 21}
      help:
        enabled: false
        Hud: {anchor: Top, offset: [0, 64], panel: true}
        HudText:
          size: 19
          text:
            message: help
            with: {move: {Binding: move}, look: {Binding: look}, jump: {Binding: jump}, sneak: {Binding: sneak}}
  ending:
    ShownIn: Ending
    Menu: {title: Home, anchor: Left, offset: [70, 0], width: 430, dims: false}
    children:
      clover: {MenuItem: {Heading: , label: {message: score-clover, with: {count: {Flag: Clover}}}}}
      dunkings: {MenuItem: {Heading: , label: {message: score-dunkings, with: {count: {Flag: Dunkings}}}}}
      arrests: {MenuItem: {Heading: , label: {message: score-arrests, with: {count: {Flag: Arrests}}}}}
      Back to the title: {MenuItem: {Button: [StartGraph: /game/leave]}}
