//! Large values that many components hold at once.

use std::any::{Any, type_name};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::data::shape_of;
use super::{Data, DataError, Encoder, Kind, Packed, Reader, Schema, Shape, ShapeId, Sharing, Value, Writer};

/// Makes `Arc<Self>` [`Data`] that keeps its sharing: a save holds it once however many entities do, and prefabs
/// and snapshots clone the `Arc`. Asset handles are built on it.
pub trait Share: Send + Sync + Sized + 'static {
    /// What files and saves hold in its place.
    type Content: Data;

    /// Stands for it in the state hash, so it should be quick. It must be the same once made from its content.
    fn fingerprint(&self) -> u64;

    /// What to save.
    fn content(&self) -> Result<Self::Content, DataError>;

    /// Makes one. `context` is the [`World`](crate::World) when a save is loaded or a live value changed,
    /// and otherwise whatever the reader of a file or a tool provides.
    fn make(content: Self::Content, context: &dyn Any) -> Result<Arc<Self>, DataError>;
}

trait AnyShare: Any + Send + Sync {
    fn fingerprint(&self) -> u64;
    fn content(&self) -> Result<(&'static Shape, Packed), DataError>;
}

impl<S: Share> AnyShare for S {
    fn fingerprint(&self) -> u64 {
        Share::fingerprint(self)
    }

    fn content(&self) -> Result<(&'static Shape, Packed), DataError> {
        let content = Share::content(self)?;
        Ok((S::Content::SHAPE, Packed::of(|out| content.write_data(out))?))
    }
}

/// An `Arc` of some [`Share`]. Two are equal if their types and fingerprints are.
#[derive(Clone)]
pub struct Shared(Arc<dyn AnyShare>);

impl Shared {
    /// Its [`Share::fingerprint`].
    pub fn fingerprint(&self) -> u64 {
        self.0.fingerprint()
    }

    /// The value, if it is an `S`.
    #[inline]
    pub fn downcast<S: Share>(&self) -> Option<Arc<S>> {
        (self.0.clone() as Arc<dyn Any + Send + Sync>).downcast().ok()
    }

    /// Its [`Share::content`].
    pub fn to_value(&self) -> Result<Value, DataError> {
        self.content().and_then(|(shape, packed)| Value::unpack(shape, &packed))
    }

    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn content(&self) -> Result<(&'static Shape, Packed), DataError> {
        self.0.content()
    }

    /// If it came from a save and was made: the fields that its type no longer has.
    pub(crate) fn dropped_fields(&self) -> impl Iterator<Item = &String> {
        self.any().downcast_ref::<Unmade>().and_then(|saved| saved.dropped.get()).into_iter().flatten()
    }

    fn any(&self) -> &dyn Any {
        &*self.0
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.any().type_id() == other.any().type_id() && self.fingerprint() == other.fingerprint()
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shared({:016x})", self.fingerprint())
    }
}

impl Data for Shared {
    const SHAPE: &'static Shape = &Shape::new::<Self>(Kind::Opaque);

    fn write_data(&self, out: &mut Writer) {
        out.share(self.address(), || self.fingerprint(), || self.clone());
    }

    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        input.shared().cloned()
    }
}

impl<S: Share> Data for Arc<S> {
    const SHAPE: &'static Shape = &Shape::new::<Self>(Kind::Shared(Sharing {
        content: shape_of::<S::Content>,
        make: |input| Ok(Shared(S::make(Data::read_data(input)?, input.context)?)),
    }));

    fn write_data(&self, out: &mut Writer) {
        out.share(Arc::as_ptr(self).addr(), || S::fingerprint(self), || Shared(self.clone()));
    }

    #[inline]
    fn read_data(input: &mut Reader<'_>) -> Result<Self, DataError> {
        let shared = input.shared()?;
        if let Some(value) = shared.downcast() {
            return Ok(value);
        }
        let made = shared.any().downcast_ref::<Unmade>().map(|saved| saved.make(Self::SHAPE, input.context));
        let mistaken = || DataError::new(format_args!("a shared value is not a `{}`", type_name::<S>()));
        made.transpose()?.and_then(Shared::downcast).ok_or_else(mistaken)
    }
}

/// A shared value from a save. Only the field that asks for it knows its type, so it is made then.
pub(crate) struct Unmade {
    schema: Arc<Schema>,
    shape: ShapeId,
    content: Packed,
    made: OnceLock<Shared>,
    /// The fields that making it dropped.
    dropped: OnceLock<BTreeSet<String>>,
}

impl Unmade {
    pub fn shared(schema: Arc<Schema>, shape: ShapeId, content: Packed) -> Shared {
        Shared(Arc::new(Self { schema, shape, content, made: OnceLock::new(), dropped: OnceLock::new() }))
    }

    fn make(&self, wanted: &'static Shape, context: &dyn Any) -> Result<&Shared, DataError> {
        if let Some(made) = self.made.get() {
            return Ok(made);
        }
        let Kind::Shared(Sharing { content, make }) = wanted.kind else { unreachable!("only an `Arc` asks") };
        let made = if self.schema.matches(self.shape, content()) {
            make(&mut self.content.reader(context))?
        } else {
            let value = self.schema.decoder(&self.content).decode(self.shape)?;
            let mut encoder = Encoder::lenient(context);
            let packed = encoder.pack(content(), &value, None)?;
            _ = self.dropped.set(encoder.dropped);
            make(&mut packed.reader(context))?
        };
        Ok(self.made.get_or_init(|| made))
    }
}

impl AnyShare for Unmade {
    fn fingerprint(&self) -> u64 {
        super::fingerprint(&self.content)
    }

    fn content(&self) -> Result<(&'static Shape, Packed), DataError> {
        Err(DataError::new("a shared value was never read"))
    }
}
