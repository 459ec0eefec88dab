var<uniform> cover = 0.55;
var<uniform> lit = vec3f(1.2, 0.36, 0.16);
var<uniform> shaded = vec3f(0.1, 0.055, 0.12);

fn hash(cell: vec2f) -> f32 {
    return fract(sin(dot(cell, vec2f(12.7, 31.1))) * 4375.85);
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let part = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(hash(cell), hash(cell + vec2f(1.0, 0.0)), part.x);
    return mix(low, mix(hash(cell + vec2f(0.0, 1.0)), hash(cell + 1.0), part.x), part.y);
}

@surface
fn clouds(point: Point, standard: Surface) -> Surface {
    var at = point.position.xz / vec2f(600.0, 420.0) + vec2f(time() * 0.004, 0.0);
    var thickness = cover - 1.0;
    for (var weight = 0.5; weight > 0.02; weight *= 0.52) {
        thickness += weight * noise(at);
        at = mat2x2f(1.9, 0.8, -0.8, 1.9) * at + 5.0;
    }
    let away = length(point.position.xz);
    var out = standard;
    out.occlusion = 0.0;
    out.alpha = smoothstep(0.0, 0.25, thickness) * (1.0 - smoothstep(3000.0, 7000.0, away));
    out.emissive = mix(shaded, lit, smoothstep(600.0, 3000.0, away) * (1.0 - smoothstep(0.05, 0.4, thickness)));
    return out;
}
