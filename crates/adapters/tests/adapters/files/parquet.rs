use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::writer::ColumnWriter;
use parquet::file::metadata::{KeyValue, ParquetMetaDataReader, ParquetMetaDataWriter};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use proptest::prelude::*;

use super::damage::{damaged, faults, gives_rows_or_an_error};
use super::round_trip::{Cell, tables};
use super::support::{error, lines, notes, open, seeded, shown, table};

/// A column's values as text, with their levels of definition and repetition.
type Column = (Vec<String>, Vec<i16>, Vec<i16>);

fn saved(schema: &str, columns: &[Column], compression: Compression) -> Vec<u8> {
    saved_with(schema, columns, WriterProperties::builder().set_compression(compression).build())
}

fn saved_with(schema: &str, columns: &[Column], properties: WriterProperties) -> Vec<u8> {
    fn parsed<T: std::str::FromStr>(values: &[String]) -> Vec<T> {
        values.iter().filter_map(|value| value.parse().ok()).collect()
    }
    let schema = Arc::new(parse_message_type(&format!("message trees {{ {schema} }}")).unwrap());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, Arc::new(properties)).unwrap();
    let mut group = writer.next_row_group().unwrap();
    for (values, defined, repeated) in columns {
        let (mut column, defined, repeated) =
            (group.next_column().unwrap().unwrap(), Some(&defined[..]), Some(&repeated[..]));
        let written = match column.untyped() {
            ColumnWriter::Int32ColumnWriter(it) => it.write_batch(&parsed(values), defined, repeated),
            ColumnWriter::Int64ColumnWriter(it) => it.write_batch(&parsed(values), defined, repeated),
            ColumnWriter::DoubleColumnWriter(it) => it.write_batch(&parsed(values), defined, repeated),
            ColumnWriter::ByteArrayColumnWriter(it) => {
                it.write_batch(&values.iter().map(|value| value.as_str().into()).collect::<Vec<_>>(), defined, repeated)
            }
            _ => unreachable!(),
        };
        written.unwrap();
        column.close().unwrap();
    }
    group.close().unwrap();
    writer.into_inner().unwrap()
}

fn one_of_each(compression: Compression) -> Vec<u8> {
    let schema = "optional int64 cost (DECIMAL(9, 2));
        optional int32 day (DATE);
        optional group site { required binary city (STRING); required int64 seen (TIMESTAMP(NANOS, false)); }
        required group uses (LIST) { repeated group list { required binary element (STRING); } }";
    let one = |value: &str| (vec![value.to_owned()], vec![1], vec![0]);
    let uses = (vec!["boats".into(), "beams".into()], vec![1, 1], vec![0, 1]);
    saved(schema, &[one("-123450"), one("19783"), one("Kew"), one("1709298300000000000"), uses], compression)
}

#[test]
fn a_named_range_index_of_pandas_is_a_column() {
    let indexed = |name: &str, stop: i64, step: i64| {
        let index = format!(r#"{{"kind": "range", "name": {name}, "start": 5, "stop": {stop}, "step": {step}}}"#);
        let pandas = KeyValue::new("pandas".to_owned(), format!(r#"{{"index_columns": [{index}]}}"#));
        let properties = WriterProperties::builder().set_key_value_metadata(Some(vec![pandas])).build();
        let names = (vec!["Oak".into(), "Elm".into()], vec![1, 1], vec![0, 0]);
        saved_with("optional binary name (STRING);", &[names], properties)
    };
    assert_eq!(lines(indexed(r#""id""#, 8, 2)), ["id / name", "5 / Oak", "7 / Elm"]);
    assert_eq!(lines(indexed(r#""id""#, 3, -1)), ["id / name", "5 / Oak", "4 / Elm"]);
    assert_eq!(lines(indexed("null", 7, 1)), ["name", "Oak", "Elm"]);
    for (stop, step) in [(50, 1), (7, 0)] {
        assert!(
            notes(&open("trees.pq", indexed(r#""id""#, stop, step)))[0].starts_with("? trees: Left out the pandas")
        );
    }
}

#[test]
fn typed_and_nested_values_become_cells() {
    let bytes = one_of_each(Compression::SNAPPY);
    let csv = "cost,day,site.city,site.seen,uses\n-1234.50,2024-03-01,Kew,2024-03-01 13:05,boats|beams\n";
    let mut expected = table(csv);
    expected.hints = table(&bytes).hints;
    assert_eq!(expected.hints.columns["uses"].separator, Some('|'));
    assert_eq!(lines(bytes), shown(expected));
}

#[test]
fn the_unpacked_size_is_limited() {
    let mut bytes = one_of_each(Compression::SNAPPY);
    let mut metadata =
        ParquetMetaDataReader::new().parse_and_finish(&bytes::Bytes::from(bytes.clone())).unwrap().into_builder();
    let group = metadata.take_row_groups().remove(0);
    let vast = group
        .columns()
        .iter()
        .map(|chunk| chunk.clone().into_builder().set_total_uncompressed_size(1 << 30).build().unwrap());
    let group = group.clone().into_builder().set_column_metadata(vast.collect()).build().unwrap();
    ParquetMetaDataWriter::new(&mut bytes, &metadata.add_row_group(group).build()).finish().unwrap();
    assert_eq!(error(bytes), "trees: the file unpacks to more than 2000 MB, which is Segue's limit");
}

#[test]
fn a_deep_schema_is_refused_without_overflowing_the_stack() {
    let nested = |depth: usize| {
        let count = [depth + 2, (depth + 2) >> 7, (depth + 2) >> 14].map(|part| part as u8 & 0x7F);
        let footer = [
            &[0x15, 2, 0x19, 0xFC, count[0] | 0x80, count[1] | 0x80, count[2]][..],
            b"\x48\x01r\x15\x02\x00",
            &b"\x35\x00\x18\x01g\x15\x02\x00".repeat(depth),
            b"\x15\x02\x25\x00\x18\x01x\x00\x16\x00\x19\x0C\x00",
        ]
        .concat();
        error([b"PAR1", &footer[..], &(footer.len() as u32).to_le_bytes(), b"PAR1"].concat())
    };
    assert!(nested(30_000).contains("nested more than 64 deep"));
    assert!(nested(100_000).contains("more than 10000 columns"));
}

fn compressions() -> impl Strategy<Value = Compression> {
    let (gzip, zstd) = (Compression::GZIP(Default::default()), Compression::ZSTD(Default::default()));
    prop::sample::select(vec![Compression::UNCOMPRESSED, Compression::SNAPPY, Compression::LZ4_RAW, gzip, zstd])
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_tables_read_back_equal(mut table in tables(), compression in compressions()) {
        table.header.iter_mut().for_each(|name| *name = name.replace(' ', "_"));
        let (mut schema, mut columns) = (String::new(), Vec::new());
        for (at, name) in table.header.iter().enumerate() {
            let cells = || table.rows.iter().map(|row| &row[at]);
            let is_numbers = cells().any(|cell| matches!(cell, Cell::Number(_)));
            schema += &if is_numbers { format!("optional double {name};") } else { format!("optional binary {name} (STRING);") };
            let values = cells().map(Cell::text).filter(|text| !text.is_empty()).collect();
            let defined = cells().map(|cell| i16::from(!matches!(cell, Cell::Blank))).collect();
            columns.push((values, defined, vec![0; table.rows.len()]));
        }
        prop_assert_eq!(lines(saved(&schema, &columns, compression)), table.expected());
    }

    #[test]
    fn damage_never_panics(faults in faults(), compression in compressions()) {
        gives_rows_or_an_error(&damaged(&one_of_each(compression), &faults));
    }
}
