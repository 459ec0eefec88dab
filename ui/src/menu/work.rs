//! What the player's picks do to the game. Nothing here knows how a menu is drawn.

use leveret_core::prelude::*;
use leveret_core::reflect::{Kind, Value};
use leveret_systems::microscenes::ControlGraph;
use leveret_systems::states::ControlMachine;
use leveret_systems::states::modes::CurrentMode;

use super::{Menu, MenuAction, MenuControl, MenuItem, items};
use crate::{EntityField, ShownIn};

/// What the player did to a menu. It is picked as input, so a replay or a test can send it too.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub enum WorkMenu {
    /// To a button.
    Press,
    /// To a slider, its value; to a toggle, 0 or 1; to a choice, a position from 0.
    Set(f32),
    /// To a menu.
    Back,
}

/// The player has worked an item, or gone back from a menu. It goes to that entity and those above it.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct MenuUsed {
    /// The item or menu.
    pub entity: Entity,
    /// What was done, with the value that was taken.
    pub work: WorkMenu,
}

/// The player has chosen to quit. It goes to everyone, and an `App` ends the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
#[event(everyone)]
#[non_exhaustive]
pub struct QuitChosen;

#[system(stage = Input)]
pub(crate) mod work_menus {
    use super::*;

    struct Inputs {
        _parent: Required<Menu, FromSelfOrParents>,
    }

    fn on_work(&work: &WorkMenu, cx: &mut Context) {
        cx.apply(cx.entity(), move |world, entity| match carry_out(world, entity, work) {
            Ok(work) => world.send((To::Itself | To::Ancestors).of(entity), MenuUsed { entity, work }),
            Err(cause) => world.report(format_args!("`{}` refuses `{work:?}`: {cause}", world.path(entity))),
        });
    }
}

fn carry_out(world: &mut World, entity: Entity, work: WorkMenu) -> Result<WorkMenu, String> {
    let (page, menu) = Menu::trail(world).pop().ok_or("no menu is showing")?;
    let item = items(world, page).find(|(item, _)| *item == entity).map(|(_, item)| item);
    let closing = world.has::<MenuItem>(page).then_some(MenuAction::Close);
    let back = || closing.into_iter().chain(menu.back.iter().cloned()).collect();
    let is_shut_in = !world.has::<Menu>(entity) && items(world, entity).next().is_some();
    let actions: Vec<_> = match (work, item) {
        (WorkMenu::Back, _) if entity == page => back(),
        (WorkMenu::Back, _) | (_, None) => return Err(format!("the menu that shows is `{}`", world.path(page))),
        (_, Some(item)) if !item.available => return Err("it is not available".into()),
        (WorkMenu::Press, _) if is_shut_in => return Err("it has items below it, but no `Menu` to list them".into()),
        (WorkMenu::Press, Some(MenuItem { control: MenuControl::Back, .. })) => {
            let actions: Vec<_> = back();
            Some(actions).filter(|actions| !actions.is_empty()).ok_or("its menu is no submenu, and has no `back`")?
        }
        (WorkMenu::Press, Some(MenuItem { control: MenuControl::Button(actions), .. })) => actions.clone(),
        (WorkMenu::Press, _) => return Err("it is no button".into()),
        (WorkMenu::Set(value), Some(item)) => return set(world, entity, item.clone(), value).map(WorkMenu::Set),
    };
    if let Some(submenu) = world.get_mut::<Menu>(entity).filter(|_| entity != page) {
        submenu.is_open = true;
    }
    actions.into_iter().try_for_each(|action| act(world, page, action)).map(|()| work)
}

fn act(world: &mut World, page: Entity, action: MenuAction) -> Result<(), String> {
    let modes = world.resource::<CurrentMode>().map(CurrentMode::root).filter(|&root| root != Entity::NONE);
    let modes = modes.ok_or("the game has no modes. Give its root entity `GameModes`");
    match action {
        MenuAction::Send(event) => world.act_as(page, |_, cx| event.send(To::Everyone, cx)),
        MenuAction::SendTo { target, event } => world.act_as(page, |_, cx| event.send(target, cx)),
        MenuAction::ChangeMode(mode) => world.send(modes?, ControlMachine::Change(mode)),
        MenuAction::RemoveMode => world.send(modes?, ControlMachine::Remove),
        MenuAction::SetMode(mode) => {
            world.send(modes?, ControlMachine::Clear);
            world.send(modes?, ControlMachine::Change(mode));
        }
        // An event would not reach a disabled entity.
        MenuAction::StartGraph(target) => {
            ControlGraph::Start.carry_out(world, target).map_err(|error| error.to_string())?
        }
        MenuAction::Enable(target) => world.set_enabled(target, true).map_err(|error| error.to_string())?,
        MenuAction::Disable(target) => world.set_enabled(target, false).map_err(|error| error.to_string())?,
        MenuAction::Close if !world.has::<MenuItem>(page) => {
            return Err("`Close` is for submenus. Hide this menu with `RemoveMode` or `Disable`".into());
        }
        MenuAction::Close => close(world, page),
        MenuAction::Quit => world.send(To::Everyone, QuitChosen),
    }
    Ok(())
}

fn close(world: &mut World, menu: Entity) {
    world.get_mut::<Menu>(menu).into_iter().for_each(|menu| menu.is_open = false);
}

fn set(world: &mut World, entity: Entity, mut item: MenuItem, value: f32) -> Result<f32, String> {
    item.control.set(value);
    let value = item.control.value().filter(|_| item.preference.is_none()).ok_or("it holds no value of the game's")?;
    if let Some(field) = &item.field {
        let (holder, old) = field.find(world, entity).ok_or_else(|| format!("it finds no `{}`", field.name))?;
        let new = match (old, variants(field).nth(value as usize)) {
            (Value::Bool(_), _) => Value::Bool(value != 0.0),
            (Value::Int(_), _) => Value::Int(value.round() as i128),
            (Value::Variant(..), Some(name)) => Value::Text(name.into()),
            _ => Value::Float(value.into()),
        };
        let new = field.name.path().convert(&new);
        new.and_then(|new| field.name.set(world, holder, new)).map_err(|error| error.to_string())?;
    }
    world.get_mut::<MenuItem>(entity).into_iter().for_each(|item| item.control.set(value));
    Ok(value)
}

/// A field's value, as [`WorkMenu::Set`] counts it.
pub(super) fn read(world: &World, item: Entity, field: &EntityField) -> Option<f32> {
    match field.find(world, item)?.1 {
        Value::Bool(is_on) => Some(is_on.into()),
        Value::Variant(name, _) => variants(field).position(|other| other == name).map(|position| position as f32),
        other => other.as_f64().map(|number| number as f32),
    }
}

fn variants(field: &EntityField) -> impl Iterator<Item = &'static str> {
    let variants = if let Kind::Enum(variants) = field.name.path().shape().kind { variants } else { &[] };
    variants.iter().map(|variant| variant.name)
}

/// A menu that shows again starts from its top page.
#[system(stage = Last)]
pub(crate) mod close_menus {
    use super::*;

    struct Inputs {
        menu: Required<Menu>,
        modes: Optional<ShownIn, FromSelfOrParents>,
        mode: Option<Res<CurrentMode>>,
    }

    fn late_update(inputs: &Inputs, cx: &mut Context) {
        if inputs.menu.is_open && inputs.modes.is_some_and(|modes| !modes.allows(inputs.mode)) {
            cx.apply(cx.entity(), close);
        }
    }

    fn on_unmatch(hook: &mut Hook) {
        let menu = hook.entity();
        hook.defer(move |world| close(world, menu));
    }
}
