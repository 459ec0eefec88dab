// What is looking: a camera, or a light for its shadow map. Depth is 1 at the near plane and 0 at the far one.

struct View {
    clip_from_world: mat4x4f,
    view_from_world: mat4x4f,
    clip_from_view: mat4x4f,
    view_from_clip: mat4x4f,
    eye: vec3f,
    // Seconds of game time. It starts again every hour, to stay precise.
    time: f32,
    forward: vec3f,
    is_orthographic: u32,
    // In pixels.
    size: vec2f,
    // All light that is to be tone mapped is multiplied by this as it is drawn.
    exposure: f32,
}

@group(0) @binding(0) var<uniform> view: View;

fn safe_normalize(v: vec3f) -> vec3f {
    return v * inverseSqrt(max(dot(v, v), 1e-36));
}

// From a point to where the ray that shows it starts.
fn to_eye(position: vec3f) -> vec3f {
    let straight = view.eye - position;
    return select(straight, view.forward * dot(straight, view.forward), view.is_orthographic != 0u);
}

// The width of what one pixel shows, so far ahead of the camera.
fn pixel_width(ahead: f32) -> f32 {
    return select(ahead, 1.0, view.is_orthographic != 0u) * 2.0 / (abs(view.clip_from_view[1].y) * view.size.y);
}
