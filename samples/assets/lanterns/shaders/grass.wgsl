var<uniform> wind = 0.25;
var<uniform> root = vec3f(0.02, 0.06, 0.02);
var<uniform> tip = vec3f(0.13, 0.25, 0.06);

@vertex
fn bend(standard: Vertex) -> Vertex {
    var out = standard;
    let gust = sin(time() * 1.6 + standard.origin.x * 0.9 + sin(standard.origin.z * 1.3));
    out.position.x -= (standard.position.y - standard.origin.y) * wind * (0.5 + 0.6 * gust);
    return out;
}

@surface
fn blade(point: Point, standard: Surface) -> Surface {
    var out = standard;
    out.color *= mix(root, tip, point.local_position.y * 3.0);
    // Turned up and away, so that the low sun seems to shine through.
    out.normal = vec3f(0.0, 1.0, 0.0) - point.normal * 0.8;
    return out;
}
