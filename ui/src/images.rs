//! A game's textures as egui images.

use egui::load::SizedTexture;
use egui::{Context, Id, TextureId};
use leveret_assets::{Handle, Texture};

/// The textures of this pass. They are kept in egui's context, since that is all that a widget's closure has.
#[derive(Clone, Default)]
struct Shown(Vec<Handle<Texture>>);

/// Names a game's texture for egui, as in `ui.image(gui_texture(ui, &portrait))`. It may be one that a camera
/// renders to.
///
/// The result holds for this frame only. It is a point for each pixel, and of no size until the texture has arrived.
pub fn gui_texture(context: &Context, texture: &Handle<Texture>) -> SizedTexture {
    let index = context.data_mut(|data| {
        let Shown(shown) = data.get_temp_mut_or_default(Id::NULL);
        shown.iter().position(|other| other == texture).unwrap_or_else(|| {
            shown.push(texture.clone());
            shown.len() - 1
        })
    });
    let size = texture.get().map_or([0.0; 2], |texture| texture.size().as_vec2().to_array());
    SizedTexture::new(TextureId::User(index as u64), size)
}

pub(crate) fn take(context: &Context) -> Vec<Handle<Texture>> {
    context.data_mut(|data| data.remove_temp::<Shown>(Id::NULL)).unwrap_or_default().0
}
