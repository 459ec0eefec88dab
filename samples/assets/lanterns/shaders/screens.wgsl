// Paper windows, lit from within.
var<uniform> light = vec3f(2.0, 0.6, 0.11);

@surface
fn windows(point: Point, standard: Surface) -> Surface {
    let bay = abs(fract(point.uv.x * 3.0) - 0.5);
    let pane = bay < 0.34 && abs(point.local_position.y - 0.1) < 0.55 && fract(point.uv.x * 12.0 + 0.1) > 0.2;
    var out = standard;
    out.emissive = light * f32(pane) * (1.0 - bay * 1.5);
    return out;
}
