// Debug lines.

// The part of its depth that a line comes forward by, so that one which lies on a surface is not hidden by it.
const LINE_LIFT = 0.004;
const HIDDEN_LINE_OPACITY = 0.25;

struct LineEnd {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

@vertex
fn line_vertex(@location(0) position: vec3f, @location(1) color: vec4f) -> LineEnd {
    let lifted = position + to_eye(position) * LINE_LIFT;
    let shown = saturate(color);
    return LineEnd(view.clip_from_world * vec4f(lifted, 1.0), vec4f(shown.rgb * shown.a, shown.a));
}

@fragment
fn line_fragment(end: LineEnd) -> @location(0) vec4f {
    return end.color;
}

@fragment
fn hidden_line_fragment(end: LineEnd) -> @location(0) vec4f {
    return end.color * HIDDEN_LINE_OPACITY;
}
