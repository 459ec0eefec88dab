# A moving part in its team's colour.
partial: true
MeshRenderer: {material: {roughness: 0.35}}
Tint: "#ffffff"
Body: {kind: Kinematic}
