version: 1
text: "#2a2018"
panel: [1, 0.5, 0.25, 0.75]
corner_radius: 2
letters_per_second: 0
