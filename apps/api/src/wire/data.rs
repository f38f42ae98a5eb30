use segue::{FieldKind, Segue};
use serde::Serialize;
use utoipa::ToSchema;

use super::each;

/// What can be asked about, as far as the caller may see it.
#[derive(Serialize, ToSchema)]
pub struct DataDescription {
    tables: Vec<Table>,
    #[schema(required)]
    documents: Option<Documents>,
    /// Things to say. Those for one source make a conversation in this order.
    examples: Vec<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = DescribedTable)]
struct Table {
    name: String,
    /// What one record is called, and several.
    singular: String,
    plural: String,
    /// For a live database, as at start-up.
    rows: usize,
    fields: Vec<Field>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = DescribedField)]
struct Field {
    name: String,
    /// `number`, `date`, `time`, `flag`, `text`, `list` or `opaque`.
    kind: &'static str,
}

#[derive(Serialize, ToSchema)]
struct Documents {
    files: usize,
    passages: usize,
}

impl From<&Segue> for DataDescription {
    fn from(segue: &Segue) -> Self {
        Self {
            tables: each(segue.classes().filter(|class| !class.is_link())),
            documents: segue.documents().map(|it| Documents { files: it.files(), passages: it.passages() }),
            examples: segue.examples(),
        }
    }
}

impl From<segue::Class<'_>> for Table {
    fn from(class: segue::Class) -> Self {
        let fields = class.fields().map(|field| Field { name: field.name().into(), kind: name_of(field.kind()) });
        Self {
            name: class.name().into(),
            singular: class.singular().into(),
            plural: class.plural().into(),
            rows: class.rows(),
            fields: fields.collect(),
        }
    }
}

fn name_of(kind: FieldKind) -> &'static str {
    match kind {
        FieldKind::Number => "number",
        FieldKind::Date => "date",
        FieldKind::Time => "time",
        FieldKind::Flag => "flag",
        FieldKind::Text => "text",
        FieldKind::List => "list",
        _ => "opaque",
    }
}
