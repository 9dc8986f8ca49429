//! What the systems' nodes share.

/// A system's `#[blueprint]` also refuses numbers that are not finite, and lets a scenario's stub answer first.
pub(crate) use pulsar_macros::system_blueprint as blueprint;

use super::Properties;
use crate::math::Vec3;
use crate::{Component, Context, Entity, Fallible, Fault};

pub(crate) fn read<P: Properties>(cx: &Context, at: Component) -> Fallible<P> {
    P::read(&cx.systems, at)
}

pub(crate) fn has<P: Properties>(cx: &Context, at: Component) -> Fallible<bool> {
    Ok(cx.is_alive(at.entity) && P::find(&cx.systems, at).is_some())
}

pub(crate) fn change<P: Properties>(cx: &mut Context, at: Component, edit: impl FnOnce(&mut P)) -> Fallible<()> {
    let mut data = read(cx, at)?;
    edit(&mut data);
    data.store(&mut cx.systems, at);
    Ok(())
}

/// The type of an input of a system's node.
pub(crate) trait Argument {
    fn is_finite(&self) -> bool;

    #[cfg(feature = "headless")]
    fn value(&self) -> crate::Value;
}

macro_rules! arguments {
    ($($type:ty: |$it:pat_param| $is_finite:expr,)*) => {$(
        impl Argument for $type {
            #[inline]
            fn is_finite(&self) -> bool {
                let $it = *self;
                $is_finite
            }

            #[cfg(feature = "headless")]
            fn value(&self) -> crate::Value {
                crate::Dynamic::to_value(&crate::Boundary::into_wire(*self))
            }
        }
    )*};
}

arguments! {
    bool: |_| true,
    i64: |_| true,
    Entity: |_| true,
    Component: |_| true,
    f32: |number| number.is_finite(),
    f64: |number| number.is_finite(),
    [f32; 2]: |numbers| numbers.into_iter().all(f32::is_finite),
    [f32; 3]: |numbers| numbers.into_iter().all(f32::is_finite),
    Vec3: |vector| vector.to_array().into_iter().all(f32::is_finite),
}

impl Argument for &str {
    fn is_finite(&self) -> bool {
        true
    }

    #[cfg(feature = "headless")]
    fn value(&self) -> crate::Value {
        (*self).into()
    }
}

/// One NaN would spread through the solver or the mixer for good.
#[inline]
pub(crate) fn check(pin: &str, argument: &impl Argument) -> Fallible<()> {
    if argument.is_finite() { Ok(()) } else { Err(Fault::new(format!("`{pin}` is not a finite number"))) }
}

/// The answer of the scenario's stub for this node, if it has one.
#[cfg(feature = "headless")]
pub(crate) fn stub<T>(cx: &mut Context, node: &str, arguments: &[&dyn Argument]) -> Option<Fallible<T>>
where
    T: crate::Boundary<Wire: crate::Dynamic>,
{
    cx.systems.stubbed.contains(node).then(|| {
        let values: Vec<_> = arguments.iter().map(|argument| argument.value()).collect();
        T::from_wire(cx.host.call_function(node, &values)?.to()?)
    })
}
