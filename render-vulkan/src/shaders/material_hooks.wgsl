// Calls a game's material shader. Names that start with `api__` are the interface, in the assets' `shader/wgsl`.

fn hooked_vertex(standard: Varying, local_position: vec3f, record: Record) -> Varying {
    var vertex: api__Vertex;
    vertex.position = standard.position;
    vertex.normal = standard.normal;
    vertex.uv = standard.uvs.xy;
    vertex.second_uv = standard.uvs.zw;
    vertex.color = standard.color;
    vertex.tint = tint(record);
    vertex.local_position = local_position;
    vertex.origin = record.origin;
    vertex = api__vertex(vertex);

    var out = standard;
    out.position = vertex.position;
    out.normal = safe_normalize(vertex.normal);
    out.uvs = vec4f(vertex.uv, vertex.second_uv);
    out.color = vertex.color;
    out.tint = vertex.tint;
    out.custom = vertex.custom;
    out.local_position = vertex.local_position;
    return out;
}

fn hooked_surface(in: Varying, fragment: Fragment) -> Surface {
    var point: api__Point;
    point.position = fragment.position;
    point.normal = fragment.normal;
    point.uv = fragment.uv;
    point.second_uv = fragment.second_uv;
    point.color = fragment.color;
    point.tint = in.tint;
    point.custom = in.custom;
    point.local_position = in.local_position;
    point.toward_camera = safe_normalize(to_eye(fragment.position));
    point.pixel = fragment.pixel;
    point.is_front = fragment.is_front;

    var surface = standard_surface(fragment);
    var own: api__Surface;
    own.color = surface.color.rgb;
    own.alpha = surface.color.a;
    own.metallic = surface.metallic;
    own.roughness = surface.roughness;
    own.normal = surface.normal;
    own.occlusion = surface.occlusion;
    own.emissive = surface.emissive;
    own = api__surface(point, own);

    surface.color = vec4f(in_range(own.color), select(0.0, own.alpha, own.alpha > 0.0));
    surface.metallic = own.metallic;
    surface.roughness = own.roughness;
    surface.normal = safe_normalize(own.normal);
    surface.occlusion = saturate(own.occlusion);
    surface.emissive = in_range(own.emissive);
    return surface;
}

// A hook may move a vertex by any of its attributes.
@vertex
fn moved_depth_vertex(in: Attributes) -> @builtin(position) vec4f {
    return placed(in).clip;
}
