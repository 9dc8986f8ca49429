//! The stack of one invocation of a generated class.

use std::vec::Drain;

use crate::{CallState, Context, Fallible, Host};

/// What an invocation has left to do, newest last. `Frame` is the class's own enum.
///
/// A `point` is the id of a wait, or of a merge or dispatch that can reach one. The points that the
/// invocation has gone through say where it is in terms of the graph.
pub struct Frames<Frame> {
    frames: Vec<Frame>,
    links: Vec<Link>,
    /// The point of the latest wait.
    waits_at: &'static str,
}

/// A merge or a dispatch whose code is still running.
struct Link {
    point: &'static str,
    /// How many frames lie beneath it.
    height: usize,
    is_dispatch: bool,
    /// The handler that it belongs to has nothing to do afterwards.
    is_last: bool,
}

impl<Frame> Default for Frames<Frame> {
    fn default() -> Self {
        Self { frames: Vec::new(), links: Vec::new(), waits_at: "" }
    }
}

impl<Frame> Frames<Frame> {
    #[inline]
    pub fn push(&mut self, frame: Frame) {
        self.frames.push(frame);
    }

    /// The next thing to do, after leaving the merges and dispatches that have ended.
    #[inline]
    pub fn pop<H: Host + ?Sized>(&mut self, cx: &mut Context<H>) -> Option<Frame> {
        let height = self.frames.len();
        while let Some(link) = self.links.pop_if(|link| link.height == height) {
            if link.is_dispatch {
                cx.leave_dispatch();
            }
        }
        self.frames.pop()
    }

    pub fn pending(&self) -> &[Frame] {
        &self.frames
    }

    #[inline]
    pub fn wait(&mut self, point: &'static str) {
        self.waits_at = point;
    }

    /// Comes before the code that several wires merge into. `is_last` says that nothing follows in the present body.
    #[inline]
    pub fn merge(&mut self, point: &'static str, is_last: bool) {
        self.link(point, false, is_last);
    }

    /// Comes before a dispatch that is followed by more code.
    #[inline]
    pub fn dispatch<H: Host + ?Sized>(&mut self, cx: &mut Context<H>, point: &'static str) -> Fallible<()> {
        cx.enter_waiting_dispatch()?;
        self.link(point, true, false);
        Ok(())
    }

    /// Comes before a dispatch that nothing follows in the present body.
    ///
    /// If the handler has waited and has nothing else to do, its call ends here, with every caller that was only
    /// waiting for it. That is how an event that waits and then dispatches itself runs in constant memory. Gives the
    /// frames of the calls that ended, which only release their locals.
    pub fn dispatch_last<H: Host + ?Sized>(
        &mut self,
        cx: &mut Context<H>,
        point: &'static str,
    ) -> Fallible<Drain<'_, Frame>> {
        if !(cx.has_waited() && self.ends_handler()) {
            cx.enter_waiting_dispatch()?;
            self.link(point, true, true);
            return Ok(self.frames.drain(..0));
        }
        cx.spend()?;
        while let Some(link) = self.links.pop_if(|link| link.is_last) {
            if link.is_dispatch {
                cx.leave_dispatch();
            }
        }
        cx.replace_call();
        Ok(self.frames.drain(self.links.last().map_or(0, |link| link.height)..))
    }

    /// The calls under way, outermost first. `keep` records in a call what one of its frames holds.
    pub fn save(&self, mut keep: impl FnMut(&Frame, &mut CallState<'static>)) -> Vec<CallState<'static>> {
        let (mut calls, mut call, mut height) = (Vec::with_capacity(1), CallState::default(), 0);
        for link in &self.links {
            self.frames[height..link.height].iter().for_each(|frame| keep(frame, &mut call));
            height = link.height;
            call.points.push(link.point);
            if link.is_dispatch {
                calls.push(std::mem::take(&mut call));
            }
        }
        self.frames[height..].iter().for_each(|frame| keep(frame, &mut call));
        call.points.push(self.waits_at);
        calls.push(call);
        calls
    }

    /// Puts back a dispatch that was under way in a save.
    pub fn restore_dispatch(&mut self, point: &'static str, is_last: bool) {
        self.link(point, true, is_last);
    }

    /// Whether the running handler is over when the present body is.
    #[inline]
    fn ends_handler(&self) -> bool {
        self.links.last().is_none_or(|link| link.is_dispatch || link.is_last)
    }

    #[inline]
    fn link(&mut self, point: &'static str, is_dispatch: bool, is_last: bool) {
        let is_last = is_last && self.ends_handler();
        self.links.push(Link { point, height: self.frames.len(), is_dispatch, is_last });
    }
}
