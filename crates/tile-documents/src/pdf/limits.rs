//! Keeps the PDF library within the judge's limits, as it has none itself.
//!
//! Each stream is measured before the library unpacks it. The library also follows references and
//! parses objects where no budget can count the work. But it asks for the file's bytes every time,
//! so [`WatchedBytes`] can stop it.

use std::cell::Cell;
use std::collections::HashSet;
use std::io::{self, Read};
use std::panic;
use std::time::{Duration, Instant};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro_syntax::Filter;
use hayro_syntax::object::{Dict, MaybeRef, Name, Object, Stream};
use hayro_syntax::reader::{Reader, ReaderContext, ReaderExt};
use tile_core::guard::{DocumentError, Limit, Result, Work, damaged, damaged_on_panic};

/// The most that these filters can multiply a stream's size by.
const FLATE_RATIO: usize = 1032;
const LZW_RATIO: usize = 2800;
const RUN_LENGTH_RATIO: usize = 64;
/// Measuring and unpacking this many bytes is one step of work.
const BYTES_PER_STEP: usize = 3;

/// Returns the content of a stream that is not an image.
pub fn unpack(stream: &Stream) -> Result<Vec<u8>> {
    if has_image_filter(stream) {
        return Err(DocumentError::Damaged);
    }
    let size = unpacked_size(stream, Limit::PartBytes.most())?;
    Limit::PartBytes.check(size)?;
    Work::UnpackedByte.spend(size)?;
    Ok(stream.decoded_data().map_err(damaged)?.into_owned())
}

fn has_image_filter(stream: &Stream) -> bool {
    use Filter::{CcittFaxDecode, DctDecode, Jbig2Decode, JpxDecode};
    let filters = stream.filters();
    filters.iter().any(|it| matches!(it, CcittFaxDecode | DctDecode | Jbig2Decode | JpxDecode))
}

/// Returns the stream's size after all filters but an image codec, or some size above `most`.
pub fn unpacked_size(stream: &Stream, most: usize) -> Result<usize> {
    let mut data = stream.raw_data();
    Work::Step.spend(data.len() / BYTES_PER_STEP)?;
    let mut size = None;
    for filter in stream.filters() {
        let unpacked = match filter {
            Filter::Ascii85Decode if size.is_none() => {
                data = from_ascii85(&data).into();
                continue;
            }
            Filter::FlateDecode if size.is_none() => inflated_size(&data, most)?,
            Filter::FlateDecode | Filter::LzwDecode => {
                size.unwrap_or(data.len()).saturating_mul(LZW_RATIO)
            }
            Filter::RunLengthDecode => size.unwrap_or(data.len()).saturating_mul(RUN_LENGTH_RATIO),
            Filter::Crypt => continue,
            _ => size.unwrap_or(data.len()),
        };
        size = Some(unpacked);
    }
    Ok(size.unwrap_or(data.len()))
}

/// Fails on damaged data. The parser would use the part before the damage, in silence.
fn inflated_size(data: &[u8], most: usize) -> Result<usize> {
    if data.is_empty() {
        return Ok(0);
    }
    let decoders: [&mut dyn Read; 2] =
        [&mut ZlibDecoder::new(data), &mut DeflateDecoder::new(data)];
    for decoder in decoders {
        let mut limited = decoder.take(most as u64 + 1);
        let is_whole = io::copy(&mut limited, &mut io::sink()).is_ok();
        let size = most + 1 - limited.limit() as usize;
        Work::Step.spend(size / BYTES_PER_STEP)?;
        if is_whole {
            return Ok(size);
        }
    }
    Err(DocumentError::Damaged)
}

fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let mut digits = Vec::new();
    for &character in text.iter().take_while(|&&character| character != b'~') {
        match character {
            b'z' => digits.extend([0; 5]),
            b'!'..=b'u' => digits.push(character - b'!'),
            _ => {}
        }
    }
    let bytes = digits.chunks(5).flat_map(|group| {
        let padded = (0..5).map(|index| group.get(index).copied().unwrap_or(84));
        let value = padded.fold(0_u64, |value, digit| value * 85 + u64::from(digit));
        (value as u32).to_be_bytes().into_iter().take(group.len() - 1)
    });
    bytes.collect()
}

/// The parser unpacks a file's index, and the streams that hold other objects, by itself. So they
/// are measured first.
pub fn check_index(file: &[u8]) -> Result<()> {
    let (mut total, mut holders) = (0, HashSet::new());
    // A cross-reference stream has `W`, and gives the numbers of the streams that hold objects.
    for_each_stream(
        file,
        |_, keys| keys.contains_key("W"),
        |stream| {
            if measure_index(stream, &mut total)? {
                note_holders(stream, &mut holders)?;
            }
            Ok(())
        },
    )?;
    let holds_objects = |before: &[u8], keys: &Dict| {
        let is_typed = keys.get::<Name>("Type").is_some_and(|kind| kind.as_str() == "ObjStm");
        is_typed || !holders.is_empty() && may_have_number(before, &holders)
    };
    for_each_stream(file, holds_objects, |stream| measure_index(stream, &mut total).map(drop))
}

/// Adds the stream's size to `total`, and returns whether that size is known.
fn measure_index(stream: &Stream, total: &mut usize) -> Result<bool> {
    if has_indirect_filter(stream.dict()) || has_image_filter(stream) {
        return Err(DocumentError::Damaged);
    }
    let measured = unpacked_size(stream, Limit::PartBytes.most());
    let size = match measured {
        Ok(size) => Limit::PartBytes.check(size).map(|()| size)?,
        // It is encrypted or damaged, so only the most that it could hold is known.
        Err(_) => {
            let ratio = FLATE_RATIO.saturating_pow(stream.filters().len() as u32);
            stream.raw_data().len().saturating_mul(ratio)
        }
    };
    *total = total.saturating_add(size);
    Limit::UnpackedBytes.check(*total)?;
    Work::Element.spend(stream.dict().get("N").unwrap_or(0))?;
    Ok(measured.is_ok())
}

/// An entry of a cross-reference stream has a kind and two numbers. Kind 2 is an object in a stream.
fn note_holders(index: &Stream, holders: &mut HashSet<u64>) -> Result<()> {
    let Some([kind, first @ 1..=8, second]) = index.dict().get::<[u8; 3]>("W") else {
        return Ok(());
    };
    let (kind, first) = (usize::from(kind.min(1)), usize::from(first));
    let data = index.decoded_data().unwrap_or_default();
    let entries = data.chunks_exact(kind + first + usize::from(second));
    Limit::Elements.check(entries.len())?;
    Work::Element.spend(entries.len())?;
    for entry in entries.filter(|entry| kind == 1 && entry[0] == 2) {
        holders
            .insert(entry[1..=first].iter().fold(0, |number, &byte| number << 8 | u64::from(byte)));
    }
    Ok(())
}

/// Whether the text before `obj` ends in one of the `numbers` and a generation, or is too odd to tell.
fn may_have_number(before: &[u8], numbers: &HashSet<u64>) -> bool {
    let before = &before[before.len().saturating_sub(40)..];
    let line = before.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
    let line = String::from_utf8_lossy(line);
    let number = line.split_ascii_whitespace().rev().nth(1).and_then(|word| word.parse().ok());
    number.is_none_or(|number| numbers.contains(&number))
}

/// Visits each stream that `is_wanted`, given the text before its `obj` and its keys.
fn for_each_stream(
    file: &[u8],
    is_wanted: impl Fn(&[u8], &Dict) -> bool,
    mut visit: impl FnMut(&Stream) -> Result<()>,
) -> Result<()> {
    for keyword in (0..file.len()).filter(|&at| file[at] == b'o' && file[at..].starts_with(b"obj"))
    {
        let mut reader = Reader::new(&file[keyword + 3..]);
        reader.skip_white_spaces_and_comments();
        let (context, mut object) = (ReaderContext::dummy(), reader.clone());
        let keys = reader.read::<Dict>(&context);
        if keys.is_some_and(|keys| is_wanted(&file[..keyword], &keys))
            && let Some(stream) = object.read_indirect(&context)
        {
            visit(&stream)?;
        }
        Work::Step.spend(reader.offset().max(object.offset()))?;
    }
    Ok(())
}

/// Such a filter could only be looked up in the index itself.
fn has_indirect_filter(keys: &Dict) -> bool {
    let is_indirect = |filter| match filter {
        MaybeRef::Ref(_) => true,
        MaybeRef::NotRef(Object::Array(filters)) => {
            filters.iter::<Name>().count() < filters.raw_iter().count()
        }
        MaybeRef::NotRef(_) => false,
    };
    ["Filter", "F"].into_iter().filter_map(|key| keys.get_raw(key)).any(is_indirect)
}

/// Some programs pad a file after its marker.
pub fn has_end_marker(file: &[u8]) -> bool {
    let end = file.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    file[end.saturating_sub(1024)..end].windows(5).any(|word| word == b"%%EOF")
}

/// A chain of references takes stack for each link.
const MAX_STACK_BYTES: usize = 256 << 10;

thread_local! {
    /// The deadline of the call that is being watched, and where the stack was when it began.
    static WATCH: Cell<Option<(Instant, usize)>> = const { Cell::new(None) };
}

pub struct WatchedBytes(pub Vec<u8>);

impl AsRef<[u8]> for WatchedBytes {
    fn as_ref(&self) -> &[u8] {
        if let Some((deadline, stack)) = WATCH.get()
            && (Instant::now() > deadline || stack.abs_diff(stack_address()) > MAX_STACK_BYTES)
        {
            panic::resume_unwind(Box::new(()));
        }
        &self.0
    }
}

/// Runs a call into the library, and takes its time off `time_left`.
pub fn watched<T>(time_left: &Cell<Duration>, read: impl FnOnce() -> Result<T>) -> Result<T> {
    Work::Element.spend(1)?;
    if !time_left.get().is_zero() {
        let deadline = Instant::now() + time_left.get();
        WATCH.set(Some((deadline, stack_address())));
        let outcome = damaged_on_panic(read);
        WATCH.set(None);
        time_left.set(deadline.saturating_duration_since(Instant::now()));
        if !time_left.get().is_zero() {
            return outcome;
        }
    }
    Work::Step.spend(Limit::Work.most())?;
    Err(DocumentError::PastLimit(Limit::Work))
}

fn stack_address() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
