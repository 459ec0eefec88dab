# The look that all the cameras share.
Camera: {vertical_fov: 0.85}
Exposure: {stops: 0.1}
Bloom: {intensity: 0.3}
