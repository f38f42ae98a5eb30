//! Names that outlive a process: stored state refers to the data by these, never by position.

use std::fmt;
use std::sync::Arc;

macro_rules! name {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Arc<str>);

        impl $name {
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self(name.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

name!(
    /// A table's name.
    ClassName
);
name!(
    /// A column's header.
    FieldName
);
name!(
    /// The name of one direction of a relation, unique among those that start at its class.
    RelationName
);
name!(
    /// The displayed value of a record's key, or its 1-based row number where the table has no key.
    RecordId
);
