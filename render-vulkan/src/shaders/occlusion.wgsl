// Reads the ambient occlusion that `horizons.wgsl` found.

override SCREEN_OCCLUSION = false;

// How open each pixel is, or each fourth one, and how far ahead of the camera.
@group(0) @binding(30) var occlusion_image: texture_2d<f32>;

// The part of the ambient light that arrives. Only pixels at this surface's distance count: at an edge, its own pixel
// may hold what lies behind it.
fn screen_occlusion(shading: Shading) -> f32 {
    if !SCREEN_OCCLUSION {
        return 1.0;
    }
    let size = vec2f(textureDimensions(occlusion_image));
    let stride = select(1.0, 2.0, any(size < view.size));
    let at = floor(shading.pixel) / stride;
    let ahead = dot(shading.position - view.eye, view.forward);
    let tolerance = 2.5 * stride * pixel_width(ahead) / max(abs(dot(shading.mesh_normal, shading.toward_eye)), 0.1);
    // With no such pixel, it is open.
    var sum = vec2f(1e-3);
    for (var row = -1.0; row <= 1.0; row += 1.0) {
        let middle = floor(at) + vec2f(0.0, row);
        sum += weighed_occlusion(middle - vec2f(1.0, 0.0), at, ahead, tolerance)
            + weighed_occlusion(middle, at, ahead, tolerance)
            + weighed_occlusion(middle + vec2f(1.0, 0.0), at, ahead, tolerance);
    }
    return sum.x / sum.y;
}

// A pixel's value times its weight, and its weight.
fn weighed_occlusion(cell: vec2f, at: vec2f, ahead: f32, tolerance: f32) -> vec2f {
    let found = textureLoad(occlusion_image, vec2u(clamp(cell, vec2f(0.0), vec2f(textureDimensions(occlusion_image)) - 1.0)), 0).xy;
    let tent = saturate(1.25 - abs(cell - at));
    return vec2f(found.x, 1.0) * tent.x * tent.y * saturate(1.0 - abs(found.y - ahead) / tolerance);
}
