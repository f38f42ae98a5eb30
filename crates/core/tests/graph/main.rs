//! What `infer_graph` makes of small, model-written tables.

mod columns;
mod degenerate;
mod keys;
mod links;

use segue_core::{Class, Field, RawTable, Relation, Table, infer_graph};

struct Graph(Vec<Table>);

impl Graph {
    /// Each table is a name and its rows, header first, with ";" between rows and "," between cells.
    fn of(tables: &[(&str, &str)]) -> Self {
        let raw = |(name, text): &(&str, &str)| {
            let mut rows = text.split(';').map(|row| row.trim().split(','));
            let mut table = RawTable::new(name, rows.next().unwrap());
            rows.for_each(|row| table.push_row(row));
            table
        };
        Self(infer_graph(tables.iter().map(raw).collect()))
    }

    fn names(&self) -> Vec<&str> {
        self.0.iter().map(|table| table.class.name.as_str()).collect()
    }

    #[track_caller]
    fn table(&self, name: &str) -> &Table {
        self.0.iter().find(|table| table.class.name.as_str() == name).expect("a table of that name")
    }

    #[track_caller]
    fn class(&self, name: &str) -> &Class {
        &self.table(name).class
    }

    #[track_caller]
    fn field(&self, table: &str, header: &str) -> &Field {
        self.class(table).field(&header.into()).expect("a field of that name")
    }

    /// Every foreign key, as "table.column > table".
    fn keys(&self) -> Vec<String> {
        let fields = self.0.iter().flat_map(|table| table.class.fields.iter().map(|field| (&table.class.name, field)));
        fields.filter_map(|(of, field)| Some(format!("{of}.{} > {}", field.name, field.refers_to.as_ref()?))).collect()
    }

    fn relations(&self, table: &str) -> Vec<&str> {
        self.class(table).relations.iter().map(|relation| relation.name.as_str()).collect()
    }

    #[track_caller]
    fn relation(&self, table: &str, name: &str) -> &Relation {
        let found = self.class(table).relation(&name.into());
        found.unwrap_or_else(|| panic!("{table} has {:?}, and no {name}", self.relations(table)))
    }

    #[track_caller]
    fn cells(&self, table: &str, header: &str) -> Vec<String> {
        let table = self.table(table);
        let column = &table.columns[table.class.column(&header.into()).expect("a column of that name")];
        (0..table.rows).map(|row| column.get(row).to_string()).collect()
    }

    fn labels(&self, table: &str) -> Vec<String> {
        let table = self.table(table);
        (0..table.rows).map(|row| table.record(row).entity.label).collect()
    }

    /// The ids that a relation reaches from one record. Values join only if their types agree.
    #[track_caller]
    fn follow(&self, from: &str, id: &str, relation: &str) -> Vec<String> {
        let mut table = self.table(from);
        let mut rows: Vec<_> = (0..table.rows).filter(|&row| table.id(row).as_str() == id).collect();
        assert_eq!(rows.len(), 1, "{from} should have one {id}");
        for join in &self.relation(from, relation).joins {
            let next = self.table(join.class.as_str());
            let near = &table.columns[table.class.column(&join.from).unwrap()];
            let far = &next.columns[next.class.column(&join.to).unwrap()];
            rows = (0..next.rows).filter(|&to| rows.iter().any(|&row| near.get(row).same_as(far.get(to)))).collect();
            table = next;
        }
        rows.into_iter().map(|row| table.id(row).to_string()).collect()
    }
}

const SHIPS: (&str, &str) = ("ships", "id,name; 1,Petrel; 2,Skua; 3,Fulmar");
const PORTS: (&str, &str) = ("ports", "code,name; ARL,Arlow; BRY,Brayness; CUL,Culver");
