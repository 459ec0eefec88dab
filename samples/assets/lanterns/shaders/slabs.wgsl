// Rows of slabs or planks, each with a shade and a polish of its own.
var<uniform> size = vec2f(1.0);

@surface
fn slabs(point: Point, standard: Surface) -> Surface {
    var at = point.local_position.xz / size;
    at.x += floor(at.y) * 0.5;
    let own = fract(sin(dot(floor(at), vec2f(12.7, 31.1))) * 4375.85);
    let inset = (0.5 - abs(fract(at) - 0.5)) * size;
    let blur = smoothstep(0.03, 0.2, length(fwidth(point.local_position.xz))); // Far gaps would shimmer.
    let face = mix(smoothstep(0.0, 0.025, min(inset.x, inset.y)), 0.9, blur);
    var out = standard;
    out.color *= (0.6 + 0.5 * own) * mix(0.2, 1.0, face);
    out.roughness = mix(1.0, 0.25 + 0.25 * fract(own * 7.0), face);
    out.occlusion = face;
    out.normal += (fract(own * vec3f(13.0, 0.0, 29.0)) - 0.5) * 0.04;
    return out;
}
