Wheel: {radius: 0.45, rolling_resistance: 0.06}
children:
  hub:
    Hub:
    children:
      tyre:
        MeshRenderer: {mesh: {Prism: {sides: 14, radius: 0.45, height: 0.36}}, material: {base_color: "#2b303b"}}
        Transform: {rotation: {roll: 90}}
      rim:
        MeshRenderer: {mesh: {Prism: {sides: 5, radius: 0.26, height: 0.38}}, material: {base_color: "#f4f1ea"}}
        Transform: {rotation: {roll: 90}}
