//! Parquet's values as nested text. The schema is walked beside them for the types that the library leaves raw.

use ::parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use ::parquet::record::{Field, Row};
use ::parquet::schema::types::Type;
use jiff::SignedDuration;
use jiff::civil::{Time, date};

use crate::files::canonical;
use crate::files::nested::Node;

/// Where pandas keeps row labels that have no name.
const UNNAMED_INDEX: &str = "__index_level_";
/// Enough for 76 digits, the most that any writer uses.
const MOST_DECIMAL_BYTES: usize = 32;
const MOST_DECIMAL_PLACES: i32 = 76;

#[derive(Default)]
pub struct Converter {
    pub has_left_out_bytes: bool,
}

impl Converter {
    pub fn record(&mut self, row: &Row, schema: &Type) -> Node {
        let fields = row.get_column_iter().enumerate();
        let named =
            fields.filter(|(_, (name, field))| !name.starts_with(UNNAMED_INDEX) || matches!(field, Field::Str(_)));
        Node::Object(named.map(|(at, (name, field))| (name.clone(), self.node(field, child(schema, at)))).collect())
    }

    fn node(&mut self, field: &Field, schema: &Type) -> Node {
        match (field, schema.get_basic_info().logical_type_ref()) {
            (Field::Null, _) => Node::Null,
            (Field::Str(text), _) => Node::Text(text.clone()),
            (Field::Bool(flag), _) => Node::Text(flag.to_string()),
            (Field::Long(count), Some(LogicalType::Timestamp(of))) => moment(elapsed(*count, &of.unit)),
            (Field::Long(count), Some(LogicalType::Time(of))) => time(elapsed(*count, &of.unit)),
            (Field::Date(days), _) => moment(SignedDuration::from_hours(i64::from(*days) * 24)),
            (Field::TimestampMillis(count), _) => moment(SignedDuration::from_millis(*count)),
            (Field::TimestampMicros(count), _) => moment(SignedDuration::from_micros(*count)),
            (Field::TimeMillis(count), _) => time(SignedDuration::from_millis((*count).into())),
            (Field::TimeMicros(count), _) => time(SignedDuration::from_micros(*count)),
            (Field::Double(number), _) => Node::Number(canonical::number(*number)),
            // Widened through its shortest text, or 0.1 would become 0.100000001.
            (Field::Float(number), _) => {
                Node::Number(canonical::number(number.to_string().parse().unwrap_or(f64::NAN)))
            }
            (Field::Float16(number), _) => Node::Number(canonical::number(number.to_f64())),
            (Field::Decimal(decimal), _)
                if decimal.data().len() > MOST_DECIMAL_BYTES || decimal.scale() > MOST_DECIMAL_PLACES =>
            {
                self.left_out()
            }
            (Field::Bytes(bytes), Some(LogicalType::Uuid)) => Node::Text(uuid(bytes.data())),
            (Field::Bytes(bytes), _) => {
                bytes.as_utf8().map_or_else(|_| self.left_out(), |text| Node::Text(text.into()))
            }
            (Field::Group(row), _) => self.record(row, schema),
            (Field::ListInternal(list), _) => {
                Node::List(list.elements().iter().map(|item| self.node(item, element(schema))).collect())
            }
            (Field::MapInternal(map), _) => {
                let entry = |(key, value): &(Field, Field)| {
                    let name = if let Field::Str(text) = key { text.clone() } else { key.to_string() };
                    (name, self.node(value, child(child(schema, 0), 1)))
                };
                Node::Object(map.entries().iter().map(entry).collect())
            }
            (whole_or_decimal, _) => Node::Number(whole_or_decimal.to_string().trim_end_matches('.').to_owned()),
        }
    }

    fn left_out(&mut self) -> Node {
        self.has_left_out_bytes = true;
        Node::Null
    }
}

fn children(schema: &Type) -> &[std::sync::Arc<Type>] {
    if schema.is_group() { schema.get_fields() } else { &[] }
}

fn child(schema: &Type, position: usize) -> &Type {
    children(schema).get(position).map_or(schema, |child| child)
}

/// A list has its element two levels down, or in older files one level or none.
fn element(schema: &Type) -> &Type {
    if schema.get_basic_info().converted_type() != ConvertedType::LIST {
        return schema;
    }
    let repeated = child(schema, 0);
    match children(repeated) {
        [only] if repeated.name() != "array" && !repeated.name().ends_with("_tuple") => only,
        _ => repeated,
    }
}

fn elapsed(count: i64, unit: &TimeUnit) -> SignedDuration {
    match unit {
        TimeUnit::MILLIS => SignedDuration::from_millis(count),
        TimeUnit::MICROS => SignedDuration::from_micros(count),
        TimeUnit::NANOS => SignedDuration::from_nanos(count),
    }
}

fn moment(since_1970: SignedDuration) -> Node {
    date(1970, 1, 1)
        .at(0, 0, 0, 0)
        .checked_add(since_1970)
        .map_or(Node::Null, |it| Node::Text(canonical::date_time(it)))
}

fn time(since_midnight: SignedDuration) -> Node {
    Time::midnight().checked_add(since_midnight).map_or(Node::Null, |time| Node::Text(time.to_string()))
}

fn uuid(bytes: &[u8]) -> String {
    let digits = |(at, byte)| format!("{}{byte:02x}", if [4, 6, 8, 10].contains(&at) { "-" } else { "" });
    bytes.iter().enumerate().map(digits).collect()
}
