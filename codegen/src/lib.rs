//! Leveret's build-time step. Use these macros through the `leveret` crate.

mod derive;
mod system;

use proc_macro::TokenStream;
use proc_macro_crate::{FoundCrate, crate_name};
use quote::{format_ident, quote};

/// Makes a module a system, and defines a function of the same name to pass to `add_system`.
///
/// The module holds a struct `Inputs`, a struct `Outputs`, and handlers. Either struct may be left out.
///
/// | Handler | Runs |
/// |---|---|
/// | `frame_start` | Before all else in a frame, while the world may be unsettled. Assets arrive here |
/// | `fixed_update` | In each fixed step |
/// | `simulate` | In each fixed step, after `fixed_update` has settled. Physics runs here |
/// | `update`, `late_update` | Once a frame |
/// | `after_settle` | Whenever the world has settled. World transforms are computed here |
/// | `after_load` | After a save or snapshot is restored, to rebuild what it leaves out |
/// | `on_match`, `on_unmatch` | When an entity starts or stops matching |
/// | Any other `on_…` | For each event of the type of its parameter |
///
/// A handler takes any of `&Inputs`, `&mut Outputs` and `&mut Context`, in any order. One that takes only
/// `&mut World` is exclusive. `on_unmatch` takes only `&mut Hook` or `&mut Context`.
///
/// Options: `stage = Gameplay`, `before = other`, `after = other` and `run_if = test`. The last three may repeat.
#[proc_macro_attribute]
pub fn system(options: TokenStream, module: TokenStream) -> TokenStream {
    system::expand(options.into(), module.into()).into()
}

/// Makes a type a component. Every field must be `Data`, or marked `#[data(skip)]`.
///
/// `#[component(requires(A, B), on_add = f, on_remove = g)]` adds default components along with it,
/// and names hooks of the form `fn(&mut Self, &mut Hook)`. `owns(A)` is `requires(A)` that is removed with it too.
/// `tracked` lets a `Reader` tell which values changed.
#[proc_macro_derive(Component, attributes(component, data))]
pub fn component(item: TokenStream) -> TokenStream {
    derive::expand(item.into(), Some("Component")).into()
}

/// Makes a type a resource. Every field must be `Data`, or marked `#[data(skip)]`.
#[proc_macro_derive(Resource, attributes(data))]
pub fn resource(item: TokenStream) -> TokenStream {
    derive::expand(item.into(), Some("Resource")).into()
}

/// Makes a type an event. Every field must be `Data`, or marked `#[data(skip)]`.
///
/// With `#[event(everyone)]` it goes to everyone, whoever it is sent to.
#[proc_macro_derive(Event, attributes(data, event))]
pub fn event(item: TokenStream) -> TokenStream {
    derive::expand(item.into(), Some("Event")).into()
}

/// Lets a type be a field of a component, resource or event.
///
/// These options of `#[data(..)]` serve the other derives too.
///
/// | On a type | Means |
/// |---|---|
/// | `was = "Old"` | Its name in earlier saves. Fields and variants take this too |
/// | `from(A, B)` | Files may also write an `A` or a `B`, which `TryFrom` converts |
/// | `stored = S` | It is written as an `S`, by `From<&Self> for S` and `TryFrom<S> for Self` |
/// | `transient` | A resource that is no part of files, saves or the state hash. Its fields may be anything |
/// | `internal` | Saves hold it, but files cannot write it. They may read its `read_only` fields |
/// | `review = f` | A prefab is checked with its `fn(&Self, &mut Review)`, for faults that lie between fields |
/// | `bound(T: Data)` | What a generic type asks of its parameters, in place of `Data` for each that a field holds |
/// | `button("Label", f)` | An inspector offers `fn(&mut Self)`. Add `while_playing` to refuse it otherwise |
///
/// | On a field | Means |
/// |---|---|
/// | `skip` | Left out of files, saves and the state hash. Provisional handles in it are not replaced |
/// | `internal` | Saved and hashed, but left out of files and inspectors |
/// | `flatten` | A file writes this enum's variant as a key beside the other fields |
/// | `default = value` | What it is when left out or skipped |
/// | `positive`, `positive_or_zero`, `range(min, max)` | The numbers that files and inspectors may give it |
/// | `hidden`, `shown`, `read_only`, `locked` | What an inspector does with it |
/// | `get = f`, `set = f` | Its `fn(&Self) -> T` and `fn(&mut Self, T) -> Result<(), impl Display>` |
/// | `no_sync` | Its setter is not called when a native object is created |
/// | `native = f` | It is the component's `Native`, whose object `f` creates |
#[proc_macro_derive(Data, attributes(data))]
pub fn data(item: TokenStream) -> TokenStream {
    derive::expand(item.into(), None).into()
}

/// Lets files and saves name a microscene's node. Its fields are as for `Data`. Implement the trait beside it.
#[proc_macro_derive(Node, attributes(data))]
pub fn node(item: TokenStream) -> TokenStream {
    derive::expand_member(item.into(), &quote!(microscenes::Node)).into()
}

/// Lets files and saves name a microscene's stack. Its fields are as for `Data`. Implement the trait beside it.
#[proc_macro_derive(Stack, attributes(data))]
pub fn stack(item: TokenStream) -> TokenStream {
    derive::expand_member(item.into(), &quote!(microscenes::Stack)).into()
}

/// Lets files and saves name a behaviour tree's condition. Its fields are as for `Data`. Implement the trait beside it.
#[proc_macro_derive(Condition, attributes(data))]
pub fn condition(item: TokenStream) -> TokenStream {
    derive::expand_member(item.into(), &quote!(behaviour::Condition)).into()
}

/// Lets files and saves name a state machine's state. Its fields are as for `Data`. Implement the trait beside it.
#[proc_macro_derive(State, attributes(data))]
pub fn state(item: TokenStream) -> TokenStream {
    derive::expand_member(item.into(), &quote!(states::State)).into()
}

/// The path to a package, under whichever name the calling crate knows it.
fn path_to(package: &str) -> Option<proc_macro2::TokenStream> {
    let name = match crate_name(package).ok()? {
        FoundCrate::Itself => format_ident!("{}", package.replace('-', "_")),
        FoundCrate::Name(name) => format_ident!("{name}"),
    };
    Some(quote!(::#name))
}

fn framework() -> proc_macro2::TokenStream {
    path_to("leveret-core").or_else(|| path_to("leveret")).unwrap_or_else(|| quote!(::leveret))
}

fn systems() -> proc_macro2::TokenStream {
    path_to("leveret-systems").unwrap_or_else(|| {
        let leveret = path_to("leveret").unwrap_or_else(|| quote!(::leveret));
        quote!(#leveret::systems)
    })
}

/// The same tokens, so that errors in them point at `span`.
fn respan(tokens: &proc_macro2::TokenStream, span: proc_macro2::Span) -> proc_macro2::TokenStream {
    let moved = tokens.clone().into_iter().map(|mut token| {
        token.set_span(span);
        token
    });
    moved.collect()
}
