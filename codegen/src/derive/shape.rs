//! The constant that describes a type.

use proc_macro2::TokenStream;
use quote::quote;

use super::methods::member_of;
use super::options::{Button, Case, Item, Naming, Part};

pub fn describe(item: &Item<'_>, leveret: &TokenStream) -> TokenStream {
    let (reflect, macros) = (quote!(#leveret::reflect), quote!(#leveret::__macros));
    let new = |kind| quote!(#reflect::Shape::new::<Self>(#reflect::Kind::#kind));
    let mut shape = match (&item.stored, item.cases.first()) {
        _ if item.transient => return [quote!(&), new(quote!(Opaque))].into_iter().collect(),
        (Some(stored), _) => quote! {
            #reflect::Shape::stored_as::<Self, #stored>().with_can_refuse(#macros::can_refuse::<Self, #stored>).with_default(|out| {
                #macros::Probe::<Self>::write_default(out) || #macros::Probe::<#stored>::write_default(out)
            })
        },
        (None, Some(case)) if !item.is_enum => {
            let fields = fields(case, leveret);
            new(quote!(Struct(#fields)))
        }
        (None, _) => {
            let variants = item.cases.iter().map(|case| {
                let (name, fields, naming) = (&case.name, fields(case, leveret), naming(&case.naming));
                quote!(#reflect::Variant::new(#name, #fields) #naming)
            });
            new(quote!(Enum(const { &[#(#variants),*] })))
        }
    };
    if item.stored.is_none() {
        shape.extend(quote!(.with_default(#macros::Probe::<Self>::write_default)));
    }
    if let forms @ [_, ..] = &item.forms[..] {
        shape.extend(quote!(.with_forms(const { &[#(#reflect::Form::new::<Self, #forms>()),*] })));
    }
    if !item.buttons.is_empty() {
        let buttons = item.buttons.iter().map(|Button { label, method, while_playing }| {
            quote!(#reflect::Button::new(#label, #while_playing, |this| #macros::call_button::<Self>(this, #method)))
        });
        shape.extend(quote!(.with_buttons(const { &[#(#buttons),*] })));
    }
    if item.internal {
        shape.extend(quote!(.with_internal(true)));
    }
    if let Some(review) = &item.review {
        shape.extend(quote!(.with_review(|this, findings| #macros::call_review::<Self>(this, findings, #review))));
    }
    let naming = naming(&item.naming);
    quote!({
        #[allow(unused_imports)]
        use #macros::NoDefault as _;
        &#shape #naming
    })
}

fn naming(Naming { doc, was }: &Naming) -> TokenStream {
    let doc = (!doc.is_empty()).then(|| quote!(.with_doc(#doc)));
    let was = (!was.is_empty()).then(|| quote!(.with_was(&[#(#was),*])));
    quote!(#doc #was)
}

fn fields(case: &Case<'_>, leveret: &TokenStream) -> TokenStream {
    let fields = case.kept().map(|part| field(part, leveret));
    quote!(const { &[#(#fields),*] })
}

fn field(part: &Part<'_>, leveret: &TokenStream) -> TokenStream {
    let Part { name, ty, flags, .. } = part;
    let (reflect, macros) = (quote!(#leveret::reflect), quote!(#leveret::__macros));
    let shape = member_of(part, leveret, &quote!(SHAPE));
    let mut field = quote!(#reflect::Field::shaped(#name, || #shape));
    field.extend([naming(&part.naming), flags.clone()]);
    field.extend(part.limit.iter().map(|limit| quote!(.with_limit(#reflect::Limit::#limit))));
    if let Some(default) = &part.default {
        field.extend(quote!(.with_default(|out| <#ty as #leveret::Data>::write_data(&(#default), out))));
    }
    if let Some(getter) = &part.getter {
        field.extend(quote!(.with_getter(|this, out| #macros::call_getter::<Self, #ty>(this, out, #getter))));
    }
    if let Some(setter) = &part.setter {
        field.extend(quote!(.with_setter(|this, input| #macros::call_setter::<Self, #ty, _>(this, input, #setter))));
    }
    field
}
