//! The rewrites that take structure or arithmetic, and the turns that take none.

mod alternative;
mod comparative;
mod complete;
mod counterpart;
mod fragment;
mod fronted;
mod naming;
mod ordinal;
mod pointer;
mod reply;
mod shape;
mod topic;

pub(crate) use self::alternative::Leanings;
pub(crate) use self::complete::{asks, is_complete, is_small_talk, pleasantry, stands_alone};
pub(crate) use self::fragment::Fragment;
pub(crate) use self::fronted::fronted;
pub(crate) use self::ordinal::Places;
pub(crate) use self::pointer::{Pointed, is_pointer, point, pointer_length};
pub(crate) use self::reply::{Reply, bare};
pub(crate) use self::topic::{new_subject, resumed};
