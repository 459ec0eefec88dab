// What every shader of a game may call.

fn api__time() -> f32 {
    return view.time;
}

fn api__camera_position() -> vec3f {
    return view.eye;
}

fn api__camera_forward() -> vec3f {
    return view.forward;
}

fn api__camera_up() -> vec3f {
    return transpose(view.view_from_world)[1].xyz;
}

fn api__picture_size() -> vec2f {
    return view.size;
}
