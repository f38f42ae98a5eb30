use crate::{Entity, Value, value};

/// The salient records with their properties and neighbours. Made by [`Context::graph`](crate::Context::graph).
#[derive(Clone, Debug)]
pub struct GraphContext(pub(crate) segue_core::GraphContext);

/// One salient record, and what lies around it.
#[derive(Clone, Copy, Debug)]
pub struct Neighbourhood<'a>(&'a segue_core::Neighbourhood);

/// The records that one relation reaches. There is at least one.
#[derive(Clone, Copy, Debug)]
pub struct Neighbours<'a>(&'a segue_core::Neighbours);

/// A related record.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour<'a>(&'a segue_core::Neighbour);

impl GraphContext {
    /// How many relations were followed from each record: 1 or 2.
    pub fn radius(&self) -> usize {
        self.0.radius
    }

    /// At most ten, the most salient first.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Neighbourhood<'_>> {
        self.0.entities.iter().map(Neighbourhood)
    }
}

impl<'a> Neighbourhood<'a> {
    /// The record.
    pub fn entity(self) -> Entity<'a> {
        Entity(&self.0.entity)
    }

    /// Its values by header, without those that are missing, foreign keys or blobs. Long ones are cut.
    pub fn properties(self) -> impl ExactSizeIterator<Item = (&'a str, Value)> {
        self.0.properties.iter().map(|(name, typed)| (name.as_str(), value::to_json(typed)))
    }

    /// Its neighbours, by relation.
    pub fn relations(self) -> impl ExactSizeIterator<Item = Neighbours<'a>> {
        self.0.relations.iter().map(Neighbours)
    }
}

impl<'a> Neighbours<'a> {
    /// The relation's name.
    pub fn relation(self) -> &'a str {
        self.0.relation.as_str()
    }

    /// The name of the table that it reaches.
    pub fn class(self) -> &'a str {
        self.0.class.as_str()
    }

    /// How many records it reaches.
    pub fn count(self) -> usize {
        self.0.count
    }

    /// The first five of them.
    pub fn first(self) -> impl ExactSizeIterator<Item = Neighbour<'a>> {
        self.0.first.iter().map(Neighbour)
    }
}

impl<'a> Neighbour<'a> {
    /// The record.
    pub fn entity(self) -> Entity<'a> {
        Entity(&self.0.entity)
    }

    /// Its own neighbours, or none at the edge of the radius.
    pub fn relations(self) -> impl ExactSizeIterator<Item = Neighbours<'a>> {
        self.0.relations.iter().map(Neighbours)
    }
}
