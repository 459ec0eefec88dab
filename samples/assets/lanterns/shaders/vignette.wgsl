var<uniform> strength = 0.55;

@effect
fn darken(pixel: Pixel) -> vec3f {
    return pixel.color * (1.0 - strength * smoothstep(0.3, 0.75, distance(pixel.uv, vec2f(0.5))));
}
