//! How files spell bindings, and what players are shown.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use leveret_core::reflect::{DataError, nearest};

use super::binding::DEFAULT_DEAD_ZONE;
use super::{Axis, Binding, Button, Control, GamepadButton, Key, Modifiers, MouseButton, Stick};

const MODIFIERS: [(&str, Modifiers); 4] =
    [("Ctrl", Modifiers::CTRL), ("Shift", Modifiers::SHIFT), ("Alt", Modifiers::ALT), ("Super", Modifiers::SUPER)];
const MOST_SCALE: f32 = 1e6;

fn named_controls() -> impl Iterator<Item = Control> {
    let keys = Key::ALL.iter().map(|&key| Button::Key(key));
    let mouse = MouseButton::ALL.iter().map(|&button| Button::Mouse(button));
    let gamepad = GamepadButton::ALL.iter().map(|&button| Button::Gamepad(button));
    let sticks = [Stick::Left, Stick::Right].map(|of| [Axis::Stick(of), Axis::StickX(of), Axis::StickY(of)]);
    let axes = [Axis::Mouse, Axis::MouseX, Axis::MouseY, Axis::Wheel].into_iter().chain(sticks.into_iter().flatten());
    keys.chain(mouse).chain(gamepad).map(Control::Button).chain(axes.map(Control::Axis))
}

fn spell(control: Control) -> String {
    match control {
        Control::Button(Button::Key(key)) => format!("{key:?}"),
        Control::Button(Button::Mouse(wheel @ (MouseButton::WheelUp | MouseButton::WheelDown))) => format!("{wheel:?}"),
        Control::Button(Button::Mouse(button)) => format!("Mouse{button:?}"),
        Control::Button(Button::Gamepad(button)) => match format!("{button:?}") {
            name if ["Stick", "Trigger", "Bumper"].iter().any(|word| name.contains(word)) => name,
            name => format!("Pad{name}"),
        },
        Control::Axis(Axis::Buttons(..) | Axis::Cross(_)) => {
            Vec::from_iter(control.buttons().map(Control::Button).map(spell)).join("/")
        }
        Control::Axis(Axis::Stick(stick)) => format!("{stick:?}Stick"),
        Control::Axis(Axis::StickX(stick)) => format!("{stick:?}StickX"),
        Control::Axis(Axis::StickY(stick)) => format!("{stick:?}StickY"),
        Control::Axis(axis) => format!("{axis:?}"),
    }
}

/// What is shown to players under this name, or is often called by it. Its spelling may be nothing like it.
fn known_as(name: &str) -> Option<Control> {
    let plain = |name: &str| name.to_lowercase().replace(' ', "");
    let name = plain(name);
    let shown = match &*name {
        "lmb" | "leftclick" | "leftmouse" | "click" => "leftmousebutton".to_owned(),
        "rmb" | "rightclick" | "rightmouse" => "rightmousebutton".to_owned(),
        "mmb" | "middleclick" | "middlemouse" => "middlemousebutton".to_owned(),
        "lshift" | "lctrl" | "lalt" => name.replacen('l', "left", 1),
        "rshift" | "rctrl" | "ralt" => name.replacen('r', "right", 1),
        _ => name,
    };
    named_controls().find(|&control| plain(&Binding::from(control).to_string()) == shown)
}

fn named_control(name: &str) -> Result<Control, DataError> {
    let is_digit = name.len() == 1 && name.bytes().all(|byte| byte.is_ascii_digit());
    let wanted = if is_digit { &format!("Digit{name}") } else { name };
    named_controls().find(|&control| spell(control).eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let names = Vec::from_iter(named_controls().map(spell));
        let start = name.to_lowercase().replace("ctrl", "control");
        let longer = names.iter().find(|known| start.len() > 2 && known.to_lowercase().starts_with(&start));
        let arrow = names.iter().find(|known| known.to_lowercase() == format!("arrow{start}"));
        let usual = known_as(name).map(spell);
        let meant = arrow.or(usual.as_ref()).or(longer).map(String::as_str);
        let meant = meant.or_else(|| nearest(name, names.iter().map(String::as_str)));
        let hint = meant.map(|meant| format!(". Did you mean `{meant}`?")).unwrap_or_default();
        DataError::new(format_args!("there is no button or axis `{name:.40}`{hint}"))
    })
}

fn control(text: &str) -> Result<Control, DataError> {
    let button = |name| match named_control(name)? {
        Control::Button(button) => Ok(button),
        Control::Axis(_) => Err(DataError::new(format_args!("`{name}` is an axis, and only buttons join with `/`"))),
    };
    match Vec::from_iter(text.split('/').take(5))[..] {
        [only] => named_control(only),
        ref names if names.contains(&"") => Err(DataError::new("`/` stands between buttons. The key is `Slash`")),
        [negative, positive] => Ok(Control::Axis(Axis::Buttons(button(negative)?, button(positive)?))),
        [up, left, down, right] => {
            Ok(Control::Axis(Axis::Cross([button(up)?, button(left)?, button(down)?, button(right)?])))
        }
        _ => Err(DataError::new("join two buttons, as in `A/D`, or four, as in `W/A/S/D`")),
    }
}

impl FromStr for Binding {
    type Err = DataError;

    fn from_str(text: &str) -> Result<Self, DataError> {
        let mut text = Vec::from_iter(text.split_whitespace()).join(" ");
        for sign in ["+", "/", "="] {
            text = Vec::from_iter(text.split(sign).map(str::trim)).join(sign);
        }
        let mut words = text.split(' ');
        let mut chord = words.next().unwrap_or_default().rsplit('+');
        let last = chord.next().filter(|last| !last.is_empty());
        let mut binding = Self::from(control(last.ok_or_else(|| DataError::new("a button or axis is missing"))?)?);
        for name in chord {
            let Some(&(_, modifier)) = MODIFIERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
                let cause = format_args!("`{name:.40}` is no modifier. They are `Ctrl`, `Shift`, `Alt` and `Super`");
                return Err(DataError::new(cause));
            };
            binding.modifiers = binding.modifiers | modifier;
        }
        for word in words {
            let number = |text: &str, least: f32, most: f32| {
                let number = text.parse().ok().filter(|number| (least..=most).contains(number));
                number.ok_or_else(|| DataError::new(format_args!("`{word:.40}` needs a number from {least} to {most}")))
            };
            match word.split_once('=') {
                None if word == "invert" => binding.invert = true,
                Some(("scale", text)) => binding.scale = number(text, -MOST_SCALE, MOST_SCALE)?,
                Some(("dead_zone", text)) => binding.dead_zone = number(text, 0.0, 0.95)?,
                _ => {
                    return Err(DataError::new(format_args!(
                        "`{word:.40}` is not `invert`, `scale=N` or `dead_zone=N`. Several bindings go in a list: `[Space, PadSouth]`"
                    )));
                }
            }
        }
        Ok(binding)
    }
}

impl TryFrom<String> for Binding {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        text.parse()
    }
}

/// As a file spells it, which parses back.
impl From<&Binding> for String {
    fn from(binding: &Binding) -> Self {
        let mut text = format!("{}{}", Prefix(binding.modifiers), spell(binding.control));
        if binding.scale != 1.0 {
            _ = write!(text, " scale={}", binding.usable_scale().clamp(-MOST_SCALE, MOST_SCALE));
        }
        if binding.invert {
            text.push_str(" invert");
        }
        if binding.dead_zone != DEFAULT_DEAD_ZONE {
            _ = write!(text, " dead_zone={}", binding.usable_dead_zone());
        }
        text
    }
}

struct Prefix(Modifiers);

impl Display for Prefix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        MODIFIERS.iter().filter(|(_, key)| self.0.contains(*key)).try_for_each(|(name, _)| write!(f, "{name}+"))
    }
}

/// `LeftStickUp` as `Left stick up`. A lone last letter keeps its case.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for (position, letter) in name.char_indices() {
        let starts_word = position > 0 && !letter.is_ascii_lowercase();
        words.extend(starts_word.then_some(' '));
        words.push(if starts_word && position + 1 < name.len() { letter.to_ascii_lowercase() } else { letter });
    }
    words
}

fn key_label(key: Key) -> String {
    let sign = match key {
        Key::Backquote => "`",
        Key::Minus => "-",
        Key::Equal => "=",
        Key::BracketLeft => "[",
        Key::BracketRight => "]",
        Key::Backslash => "\\",
        Key::Semicolon => ";",
        Key::Quote => "'",
        _ => "",
    };
    let name = format!("{key:?}").replace("Control", "Ctrl");
    match () {
        () if !sign.is_empty() => sign.to_owned(),
        () if let Some(digit) = name.strip_prefix("Digit") => digit.to_owned(),
        () if let Some(way) = name.strip_prefix("Arrow") => format!("{way} arrow"),
        () if let Some(modifier) = name.strip_suffix("Left") => format!("Left {modifier}"),
        () if let Some(modifier) = name.strip_suffix("Right") => format!("Right {modifier}"),
        () if name.len() <= 3 => name,
        () => in_words(&name),
    }
}

impl Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use GamepadButton::{Down, East, Left, North, Right, Select, South, Start, Up, West};
        f.pad(&match *self {
            Self::Key(key) => key_label(key),
            Self::Mouse(wheel @ (MouseButton::WheelUp | MouseButton::WheelDown)) => in_words(&format!("{wheel:?}")),
            Self::Mouse(button) => format!("{button:?} mouse button"),
            Self::Gamepad(South) => "Pad A".to_owned(),
            Self::Gamepad(East) => "Pad B".to_owned(),
            Self::Gamepad(West) => "Pad X".to_owned(),
            Self::Gamepad(North) => "Pad Y".to_owned(),
            Self::Gamepad(way @ (Up | Down | Left | Right)) => format!("D-pad {}", format!("{way:?}").to_lowercase()),
            Self::Gamepad(middle @ (Select | Start)) => format!("{middle:?}"),
            Self::Gamepad(button) => in_words(&format!("{button:?}")),
        })
    }
}

impl Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let control = Control::Axis(*self);
        f.pad(&match self {
            Self::Buttons(..) | Self::Cross(_) => {
                Vec::from_iter(control.buttons().map(|button| button.to_string())).join(" / ")
            }
            _ => in_words(&spell(control)),
        })
    }
}

impl Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let control: &dyn Display = match &self.control {
            Control::Button(button) => button,
            Control::Axis(axis) => axis,
        };
        f.pad(&format!("{}{control}", Prefix(self.modifiers)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_reads_back_as_it_is_written_and_has_a_name_of_its_own() {
        let mut shown = std::collections::BTreeSet::new();
        for control in named_controls() {
            let binding = Binding { scale: -0.1, invert: true, dead_zone: 0.3, ..Binding::from(control) };
            let binding = binding.with(Modifiers::CTRL | Modifiers::ALT);
            assert_eq!(String::from(&binding).parse(), Ok(binding));
            assert!(shown.insert(binding.to_string()), "{binding}");
        }
    }
}
