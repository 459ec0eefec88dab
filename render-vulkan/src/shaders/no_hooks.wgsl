// Stands where `material_hooks.wgsl` does for a material with a game's shader.

fn hooked_vertex(standard: Varying, local_position: vec3f, record: Record) -> Varying {
    return standard;
}

fn hooked_surface(in: Varying, fragment: Fragment) -> Surface {
    return standard_surface(fragment);
}
