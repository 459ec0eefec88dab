// Makes one pixel of four samples: the light that would be shown as the average of how they would be shown.

@group(0) @binding(0) var samples: texture_multisampled_2d<f32>;

// Light that was added up may have overflowed.
fn sample_at(at: vec2u, index: i32) -> vec4f {
    return clamp(textureLoad(samples, at, index), vec4f(0.0), vec4f(65504.0));
}

@fragment
fn resolve(pixel: Pixel) -> @location(0) vec4f {
    let at = vec2u(pixel.clip.xy);
    let a = sample_at(at, 0);
    let b = sample_at(at, 1);
    let c = sample_at(at, 2);
    let d = sample_at(at, 3);
    let average = (a + b + c + d) * 0.25;
    let peaks = vec4f(peak_of(a.rgb), peak_of(b.rgb), peak_of(c.rgb), peak_of(d.rgb));
    if all(peaks <= vec4f(1.0)) {
        return average;
    }
    let shown = (neutral(a.rgb) + neutral(b.rgb) + neutral(c.rgb) + neutral(d.rgb)) * 0.25;
    let room = (headroom(peaks.x) + headroom(peaks.y) + headroom(peaks.z) + headroom(peaks.w)) * 0.25;
    let peak = peak_with_headroom(room);
    let pale = paleness(peak);
    let hue = saturate((shown / (1.0 - room) - pale) / (1.0 - pale));
    // It only comes out so if all of it is tone mapped.
    return vec4f(hue * peak, max(max(a.a, b.a), max(c.a, d.a)));
}
