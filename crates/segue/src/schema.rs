use segue_core::FieldKind as Core;

/// A loaded table, as Segue inferred it.
#[derive(Clone, Copy, Debug)]
pub struct Class<'a> {
    pub(crate) class: &'a segue_core::Class,
    pub(crate) rows: usize,
}

/// A column of a [`Class`], or a figure that can be worked out for its records.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    class: &'a segue_core::Class,
    column: usize,
}

/// What a [`Field`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldKind {
    /// Numbers, perhaps with a unit.
    Number,
    /// Dates, perhaps with a time of day.
    Date,
    /// Times of day.
    Time,
    /// Yes or no.
    Flag,
    /// Words.
    Text,
    /// Several texts in one cell.
    List,
    /// Links, hashes and blobs, which are never matched against words.
    Opaque,
}

impl<'a> Class<'a> {
    /// The table's name.
    pub fn name(self) -> &'a str {
        self.class.name.as_str()
    }

    /// What one record is called.
    pub fn singular(self) -> &'a str {
        &self.class.singular
    }

    /// What several are called.
    pub fn plural(self) -> &'a str {
        &self.class.plural
    }

    /// How many records there are.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// Whether it holds nothing but pairs of keys, and so is a relation between other tables' records.
    pub fn is_link(self) -> bool {
        self.class.is_link()
    }

    /// The columns, in order.
    pub fn fields(self) -> impl ExactSizeIterator<Item = Field<'a>> {
        (0..self.class.fields.len()).map(move |column| Field { class: self.class, column })
    }

    /// What a column or a figure is called in ordinary words. A query's own figure has only its name.
    pub fn words_for(self, name: &'a str) -> &'a str {
        self.field(name).map(Field::words).filter(|words| !words.is_empty()).unwrap_or(name)
    }

    /// The column or figure that has this name.
    pub fn field(self, name: &str) -> Option<Field<'a>> {
        let column =
            self.class.fields.iter().chain(&self.class.figures).position(|field| field.name.as_str() == name)?;
        Some(Field { class: self.class, column })
    }
}

impl<'a> Field<'a> {
    /// The header.
    pub fn name(self) -> &'a str {
        self.inner().name.as_str()
    }

    /// The header as ordinary words, without its unit.
    pub fn words(self) -> &'a str {
        &self.inner().words
    }

    /// What the column holds.
    pub fn kind(self) -> FieldKind {
        match self.inner().kind {
            Core::Number => FieldKind::Number,
            Core::Date => FieldKind::Date,
            Core::Time => FieldKind::Time,
            Core::Flag => FieldKind::Flag,
            Core::Text => FieldKind::Text,
            Core::List => FieldKind::List,
            Core::Opaque => FieldKind::Opaque,
        }
    }

    /// Whether the column's values are the records' ids.
    pub fn is_key(self) -> bool {
        self.class.key == Some(self.column)
    }

    /// Whether the column is a part of the records' labels.
    pub fn is_label(self) -> bool {
        self.class.label.contains(&self.column)
    }

    fn inner(self) -> &'a segue_core::Field {
        let columns = &self.class.fields;
        columns.get(self.column).unwrap_or_else(|| &self.class.figures[self.column - columns.len()])
    }
}
