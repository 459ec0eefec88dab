//! A type as its `#[data(..)]` attributes describe it.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::Parse;
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Error, Expr, Ident, LitStr, Member, Result, Token, Type, Visibility};

const TYPE_OPTIONS: &str = "a type's options are `was = \"Old\"`, `from(A, B)`, `stored = Other`, `transient`, \
     `internal`, `review = f`, `bound(T: Trait)` and `button(\"Label\", method)`";
const FIELD_OPTIONS: &str = "a field's options are `skip`, `default = value`, `was = \"old\"`, `positive`, \
     `positive_or_zero`, `range(min, max)`, `internal`, `flatten`, `hidden`, `shown`, `read_only`, `locked`, `get = f`, \
     `set = f`, `no_sync` and `native = f`";

/// What types, variants and fields all have.
#[derive(Default)]
pub struct Naming {
    pub doc: String,
    pub was: Vec<LitStr>,
}

pub struct Button {
    pub label: Expr,
    pub method: Expr,
    pub while_playing: bool,
}

#[derive(Default)]
pub struct Item<'a> {
    pub naming: Naming,
    pub is_enum: bool,
    /// A struct has one. A type that is transient or stored as another has none.
    pub cases: Vec<Case<'a>>,
    pub forms: Vec<Type>,
    pub stored: Option<Type>,
    pub transient: bool,
    pub internal: bool,
    pub review: Option<Expr>,
    pub buttons: Vec<Button>,
    /// In place of those that its fields suggest.
    pub bounds: Option<Vec<syn::WherePredicate>>,
    /// The field that holds its native object, and the function that creates that.
    pub native: Option<(Member, Expr)>,
}

/// A struct, or a variant.
pub struct Case<'a> {
    pub path: TokenStream,
    pub name: String,
    pub naming: Naming,
    pub parts: Vec<Part<'a>>,
}

/// A field.
pub struct Part<'a> {
    pub member: Member,
    /// In files. Skipped fields of a tuple are not counted.
    pub name: String,
    pub ty: &'a Type,
    pub naming: Naming,
    pub skipped: bool,
    pub default: Option<Expr>,
    pub native: Option<Expr>,
    pub getter: Option<Expr>,
    pub setter: Option<Expr>,
    /// A variant of `Limit`.
    pub limit: Option<TokenStream>,
    /// Calls that set the rest.
    pub flags: TokenStream,
}

/// Reads the doc comment and `was`, and passes other options on.
fn read(attributes: &[Attribute], mut other: impl FnMut(&str, ParseNestedMeta<'_>) -> Result<()>) -> Result<Naming> {
    let mut naming = Naming::default();
    for attribute in attributes {
        if let Ok(doc) = attribute.meta.require_name_value()
            && doc.path.is_ident("doc")
            && let Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) = &doc.value
        {
            let line = line.value();
            naming.doc.extend([line.strip_prefix(' ').unwrap_or(&line), "\n"]);
        } else if attribute.path().is_ident("data") {
            attribute.parse_nested_meta(|option| match option.path.get_ident().map(Ident::to_string).as_deref() {
                Some("was") => option.value()?.parse().map(|old| naming.was.push(old)),
                name => other(name.unwrap_or_default(), option),
            })?;
        }
    }
    // Examples are for programmers, and the rest for tooltips.
    naming.doc = naming.doc.split("```").next().unwrap_or_default().trim().to_owned();
    Ok(naming)
}

fn list<T: Parse>(option: &ParseNestedMeta<'_>) -> Result<Vec<T>> {
    let inside;
    syn::parenthesized!(inside in option.input);
    Ok(Punctuated::<T, Token![,]>::parse_terminated(&inside)?.into_iter().collect())
}

fn button(option: &ParseNestedMeta<'_>) -> Result<Button> {
    let (label, method, while_playing) = match &list::<Expr>(option)?[..] {
        [label, method] => (label.clone(), method.clone(), false),
        [label, method, Expr::Path(flag)] if flag.path.is_ident("while_playing") => {
            (label.clone(), method.clone(), true)
        }
        _ => return Err(option.error("write `button(\"Label\", Self::method)`, with `while_playing` third if need be")),
    };
    Ok(Button { label, method, while_playing })
}

impl<'a> Item<'a> {
    pub fn parse(input: &'a DeriveInput, kind: Option<&str>) -> Result<Self> {
        let mut item = Self::default();
        item.naming = read(&input.attrs, |name, option| {
            match name {
                "from" => item.forms.extend(list(&option)?),
                "stored" => item.stored = Some(option.value()?.parse()?),
                "internal" => item.internal = true,
                "review" => item.review = Some(option.value()?.parse()?),
                "bound" => item.bounds.get_or_insert_default().extend(list(&option)?),
                "button" => item.buttons.push(button(&option)?),
                "transient" if kind == Some("Resource") => item.transient = true,
                "transient" => return Err(option.error("only a resource can be transient. Mark fields `skip` instead")),
                _ => return Err(option.error(TYPE_OPTIONS)),
            }
            Ok(())
        })?;
        match &input.data {
            _ if item.transient => {}
            syn::Data::Union(_) if item.stored.is_some() => {}
            syn::Data::Struct(data) => {
                let parts = parts(&data.fields, Some(&input.vis))?;
                item.cases.push(Case { path: quote!(Self), name: String::new(), naming: Naming::default(), parts });
            }
            syn::Data::Enum(data) => {
                item.is_enum = true;
                for syn::Variant { ident, fields, attrs, .. } in &data.variants {
                    let naming =
                        read(attrs, |_, option| Err(option.error("a variant's one option is `was = \"Old\"`")))?;
                    let name = ident.unraw().to_string();
                    item.cases.push(Case { path: quote!(Self::#ident), name, naming, parts: parts(fields, None)? });
                }
            }
            syn::Data::Union(_) => {
                return Err(Error::new(input.ident.span(), "a union cannot be game state. Use an enum"));
            }
        }
        let natives = item.parts().filter_map(|part| Some((part.member.clone(), part.native.clone()?)));
        let mut natives: Vec<_> = natives.collect();
        if let Some((_, misplaced)) = natives.get(usize::from(kind == Some("Component"))) {
            return Err(Error::new_spanned(misplaced, "only a component has a native object, and only one"));
        }
        item.native = natives.pop();
        if item.stored.is_some() {
            item.cases.clear();
        }
        Ok(item)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part<'a>> + use<'a, '_> {
        self.cases.iter().flat_map(|case| &case.parts)
    }
}

impl Case<'_> {
    /// The fields that are not skipped.
    pub fn kept(&self) -> impl Iterator<Item = &Part<'_>> {
        self.parts.iter().filter(|part| !part.skipped)
    }
}

/// `owner` is the visibility of a struct, and `None` for a variant.
fn parts<'a>(fields: &'a syn::Fields, owner: Option<&Visibility>) -> Result<Vec<Part<'a>>> {
    let mut parts = Vec::<Part<'a>>::new();
    for (field, member) in fields.iter().zip(fields.members()) {
        let position = parts.iter().filter(|part| !part.skipped).count();
        let mut part = Part {
            member,
            name: field.ident.as_ref().map_or_else(|| position.to_string(), |name| name.unraw().to_string()),
            ty: &field.ty,
            naming: Naming::default(),
            skipped: false,
            default: None,
            native: None,
            getter: None,
            setter: None,
            limit: None,
            flags: TokenStream::new(),
        };
        let mut shown = false;
        part.naming = read(&field.attrs, |name, option| match name {
            "get" | "set" | "native" if owner.is_none() => Err(option.error("only a struct's field can have this")),
            _ => {
                shown |= matches!(name, "shown" | "get" | "set" | "read_only");
                part.take(name, &option)
            }
        })?;
        let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
        if owner.is_some_and(is_public) && !is_public(&field.vis) && !shown {
            part.flags.extend(quote!(.with_private(true)));
        }
        parts.push(part);
    }
    Ok(parts)
}

impl Part<'_> {
    fn take(&mut self, name: &str, option: &ParseNestedMeta<'_>) -> Result<()> {
        let value = || option.value()?.parse().map(Some);
        match name {
            "skip" => self.skipped = true,
            "native" => (self.skipped, self.native) = (true, value()?),
            "default" => self.default = value()?,
            "get" => self.getter = value()?,
            "set" => self.setter = value()?,
            "positive" => self.limit = Some(quote!(Positive)),
            "positive_or_zero" => self.limit = Some(quote!(PositiveOrZero)),
            "range" => match &list::<Expr>(option)?[..] {
                [min, max] => self.limit = Some(quote!(Range((#min) as f64, (#max) as f64))),
                _ => return Err(option.error("write `range(min, max)`")),
            },
            "internal" => self.flags.extend(quote!(.with_internal(true))),
            "flatten" => self.flags.extend(quote!(.with_flattened(true))),
            "hidden" => self.flags.extend(quote!(.with_hidden(true))),
            "read_only" => self.flags.extend(quote!(.with_read_only(true))),
            "locked" => self.flags.extend(quote!(.with_locked(true))),
            "no_sync" => self.flags.extend(quote!(.with_synchronised(false))),
            "shown" => {}
            _ => return Err(option.error(FIELD_OPTIONS)),
        }
        Ok(())
    }
}
