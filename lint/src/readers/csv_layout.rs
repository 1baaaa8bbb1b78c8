//! Detection of the delimiter and the header row of a CSV file, from a sample at its start.

use std::cmp::Reverse;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::error::ReadErrorKind;

/// The number of rows in which the header must occur.
const SAMPLE_ROW_COUNT: usize = 100;
/// The delimiter of a file with one column. It never occurs in UTF-8, so no link is split.
const NO_DELIMITER: u8 = 0xFE;

type Row = Vec<String>;

pub(super) struct Layout {
    pub delimiter: u8,
    /// Whether spaces after the delimiter are part of it, as the header shows.
    pub is_padded: bool,
    /// `None` if no columns are selected.
    pub header: Option<Header>,
}

pub(super) struct Header {
    pub row_index: usize,
    pub field_count: usize,
    pub selected_indices: Vec<usize>,
}

pub(super) fn create_parser(delimiter: u8) -> Reader {
    ReaderBuilder::new().delimiter(delimiter).build()
}

/// Detects the layout of the file that starts with `sample`. `default_delimiter` wins a tie.
pub(super) fn detect_layout(
    sample: &[u8],
    default_delimiter: u8,
    columns: &[String],
) -> Result<Layout, ReadErrorKind> {
    let mut delimiters = *b",;\t";
    delimiters.sort_by_key(|&delimiter| delimiter != default_delimiter);
    let tables = delimiters.map(|delimiter| (delimiter, parse_rows(sample, delimiter)));
    let best_table = tables
        .iter()
        .filter_map(|(delimiter, rows)| Some((*delimiter, score_table(rows)?)))
        .min_by_key(|(_, (score, _))| Reverse(*score));
    if columns.is_empty() {
        let delimiter = best_table.map_or(NO_DELIMITER, |(delimiter, _)| delimiter);
        let is_padded = best_table.is_some_and(|(_, (_, header))| is_padded_row(header));
        return Ok(Layout { delimiter, is_padded, header: None });
    }

    // A title may equal a column name, so the header is the widest row that has every column.
    let has_column = |row: &Row, name: &String| row.iter().any(|field| is_same_name(field, name));
    let header = tables
        .iter()
        .flat_map(|(delimiter, rows)| rows.iter().enumerate().map(move |entry| (*delimiter, entry)))
        .filter(|(_, (_, row))| columns.iter().all(|name| has_column(row, name)))
        .min_by_key(|(_, (index, row))| (Reverse(count_values(row)), Reverse(row.len()), *index));
    let Some((delimiter, (row_index, row))) = header else {
        let first_row = tables[0].1.iter().find(|row| count_values(row) > 0);
        let row = best_table.map(|(_, (_, row))| row).or(first_row).cloned().unwrap_or(Vec::new());
        let name = columns.iter().find(|name| !has_column(&row, name)).unwrap_or(&columns[0]);
        return Err(ReadErrorKind::MissingColumn { name: name.clone(), available: row });
    };
    let is_selected = |index: &usize| columns.iter().any(|name| is_same_name(&row[*index], name));
    let selected_indices = (0..row.len()).filter(is_selected).collect();
    Ok(Layout {
        delimiter: if row.len() == 1 { NO_DELIMITER } else { delimiter },
        is_padded: is_padded_row(row),
        header: Some(Header { row_index, field_count: row.len(), selected_indices }),
    })
}

fn is_same_name(left: &str, right: &str) -> bool {
    left.trim().trim_matches('"').to_lowercase() == right.trim().to_lowercase()
}

fn is_padded_row(row: &Row) -> bool {
    row.len() > 1 && row[1..].iter().all(|field| field.starts_with(' '))
}

fn count_values(row: &Row) -> usize {
    row.iter().filter(|field| !field.trim().is_empty()).count()
}

/// Returns the frequency and value of the commonest row width above 1, and the likely header.
///
/// Returns `None` if the delimiter seems to occur only inside the links of a single column.
fn score_table(rows: &[Row]) -> Option<((usize, usize), &Row)> {
    let count_rows = |width: usize| rows.iter().filter(|row| row.len() == width).count();
    let widths = rows.iter().map(Vec::len).filter(|&width| width > 1);
    let (row_count, width) = widths.map(|width| (count_rows(width), width)).max()?;
    let table_rows = || rows.iter().filter(|row| row.len() == width);
    let header = table_rows().find(|row| count_values(row) > 1).or(table_rows().next())?;
    let starts_with_link = |row: &Row| urigram::extract(&row[0]).next().is_some();
    let is_single_column =
        starts_with_link(header) && rows.iter().any(|row| row.len() == 1 && count_values(row) == 1);
    (!is_single_column).then_some(((row_count, width), header))
}

fn parse_rows(mut sample: &[u8], delimiter: u8) -> Vec<Row> {
    let (mut parser, mut value) = (create_parser(delimiter), vec![0; sample.len() + 1]);
    let (mut rows, mut row, mut value_length) = (Vec::new(), Row::new(), 0);
    while rows.len() < SAMPLE_ROW_COUNT {
        let (result, read_length, written_length) =
            parser.read_field(sample, &mut value[value_length..]);
        sample = &sample[read_length..];
        value_length += written_length;
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end } => {
                row.push(
                    String::from_utf8_lossy(&value[..std::mem::take(&mut value_length)]).into(),
                );
                if record_end {
                    rows.push(std::mem::take(&mut row));
                }
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        }
    }
    rows
}
