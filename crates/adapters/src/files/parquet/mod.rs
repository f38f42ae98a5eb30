//! Reads Parquet files.

mod field;
mod footer;
mod index;

use ::parquet::basic::Compression;
use ::parquet::file::metadata::ParquetMetaData;
use ::parquet::file::reader::{FileReader, SerializedFileReader};
use bytes::Bytes;

use super::error::Cause;
use super::file::Request;
use super::limits::Limit;
use super::names::Names;
use super::nested::Flattener;
use super::notes::Loaded;
use field::Converter;
use index::RangeIndex;

/// The library's own messages are not passed on, since they can quote cells.
const DAMAGED: Cause = Cause::Damaged("Parquet file");

pub fn read(bytes: &[u8], request: &Request, names: &mut Names) -> Result<Loaded, Cause> {
    let mut converter = Converter::default();
    let (records, lost_index) = footer::guarded(bytes, || records(bytes, &mut converter))?;
    names.reserve(request.name);
    let mut loaded = records.finish(request.name, names, request.dialects)?;
    if converter.has_left_out_bytes {
        loaded.notes_on(request.name).tell("Binary values that are not text were left blank");
    }
    if let Some(RangeIndex { name, .. }) = lost_index {
        let text = format!("Left out the pandas index \"{name}\", which does not fit the rows; save it as a column");
        loaded.notes_on(request.name).doubt(&text);
    }
    Ok(loaded)
}

/// With the index, if it could not be made a column.
fn records(bytes: &[u8], converter: &mut Converter) -> Result<(Flattener, Option<RangeIndex>), Cause> {
    let reader = SerializedFileReader::new(Bytes::copy_from_slice(bytes)).map_err(|_| DAMAGED)?;
    check(reader.metadata())?;
    let (file, mut flattener) = (reader.metadata().file_metadata(), Flattener::new());
    let mut index = RangeIndex::of(file);
    let lost_index = index.take_if(|index| !index.has_length(file.num_rows()));
    for (number, row) in (1_u64..).zip(reader.get_row_iter(None).map_err(|_| DAMAGED)?) {
        let mut record = converter.record(&row.map_err(|_| DAMAGED)?, file.schema());
        if let Some(index) = &index {
            index.label(number - 1, &mut record);
        }
        flattener.add(&record).map_err(|cause| cause.at(format!("row {number}")))?;
    }
    Ok((flattener, lost_index))
}

fn check(metadata: &ParquetMetaData) -> Result<(), Cause> {
    let columns = metadata.file_metadata().schema_descr().columns();
    Limit::Columns.check(columns.len())?;
    columns.iter().try_for_each(|column| Limit::Nesting.check(column.path().parts().len()))?;
    let amount = |stated: i64| u64::try_from(stated).map_err(|_| DAMAGED);
    let (mut bytes, mut cells) = (0_u64, 0_u64);
    for group in metadata.row_groups() {
        for chunk in group.columns() {
            match chunk.compression() {
                Compression::BROTLI(_) => return Err(Cause::Compression("Brotli")),
                Compression::LZO => return Err(Cause::Compression("LZO")),
                _ => {}
            }
            bytes = bytes.saturating_add(amount(chunk.uncompressed_size())?);
            cells = cells.saturating_add(amount(chunk.num_values().max(group.num_rows()))?);
        }
    }
    Limit::UnpackedBytes.check(bytes)?;
    Limit::Cells.check(cells)?;
    if cells == 0 { Err(Cause::Empty) } else { Ok(()) }
}
