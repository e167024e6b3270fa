//! Reads, answers and writes a problem's cases, one batch at a time.
//!
//! Both entry points take two functions. `write_answers` formats the answers for a batch of cells,
//! and may run on two threads concurrently. `sink` then receives each batch and its answers in
//! input order, to print or to check them.

mod ordered;

use super::console::create_stdout_writer;
use super::error::IoError;
use super::read::block_reader::{Block, BlockReader};
use super::read::{input_format::InputFormat, parser::Parser};
use super::write::output_buffer::OutputBuffer;
use crate::{point::Point, simd::Simd};

// Below these thresholds, a second thread saves little more than its startup cost.
pub const MIN_PARALLEL_BYTES: u64 = 4 << 20;
const MIN_PARALLEL_CELL_COUNT: usize = 200_000;

const CELLS_PER_BATCH: usize = 4096;

/// Reads the cases of one input.
pub struct CaseReader {
    reader: BlockReader,
    parser: Parser,
}

#[derive(Default)]
struct BlockBatch {
    block: Block,
    cells: Vec<Point>,
    answers: OutputBuffer,
    /// The parser that parsed `block` speculatively, or `None` if it rejected a line.
    speculative_parser: Option<Parser>,
}

impl CaseReader {
    pub fn new(reader: BlockReader, format: InputFormat) -> Self {
        reader.print_prompt(format.prompt);
        let parser = Parser::new(reader.name.clone(), format, Simd::detect_widest());
        Self { parser: parser.with_encoding_hint(reader.has_encoding_hint()), reader }
    }

    /// Answers the cases as they are read, in constant memory. If a line is rejected, `sink` still
    /// receives every cell before it.
    ///
    /// A terminal is read to its end first, or the answers would be interleaved with the echo of
    /// pasted input.
    pub fn stream_cases(
        self,
        write_answers: impl Fn(&[Point], &mut OutputBuffer) + Sync,
        sink: impl FnMut(&[Point], &[u8]) -> Result<(), IoError> + Send,
    ) -> Result<(), IoError> {
        if !self.reader.is_terminal() {
            return self.stream_blocks(write_answers, sink);
        }
        let mut cells = Vec::new();
        let read_result = self.append_terminal_cells(&mut cells);
        stream_cells(&cells, |_, batch, buffer| write_answers(batch, buffer), sink)?;
        read_result
    }

    pub fn read_cells(self) -> Result<Vec<Point>, IoError> {
        let mut cells = Vec::new();
        if self.reader.is_terminal() {
            self.append_terminal_cells(&mut cells)?;
        } else {
            let append_batch = |batch: &[Point], _: &[u8]| {
                cells.extend_from_slice(batch);
                Ok(())
            };
            self.stream_blocks(|_, _| {}, append_batch)?;
        }
        Ok(cells)
    }

    /// Appends the cells before the first error. A terminal needs no EOF after its last case.
    fn append_terminal_cells(mut self, cells: &mut Vec<Point>) -> Result<(), IoError> {
        let (mut block, mut block_cells) = (Block::default(), Vec::new());
        while self.reader.read_block(&mut block)? {
            let parse_result = self.parser.parse_block(block.as_bytes(), &mut block_cells);
            cells.append(&mut block_cells);
            parse_result?;
            if self.parser.is_complete() {
                self.reader.enable_silence_timeout();
            }
        }
        self.parser.validate_eof()
    }

    fn stream_blocks(
        self,
        write_answers: impl Fn(&[Point], &mut OutputBuffer) + Sync,
        mut sink: impl FnMut(&[Point], &[u8]) -> Result<(), IoError> + Send,
    ) -> Result<(), IoError> {
        let Self { mut reader, mut parser } = self;
        // Never for a pipe: the second thread could block on it after the first has failed.
        let is_parallel = reader.size_bytes >= Some(MIN_PARALLEL_BYTES);
        let initial_speculative_parser = parser.to_speculative();
        let parse_and_answer = |batch: &mut BlockBatch, parser: &mut Parser| {
            let parse_result = parser.parse_block(batch.block.as_bytes(), &mut batch.cells);
            batch.answers.clear();
            write_answers(&batch.cells, &mut batch.answers);
            parse_result
        };

        let fetch_batch = |batch: &mut BlockBatch| reader.read_block(&mut batch.block);
        let process_batch = |batch: &mut BlockBatch| {
            let mut parser = initial_speculative_parser.clone();
            batch.speculative_parser = parse_and_answer(batch, &mut parser).ok().map(|()| parser);
        };
        let commit_batch = |batch: &mut BlockBatch| {
            let parse_result = match batch.speculative_parser.take() {
                Some(speculative_parser) if parser.try_commit(&speculative_parser) => Ok(()),
                _ => parse_and_answer(batch, &mut parser),
            };
            sink(&batch.cells, batch.answers.as_bytes())?;
            parse_result
        };
        ordered::run_pipeline(is_parallel, fetch_batch, process_batch, commit_batch)?;
        parser.validate_eof()
    }
}

#[derive(Default)]
struct CellBatch<'a> {
    start_index: usize,
    cells: &'a [Point],
    answers: OutputBuffer,
}

/// Answers `cells`, which are already in memory. The first argument of `write_answers` is the index
/// of the batch's first cell.
pub fn stream_cells<'a>(
    cells: &'a [Point],
    write_answers: impl Fn(usize, &[Point], &mut OutputBuffer) + Sync,
    mut sink: impl FnMut(&[Point], &[u8]) -> Result<(), IoError> + Send,
) -> Result<(), IoError> {
    let mut chunks = cells.chunks(CELLS_PER_BATCH).enumerate();
    let fetch_batch = |batch: &mut CellBatch<'a>| {
        let Some((chunk_index, chunk)) = chunks.next() else { return Ok(false) };
        batch.start_index = chunk_index * CELLS_PER_BATCH;
        batch.cells = chunk;
        Ok(true)
    };
    let process_batch = |batch: &mut CellBatch| {
        batch.answers.clear();
        write_answers(batch.start_index, batch.cells, &mut batch.answers);
    };
    let commit_batch = |batch: &mut CellBatch| sink(batch.cells, batch.answers.as_bytes());
    let is_parallel = cells.len() >= MIN_PARALLEL_CELL_COUNT;
    ordered::run_pipeline(is_parallel, fetch_batch, process_batch, commit_batch)
}

/// Returns a `sink` that prints each batch's answers immediately.
pub fn create_stdout_sink() -> impl FnMut(&[Point], &[u8]) -> Result<(), IoError> + Send {
    let mut write_stdout = create_stdout_writer();
    move |_, answers| write_stdout(answers)
}
