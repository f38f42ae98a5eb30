//! Segue's domain and all of its resolution logic. Synchronous, with no I/O and no clock.
//!
//! A turn goes through [`Resolver::read`] (tag and parse), [`Resolver::resolve`], [`Resolver::answer`] and
//! [`State::apply`]. A stage that lacks a fact about the data returns [`Needs`], and is called again with them met.

mod action;
mod answer;
pub mod config;
mod derivation;
mod domain;
mod english;
mod explain;
mod facts;
mod formula;
mod infer;
mod interner;
mod key_labels;
mod lexicon;
mod meaning;
mod name;
mod neighbourhood;
mod parse;
mod policy;
pub mod profile;
mod query;
mod rank;
mod resolve;
mod resolver;
pub mod rewrite;
mod route;
mod schema;
mod scope;
pub mod search;
mod state;
mod table;
mod tag;
mod term;
mod text;
mod turn;
mod typing;
mod value;
mod vocabulary;

pub use action::{
    Act, Action, ActionId, ActionState, ActionType, Agenda, Brief, Clerk, Details, Due, Instruction, Pending, Purpose,
    Recipient, Refusal, Step, TargetName, Templates, Urgency, Verdict, Words, is_address, one_line,
};
pub use derivation::{Derivation, Expression};
pub use domain::Domain;
pub use explain::{
    Basis, Canonical, Cut, DataScript, DateMention, EntityMention, Excerpt, Interpretation, Logic, LogicalForm, Node,
    Sign, UnitMention, WordMapping,
};
pub use facts::{Answer, Entity, Facts, Needs, Record, Records};
pub use formula::{Aspect, Definition, Formula, Path};
pub use infer::{ColumnHint, DateOrder, DecimalMark, Hints, Stored, infer, infer_graph};
pub use key_labels::KeyLabels;
pub use lexicon::{Concept, Unit};
pub use meaning::{Lookup, Mapping};
pub use name::{ClassName, FieldName, RecordId, RelationName};
pub use neighbourhood::{GraphContext, Neighbour, Neighbourhood, Neighbours};
pub use policy::Policy;
pub use query::{Condition, Direction, Filter, Measure, Operator, Order, Page, Projection, Query, Statistic};
pub use resolver::{Resolver, Tagged, Utterance};
pub use schema::{Class, Field, FieldKind, Join, Naming, Relation, Schema, Sense, Spread};
pub use scope::Scope;
pub use state::{Ask, Choice, Clarification, Listing, Meaning, Output, PastTurn, Pick, Reason, State, Topic, Waiting};
pub use table::{Column, Doubt, RawTable, Table};
pub use tag::{FoundName, NameSearch};
pub use text::fold;
pub use turn::{
    Course, Decision, Outcome, Question, Reference, ReferenceKind, Relaxation, Resolution, Status, Target, Turn,
};
pub use value::Value;
