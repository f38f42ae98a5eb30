use std::fmt;

use segue_adapters::files::Note;
use segue_core::Table;
use segue_core::profile::Inferred;

/// What Segue made of its tables, and where it may be wrong.
///
/// ```
/// # #[tokio::main(flavor = "current_thread")]
/// # async fn main() -> Result<(), segue::Error> {
/// let visits = "guest,arrival\nAda,01/02/2024\nBo,03/04/2024";
/// let segue = segue::Segue::builder().csv("visits", visits).in_memory_sessions().build().await?;
/// let doubt = &segue.inspection().doubts()[0];
/// assert_eq!((doubt.column(), doubt.is_serious()), (Some("arrival"), true));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct Inspection {
    report: String,
    starter_profile: String,
    doubts: Vec<Doubt>,
}

/// Something that was guessed, left out or not read. It is displayed with its place, and any setting that settles it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    table: String,
    column: Option<String>,
    text: String,
    setting: Option<String>,
    is_serious: bool,
}

impl Inspection {
    pub(crate) fn of(inferred: &Inferred, notes: Vec<Note>, rows: impl Fn(&Table) -> usize) -> Self {
        let of_files = notes.into_iter().map(|Note { table, text, is_doubt }| Doubt {
            table,
            column: None,
            text,
            setting: None,
            is_serious: is_doubt,
        });
        let of_columns = inferred.tables.iter().flat_map(|table| {
            table.doubts.iter().map(|doubt| Doubt {
                table: table.class.name.to_string(),
                column: Some(doubt.column.to_string()),
                text: doubt.text.clone(),
                setting: doubt.setting.clone(),
                is_serious: doubt.is_ambiguous,
            })
        });
        let doubts = of_files.chain(of_columns).collect();
        Self { report: inferred.report(rows), starter_profile: inferred.starter_profile(), doubts }
    }

    /// Each table's key, label, columns and relations, as lines for a person to read.
    pub fn report(&self) -> &str {
        &self.report
    }

    /// TOML for [`Builder::profile`](crate::Builder::profile). It changes nothing until it is edited.
    pub fn starter_profile(&self) -> &str {
        &self.starter_profile
    }

    /// Those about files, then those about columns.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }
}

impl Doubt {
    /// The table, or the file that did not become one.
    pub fn table(&self) -> &str {
        &self.table
    }

    /// The column, if it is about one.
    pub fn column(&self) -> Option<&str> {
        self.column.as_deref()
    }

    /// Whether a whole file or column may be misread, so that someone should look.
    pub fn is_serious(&self) -> bool {
        self.is_serious
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table)?;
        self.column.iter().try_for_each(|column| write!(f, ", column \"{column}\""))?;
        write!(f, ": {}", self.text)?;
        self.setting
            .iter()
            .try_for_each(|setting| write!(f, " To settle it, set {setting} for the column in a profile."))
    }
}
