use segue_core::{Condition, Filter, Query};

/// The caller's filters as it wrote them, each beside the typed form that the resolver saw.
#[derive(Default)]
pub(crate) struct Originals(Vec<(Filter, Filter)>);

impl Originals {
    pub(super) fn note<'a>(
        &mut self,
        typed: impl Iterator<Item = &'a Filter>,
        written: impl Iterator<Item = &'a Filter>,
    ) {
        self.0.extend(typed.cloned().zip(written.cloned()));
    }

    /// Gives the filters that the conversation left alone back in the caller's own spelling.
    pub fn put_back(&self, mut set: Query) -> Query {
        for condition in &mut set.conditions {
            if let Some((_, written)) = self.0.iter().rfind(|(typed, _)| condition.as_filter() == Some(typed)) {
                *condition = Condition::Filter(written.clone());
            }
        }
        set
    }
}
