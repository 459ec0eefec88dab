// A paper shade with a flame in it. Where it stands decides its colour and its timing.
var<uniform> glow = 2.6;
var<uniform> red = 0.5; // The share of lanterns that are.
var<uniform> wander = 0.0;
var<uniform> taper = 0.0;

@vertex
fn float(standard: Vertex) -> Vertex {
    var out = standard;
    let own = fract(sin(dot(standard.origin, vec3f(12.9, 7.8, 37.7))) * 437.5);
    out.position += (standard.position - standard.origin) * vec3f(1.0, 0.0, 1.0) * standard.local_position.y * taper;
    out.position += wander * sin(time() * vec3f(0.13, 0.21, 0.17) + own * vec3f(40.0, 70.0, 90.0));
    out.custom = vec4f(f32(own < red), 0.85 + 0.15 * sin(time() * (4.0 + own * 5.0) + own * 50.0), 0.0, 0.0);
    return out;
}

@surface
fn paper(point: Point, standard: Surface) -> Surface {
    let facing = saturate(dot(point.normal, point.toward_camera));
    let flame = facing * facing * (1.0 - smoothstep(0.0, 0.6, abs(point.local_position.y + 0.12)));
    let ribs = 0.88 + 0.12 * sin(point.local_position.y * 55.0);
    let dye = mix(vec3f(1.0, 0.24, 0.03), vec3f(0.8, 0.03, 0.012), point.custom.x);
    var out = standard;
    out.emissive = (dye * (0.3 + flame) + vec3f(0.6, 0.3, 0.08) * flame * flame) * glow * ribs * point.custom.y;
    return out;
}
