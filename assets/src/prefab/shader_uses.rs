//! Where a prefab gives parameters to shaders. Those load later than it does, so a check compares the two afterwards.

use std::collections::BTreeMap;

use leveret_core::reflect::{StateType, Value};

use super::Prefab;
use super::sources::Sources;
use super::tree::Merged;
use crate::server::path::shown;
use crate::shader::wgsl::Use;
use crate::{Handle, MeshRenderer, ScreenEffects, Shader, ShaderParameter};

/// Each place is a file, a line and a column.
pub(super) struct ShaderUse {
    shader: Handle<Shader>,
    wanted: Use,
    place: String,
    parameters: Vec<(String, ShaderParameter, String)>,
}

impl ShaderUse {
    /// Those of one component, whose value with all its fields is `whole`.
    pub fn all_in(merged: &Merged, whole: &Value, sources: &Sources) -> Vec<Self> {
        // Of the layers that say most about a part, the last is the one that counted.
        let find = |steps: &[&str]| {
            let path = Vec::from_iter(steps.iter().map(ToString::to_string));
            let places = merged.origins.iter().map(|(file, written)| (*file, written.follow(&path)));
            places.max_by_key(|(_, (followed, _))| *followed)
        };
        let place = |steps: &[&str]| {
            let file = |file| shown(&sources.document(file).path);
            find(steps).map(|(it, (_, at))| format!("{}:{}:{}", file(it), at.line, at.column)).unwrap_or_default()
        };
        let new = |within: &str, shader: &Handle<Shader>, wanted, parameters: &BTreeMap<String, ShaderParameter>| {
            let placed = |(name, value): (&String, &ShaderParameter)| {
                (name.clone(), value.clone(), place(&[within, "parameters", name]))
            };
            let (place, parameters) = (place(&[within, "shader"]), parameters.iter().map(placed).collect());
            Self { shader: shader.clone(), wanted, place, parameters }
        };

        let names_a_shader = || find(&["material", "shader"]).is_some_and(|(_, (followed, _))| followed == 2);
        if merged.ty == StateType::of_component::<MeshRenderer>() && names_a_shader() {
            let material = whole.to::<MeshRenderer>().ok().and_then(|renderer| renderer.material.get());
            let used =
                material.and_then(|it| Some(new("material", it.shader.as_ref()?, Use::Material, &it.parameters)));
            Vec::from_iter(used)
        } else if merged.ty == StateType::of_component::<ScreenEffects>() {
            let effects = whole.to::<ScreenEffects>().unwrap_or_default().0.into_iter().enumerate();
            effects.map(|(index, it)| new(&index.to_string(), &it.shader, Use::Effect, &it.parameters)).collect()
        } else {
            Vec::new()
        }
    }

    fn check(&self, found: &mut Vec<Misfit>) {
        let Some(shader) = self.shader.get() else { return };
        let mut fits = |place: &String, parameters: BTreeMap<_, _>| {
            let report = |cause| found.push(Misfit { place: place.clone(), cause });
            shader.linkable().bind(&self.shader, self.wanted, &parameters, report).is_some()
        };
        if fits(&self.place, BTreeMap::new()) {
            for (name, value, place) in &self.parameters {
                fits(place, [(name.clone(), value.clone())].into());
            }
        }
    }
}

/// What a renderer would say of something that a prefab gives a shader.
pub(crate) struct Misfit {
    pub place: String,
    pub cause: String,
}

impl Prefab {
    /// Of the shaders that have loaded.
    pub(crate) fn find_misfits(&self, found: &mut Vec<Misfit>) {
        self.shader_uses.iter().for_each(|used| used.check(found));
    }
}
