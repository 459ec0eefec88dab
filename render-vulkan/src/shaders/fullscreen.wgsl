// One triangle that covers the viewport.

struct Pixel {
    @builtin(position) clip: vec4f,
    // From (0, 0) at the top left of the viewport to (1, 1).
    @location(0) uv: vec2f,
}

@vertex
fn fullscreen_vertex(@builtin(vertex_index) corner: u32) -> Pixel {
    let uv = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Pixel(vec4f(uv * 2.0 - 1.0, 0.0, 1.0), uv);
}
