// Draws debug lines. It is compiled after `mesh.wgsl`, whose globals it uses.

// The part of its depth that a line comes forward by, so that one which lies on a surface is not hidden by it.
const LINE_LIFT = 0.004;
const HIDDEN_LINE_OPACITY = 0.25;

struct LineEnd {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn line_vertex(@location(0) position: vec3f, @location(1) color: vec4f) -> LineEnd {
    let parallel = globals.parallel_toward_eye;
    let to_eye = globals.eye - position;
    let along_ray = mix(to_eye, parallel.xyz * dot(to_eye, parallel.xyz), parallel.w);
    return LineEnd(globals.clip_from_world * vec4f(position + along_ray * LINE_LIFT, 1.0), saturate(color));
}

@fragment
fn line_fragment(end: LineEnd) -> @location(0) vec4f {
    return end.color;
}

@fragment
fn hidden_line_fragment(end: LineEnd) -> @location(0) vec4f {
    return vec4f(end.color.rgb, end.color.a * HIDDEN_LINE_OPACITY);
}
