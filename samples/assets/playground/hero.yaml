Character:
Hero: {speed: 4.5, jump_speed: 5.5}
Visitor:
children:
  figure:
    Figure:
    Transform:
    children:
      bust: {from: bust.yaml, Transform: {translation: [0, 1.05, 0]}}
      left leg: &leg
        Limb: 0.8
        Transform: {translation: [-0.12, 0.8, 0]}
        children:
          shape:
            MeshRenderer: {mesh: {Capsule: {radius: 0.11, height: 0.85}}, material: {base_color: "#39435a"}}
            Transform: {translation: [0, -0.38, 0]}
      right leg: {<<: *leg, Limb: -0.8, Transform: {translation: [0.12, 0.8, 0]}}
      left arm: &arm
        Limb: -0.9
        Transform: {translation: [-0.32, 1.3, 0]}
        children:
          shape:
            MeshRenderer: {mesh: {Capsule: {radius: 0.08, height: 0.62}}, material: {base_color: "#f2c9a0"}}
            Transform: {translation: [0, -0.25, 0]}
      right arm: {<<: *arm, Limb: 0.9, Transform: {translation: [0.32, 1.3, 0]}}
