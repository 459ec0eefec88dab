// Places vertices in the world: morph targets first, then joints or else the entity's own transform.

override DEFORMED = false;

const NO_POSE = 0xffffffffu;

// One for each entity.
struct Record {
    x_axis: vec3f,
    tint_rg: u32,
    y_axis: vec3f,
    tint_ba: u32,
    z_axis: vec3f,
    // Where in `poses` a count is followed by three rows for each joint.
    joints: u32,
    origin: vec3f,
    // Where in `poses` a count is followed by the number and weight of each morph target that shows.
    morphs: u32,
}

@group(2) @binding(0) var<storage> records: array<Record>;
@group(2) @binding(1) var<storage> poses: array<vec4f>;
// `resident/mesh.rs` gives its layout.
@group(2) @binding(2) var<storage> deformation: array<vec4u>;

struct Corner {
    position: vec3f,
    normal: vec3f,
    tangent: vec4f,
}

fn morph_shift(start: u32, vertex: u32) -> vec3f {
    return select(bitcast<vec3f>(deformation[start + vertex].xyz), vec3f(0.0), start == 0u);
}

fn morphed(unposed: Corner, vertex: u32, morphs: u32) -> Corner {
    var corner = unposed;
    for (var entry = 0u; entry < u32(poses[morphs].x); entry++) {
        let shown = poses[morphs + 1u + entry];
        let starts = select(vec4u(0u), deformation[1u + u32(shown.x)], u32(shown.x) < deformation[0].z);
        corner.position += morph_shift(starts.x, vertex) * shown.y;
        corner.normal += morph_shift(starts.y, vertex) * shown.y;
        corner.tangent += vec4f(morph_shift(starts.z, vertex) * shown.y, 0.0);
    }
    return corner;
}

fn joint_rows(joints: u32, joint: u32) -> mat3x4f {
    let first = joints + 1u + 3u * min(joint, u32(poses[joints].x) - 1u);
    return mat3x4f(poses[first], poses[first + 1u], poses[first + 2u]);
}

// A vertex with no weights follows the entity itself.
fn skinned(own: mat4x3f, vertex: u32, joints: u32) -> mat4x3f {
    let sets = deformation[0].x;
    var rows = mat3x4f();
    var total = 0.0;
    for (var index = 0u; index < sets; index++) {
        let first = deformation[0].y + 2u * (vertex * sets + index);
        let which = deformation[first];
        let weights = bitcast<vec4f>(deformation[first + 1u]);
        rows += joint_rows(joints, which.x) * weights.x + joint_rows(joints, which.y) * weights.y
            + joint_rows(joints, which.z) * weights.z + joint_rows(joints, which.w) * weights.w;
        total += dot(weights, vec4f(1.0));
    }
    return transpose(rows) + own * f32(total == 0.0);
}

fn in_world(unposed: Corner, vertex: u32, record: Record) -> Corner {
    var corner = unposed;
    var transform = mat4x3f(record.x_axis, record.y_axis, record.z_axis, record.origin);
    if DEFORMED {
        if record.morphs != NO_POSE {
            corner = morphed(corner, vertex, record.morphs);
        }
        if record.joints != NO_POSE {
            transform = skinned(transform, vertex, record.joints);
        }
    }
    // Scaled to about 1, so that the products below neither vanish nor overflow.
    let reach = max(abs(transform[0]), max(abs(transform[1]), abs(transform[2])));
    let axes = mat3x3f(transform[0], transform[1], transform[2]) * (1.0 / max(max(reach.x, reach.y), max(reach.z, 1e-30)));
    // The cofactor matrix is the inverse transpose times the determinant, which a mirror makes negative.
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let mirror = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0.0);
    return Corner(
        transform * vec4f(corner.position, 1.0),
        safe_normalize(cofactors * corner.normal * mirror),
        vec4f(safe_normalize(axes * corner.tangent.xyz), corner.tangent.w * mirror),
    );
}

fn tint(record: Record) -> vec4f {
    return vec4f(unpack2x16float(record.tint_rg), unpack2x16float(record.tint_ba));
}
