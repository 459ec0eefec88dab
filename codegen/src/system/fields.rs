//! `Inputs`, `Outputs` and `Other`.
//!
//! The checks here see only spellings, and exist to give early, plain messages. What is sound is decided on real
//! types, when the system is added to a game.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Generics, Ident, Item, Type, parse_quote};

use super::head;
use crate::respan;

pub struct Field {
    pub name: Ident,
    /// As the framework is to fetch it.
    ty: Type,
}

/// One of the three structs.
pub struct Side {
    pub name: &'static str,
    /// Its position in the module, if it is there.
    pub item: Option<usize>,
    pub span: Span,
    pub generics: Generics,
    pub fields: Vec<Field>,
}

/// A field as it is spelt: `Required`, `Team` and `FromParents` for `Changed<Required<Team, FromParents>>`.
struct Spelling {
    word: String,
    subject: String,
    source: Option<(String, Span)>,
}

impl Field {
    fn spelling(&self) -> Option<Spelling> {
        let (mut word, mut arguments) = head(&self.ty)?;
        if word == "Changed" || word == "Option" {
            (word, arguments) = head(arguments.first()?)?;
        }
        let source = arguments.get(1).and_then(|source| Some((head(source)?.0, source.span())));
        let subject = arguments.first()?.to_token_stream().to_string().replace(' ', "");
        Some(Spelling { word, subject, source: source.filter(|(source, _)| source != "FromSelf") })
    }

    fn copy_on_entry(&mut self, leveret: &TokenStream) {
        let ty = &self.ty;
        let on_entry = respan(&quote!(#leveret::__macros::OnEntry), ty.span());
        self.ty = Type::Verbatim(quote_spanned!(ty.span()=> #on_entry<#ty>));
    }
}

impl Spelling {
    fn is_component(&self) -> bool {
        matches!(self.word.as_str(), "Required" | "Optional")
    }

    fn same_data(&self, other: &Self) -> bool {
        let reads_component = |field: &Self| field.is_component() || field.word == "Lookup";
        let same_kind =
            (reads_component(self) && reads_component(other)) || (self.word == other.word && self.word != "Declared");
        same_kind && self.subject == other.subject
    }
}

impl Side {
    pub fn find(items: &[Item], name: &'static str, errors: &mut Vec<Error>) -> Self {
        let mut side =
            Self { name, item: None, span: Span::call_site(), generics: Generics::default(), fields: Vec::new() };
        for (position, item) in items.iter().enumerate() {
            let Item::Struct(item) = item else { continue };
            if item.ident == name.strip_suffix('s').map_or_else(|| format!("{name}s"), str::to_owned) {
                errors.push(Error::new(item.ident.span(), format!("a system's struct is called `{name}`")));
            }
            if item.ident != name {
                continue;
            }
            if let Some(lifetime) = item.generics.lifetimes().next() {
                errors.push(Error::new_spanned(lifetime, format!("`{name}` needs no lifetime. Remove it")));
            } else if let syn::Fields::Unnamed(fields) = &item.fields {
                errors.push(Error::new_spanned(fields, format!("the fields of `{name}` need names")));
            } else {
                let attributes = item.fields.iter().flat_map(|field| &field.attrs);
                for condition in attributes.filter(|attribute| attribute.path().is_ident("cfg")) {
                    errors.push(Error::new_spanned(
                        condition,
                        "a field cannot have `#[cfg]`. Put it on a system of its own, or make the field `Optional`",
                    ));
                }
                (side.item, side.span, side.generics) = (Some(position), item.ident.span(), item.generics.clone());
                side.fields.extend(
                    item.fields
                        .iter()
                        .filter_map(|field| Some(Field { name: field.ident.clone()?, ty: field.ty.clone() })),
                );
            }
        }
        side
    }

    /// Makes each field what a handler gets.
    pub fn rewrite(&self, items: &mut [Item], leveret: &TokenStream) {
        let Some(Item::Struct(item)) = self.item.map(|position| &mut items[position]) else { return };
        let kind = if self.name == "Outputs" { quote!(OutputItem) } else { quote!(InputItem) };
        let phantom = self.fields.is_empty().then(|| quote!(__lifetime: ::core::marker::PhantomData<&'__a ()>));
        let mut named: syn::FieldsNamed = parse_quote!({ #phantom });
        for (declared, Field { ty, .. }) in item.fields.iter().zip(&self.fields) {
            let kind = respan(&quote!(#leveret::__macros::#kind), ty.span());
            named.named.push(syn::Field {
                ty: Type::Verbatim(quote_spanned!(ty.span()=> <#ty as #kind>::Item<'__a>)),
                ..declared.clone()
            });
        }
        named.named.iter_mut().for_each(|field| field.attrs.retain(|attribute| !attribute.path().is_ident("cfg")));
        item.fields = named.into();
        item.generics.params.insert(0, parse_quote!('__a));
        item.generics.type_params_mut().for_each(|parameter| parameter.bounds.push(parse_quote!('static)));
        item.attrs.push(parse_quote!(#[allow(missing_docs, private_interfaces, clippy::manual_non_exhaustive)]));
        for item in items {
            if let Item::Impl(block) = item
                && let Type::Path(path) = &mut *block.self_ty
                && let Some(segment) = path.path.segments.first_mut().filter(|segment| segment.ident == self.name)
            {
                match &mut segment.arguments {
                    syn::PathArguments::AngleBracketed(given)
                        if matches!(given.args.first(), Some(syn::GenericArgument::Lifetime(_))) => {}
                    syn::PathArguments::AngleBracketed(given) => given.args.insert(0, parse_quote!('_)),
                    arguments => *arguments = syn::PathArguments::AngleBracketed(parse_quote!(<'_>)),
                }
            }
        }
    }

    /// The fields as nested pairs. An error about any of them points at the struct.
    pub fn type_list(&self) -> TokenStream {
        self.fields.iter().rev().fold(quote!(()), |rest, Field { ty, .. }| quote_spanned!(self.span=> (#ty, #rest)))
    }

    /// Statements that make an error about a field point at that field.
    pub fn checks(&self, leveret: &TokenStream) -> TokenStream {
        let check = format_ident!("is_{}", self.name.trim_end_matches('s').to_lowercase());
        self.fields.iter().map(|Field { ty, .. }| quote!(#leveret::__macros::#check::<#ty>();)).collect()
    }

    /// A pattern for the nested pairs, and the struct that is made of its parts.
    pub fn unpack(&self) -> (TokenStream, TokenStream) {
        let name = format_ident!("{}", self.name);
        let locals: Vec<_> =
            (0..self.fields.len()).map(|number| format_ident!("__{}{number}", self.name.to_lowercase())).collect();
        let (fields, arguments) =
            (self.fields.iter().map(|field| &field.name), self.generics.params.iter().map(super::parameter_name));
        let pattern = locals.iter().rev().fold(quote!(()), |rest, local| quote!((#local, #rest)));
        let phantom = self.fields.is_empty().then(|| quote!(__lifetime: ::core::marker::PhantomData));
        (pattern, quote!(#name::<#(#arguments),*> { #(#fields: #locals,)* #phantom }))
    }
}

/// Refuses what visibly aliases, and makes an own input that is also an output a copy.
pub fn reconcile(inputs: &mut Side, outputs: &mut Side, leveret: &TokenStream, errors: &mut Vec<Error>) {
    let mut written: Vec<(Ident, Spelling)> = Vec::new();
    for output in &mut outputs.fields {
        let Some(spelling) = output.spelling() else { continue };
        let subject = &spelling.subject;
        if let Some((_, span)) = spelling.source.as_ref().filter(|_| spelling.is_component()) {
            let advice = "an output is the entity's own component, so it takes no source. To change an ancestor, send it an event: `cx.send(To::Ancestors, ..)`";
            errors.push(Error::new(*span, advice));
            drop_source(&mut output.ty);
        } else if let Some((first, _)) = written.iter().find(|(_, first)| first.same_data(&spelling)) {
            errors.push(Error::new_spanned(
                &output.ty,
                format!("`{subject}` is already the output `{first}`. Keep one of them"),
            ));
        }
        written.push((output.name.clone(), spelling));
    }
    for input in &mut inputs.fields {
        let Some(spelling) = input.spelling() else { continue };
        let Some((output, _)) = written.iter().find(|(_, output)| output.same_data(&spelling)) else { continue };
        let (subject, ty) = (&spelling.subject, &input.ty);
        match &spelling.source {
            Some((source, span)) if source == "FromSelfOrParents" || source == "FromWithin" => errors.push(Error::new(
                *span,
                format!("this could be the very `{subject}` that `{output}` writes. Use `FromParents`, and read the entity's own through `outputs.{output}`"),
            )),
            Some(_) => {}
            None if spelling.is_component() => input.copy_on_entry(leveret),
            None if spelling.word == "Lookup" => errors.push(Error::new_spanned(
                ty,
                format!("a system cannot look up `{subject}` on any entity while `{output}` writes it. Look up a copy that another system makes, or ask by event"),
            )),
            None => errors.push(Error::new_spanned(ty, format!("`{subject}` is also an output. Remove this, and read it through `outputs.{output}`"))),
        }
    }
}

/// Refuses what is visibly no component of the other entity, and makes a copy of each that is also an output,
/// whatever its source. Returns whether nothing was refused.
pub fn reconcile_other(other: &mut Side, outputs: &Side, leveret: &TokenStream, errors: &mut Vec<Error>) -> bool {
    let errors_before = errors.len();
    for field in &mut other.fields {
        let Some(spelling) = field.spelling() else { continue };
        let is_written = |output: &Field| output.spelling().is_some_and(|output| output.same_data(&spelling));
        if head(&field.ty).is_some_and(|(word, _)| word == "Changed") {
            errors.push(Error::new_spanned(
                &field.ty,
                "`Changed` never filters events, so `Other` cannot have it. Keep only what is inside it",
            ));
        } else if matches!(spelling.word.as_str(), "Res" | "ThreadBound" | "Lookup" | "Declared") {
            let advice = format!(
                "`Other` has only `Required`, `Optional` and `Without` components. Move this `{}` to `Inputs`",
                spelling.word
            );
            errors.push(Error::new_spanned(&field.ty, advice));
        } else if spelling.is_component() && outputs.fields.iter().any(is_written) {
            field.copy_on_entry(leveret);
        }
    }
    errors.len() == errors_before
}

fn drop_source(ty: &mut Type) {
    if let Type::Path(path) = ty
        && let Some(syn::PathArguments::AngleBracketed(arguments)) =
            path.path.segments.last_mut().map(|segment| &mut segment.arguments)
    {
        arguments.args = arguments.args.iter().take(1).cloned().collect();
    }
}
