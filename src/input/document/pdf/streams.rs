//! Measures a stream before the parser unpacks it, as the parser has no limit of its own.

use std::io::{self, Read};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro_syntax::Filter;
use hayro_syntax::object::{Dict, MaybeRef, Name, Object, Stream};
use hayro_syntax::reader::{Reader, ReaderContext, ReaderExt};

use crate::input::document::error::{DocumentError, Limit};

/// The most that these filters can multiply a stream's size by.
const FLATE_RATIO: usize = 1032;
const LZW_RATIO: usize = 2800;
const RUN_LENGTH_RATIO: usize = 64;

/// The content of a stream that is no image.
pub fn unpack(stream: &Stream) -> Result<Vec<u8>, DocumentError> {
    let most = Limit::PartBytes.most();
    Limit::PartBytes.check(unpacked_size(stream, most)?)?;
    Ok(stream.decoded_data().map_err(|_| DocumentError::Damaged)?.into_owned())
}

/// The stream's size after all filters but an image's own, or some size above `most`.
pub fn unpacked_size(stream: &Stream, most: usize) -> Result<usize, DocumentError> {
    let mut data = stream.raw_data();
    let mut size = None;
    for filter in stream.filters() {
        let unpacked = match filter {
            Filter::Ascii85Decode if size.is_none() => {
                data = from_ascii85(&data).into();
                continue;
            }
            Filter::FlateDecode if size.is_none() => {
                inflated_size(&data, most).ok_or(DocumentError::Damaged)?
            }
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

/// Damaged data has no size. The parser would use the part before the damage, in silence.
fn inflated_size(data: &[u8], most: usize) -> Option<usize> {
    if data.is_empty() {
        return Some(0);
    }
    let count =
        |decoder: &mut dyn Read| io::copy(&mut decoder.take(most as u64 + 1), &mut io::sink());
    let size =
        count(&mut ZlibDecoder::new(data)).or_else(|_| count(&mut DeflateDecoder::new(data)));
    size.ok().map(|size| size as usize)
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
pub fn check_index(file: &[u8]) -> Result<(), DocumentError> {
    let mut total: usize = 0;
    for stream in index_streams(file) {
        if has_indirect_filter(stream.dict()) {
            return Err(DocumentError::Damaged);
        }
        match unpacked_size(&stream, Limit::PartBytes.most()) {
            Ok(size) => {
                Limit::PartBytes.check(size)?;
                total += size;
            }
            // It is encrypted or damaged, so only the most that it could hold is known.
            Err(_) => {
                let ratio = FLATE_RATIO.saturating_pow(stream.filters().len() as u32);
                total = total.saturating_add(stream.raw_data().len().saturating_mul(ratio));
            }
        }
        Limit::UnpackedBytes.check(total)?;
    }
    Ok(())
}

fn index_streams(file: &[u8]) -> impl Iterator<Item = Stream<'_>> {
    let mut reader = Reader::new(file);
    std::iter::from_fn(move || {
        loop {
            let keyword = reader.tail()?.windows(3).position(|word| word == b"obj")?;
            reader.read_bytes(keyword + 3)?;
            reader.skip_white_spaces_and_comments();
            let (context, mut object) = (ReaderContext::dummy(), reader.clone());
            // An object stream must have `First`, and a cross-reference stream `W`.
            let is_index = |keys: Dict| keys.contains_key("First") || keys.contains_key("W");
            if reader.read::<Dict>(&context).is_some_and(is_index)
                && let Some(stream) = object.read_indirect(&context)
            {
                return Some(stream);
            }
        }
    })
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
