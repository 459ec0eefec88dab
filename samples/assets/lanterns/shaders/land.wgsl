var<uniform> mud = vec3f(0.05, 0.04, 0.03);
var<uniform> turf = vec3f(0.05, 0.075, 0.025);
var<uniform> rock = vec3f(0.06, 0.06, 0.09);

@surface
fn by_height(point: Point, standard: Surface) -> Surface {
    var out = standard;
    let lowland = mix(mud, turf, smoothstep(0.05, 0.35, point.position.y));
    out.color *= mix(lowland, rock, smoothstep(10.0, 50.0, point.position.y));
    return out;
}
