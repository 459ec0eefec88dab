//! Ogg Vorbis files, kept as packets with the frame that each ends at, so that reading can start at any frame.

use std::io;

use kira::Frame;
use symphonia::core::checksum::Crc32;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::{MediaSourceStream, Monitor};
use symphonia::core::packet::Packet;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

use super::encoded::Fault;
use super::{Format, SoundError};

const MAX_PACKETS: usize = 4_000_000;
/// Of a page, before its table of segments.
const HEADER: usize = 27;
const FIRST_PAGE: u8 = 2;
const LAST_PAGE: u8 = 4;

pub(crate) struct Vorbis {
    parameters: Box<AudioCodecParameters>,
    packets: Vec<(Packet, usize)>,
}

/// A decoder, and the packet that it can take next.
pub(super) struct Cursor {
    decoder: Box<VorbisDecoder>,
    next: usize,
}

impl Vorbis {
    pub(super) fn open(mut bytes: Vec<u8>, warn: impl Fn(&str)) -> Result<(Format, Self), Fault> {
        let (rate, channels) = identify(&bytes)?;
        let (end, is_closed) = check_pages(&bytes)?;
        bytes.truncate(end);
        check_headers(&bytes)?;
        let source = MediaSourceStream::new(Box::new(io::Cursor::new(bytes)), Default::default());
        let mut reader = OggReader::try_new(source, Default::default()).map_err(damaged)?;
        let track = reader.tracks().first().and_then(|track| track.codec_params.clone());
        let Some(CodecParameters::Audio(parameters)) = track else { return Err("its headers are damaged".into()) };

        let (mut packets, mut frames) = (Vec::new(), 0);
        loop {
            let packet = match reader.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) | Err(Error::IoError(_)) => break,
                Err(error) => return Err(damaged(error)),
            };
            if packets.len() == MAX_PACKETS {
                return Err("it has more than 4,000,000 packets".into());
            }
            frames += packet.dur.get() as usize;
            packets.push((packet, frames));
        }
        let (format, vorbis) = (Format::new(rate, channels, frames)?, Self { parameters: parameters.into(), packets });
        vorbis.read(0, &mut None)?;
        if !is_closed {
            warn("it has no last page, so it may have been cut short");
        }
        Ok((format, vorbis))
    }

    pub(super) fn read(&self, from: usize, cursor: &mut Option<Cursor>) -> Result<Vec<Frame>, Fault> {
        let Cursor { decoder, next } = match cursor {
            Some(cursor) => cursor,
            None => {
                let decoder = VorbisDecoder::try_new(&self.parameters, &AudioDecoderOptions::default());
                cursor.insert(Cursor { decoder: decoder.map_err(damaged)?.into(), next: 0 })
            }
        };
        let index = self.packets.partition_point(|&(_, end)| end <= from);
        let (packet, end) = self.packets.get(index).ok_or("it has no such frame")?;
        // Each packet overlaps the one before.
        if std::mem::replace(next, index + 1) != index {
            decoder.reset();
            if let Some(before) = index.checked_sub(1) {
                _ = decoder.decode(&self.packets[before].0);
            }
        }

        let mut frames = Vec::new();
        // An empty packet is silence.
        if !packet.data.is_empty() {
            let (decoded, mut planes) = (decoder.decode(packet).map_err(damaged)?, Vec::<Vec<f32>>::new());
            decoded.copy_to_vecs_planar(&mut planes);
            if let (Some(left), Some(right)) = (planes.first(), planes.last()) {
                frames.extend(left.iter().zip(right).map(|(&left, &right)| Frame::new(left, right)));
            }
        }
        frames.resize(packet.dur.get() as usize, Frame::ZERO);
        frames.drain(..frames.len() - (end - from));
        Ok(frames)
    }
}

fn damaged(error: Error) -> Fault {
    match error {
        Error::IoError(_) => "it is cut short or damaged: its Vorbis data ends too soon".into(),
        error => format!("its Vorbis data is damaged ({error})").into(),
    }
}

/// The sample rate and the number of channels, from the first packet.
fn identify(bytes: &[u8]) -> Result<(u32, usize), Fault> {
    let packet = bytes.get(HEADER - 1).and_then(|&segments| bytes.get(HEADER + usize::from(segments)..));
    let packet: &[u8; 16] = packet.and_then(<[u8]>::first_chunk).ok_or("it is cut short, in its first page")?;
    let other = match *packet {
        [1, b'v', b'o', b'r', b'b', b'i', b's', _, _, _, _, channels @ 1..=2, a, b, c, d] => {
            return Ok((u32::from_le_bytes([a, b, c, d]), channels.into()));
        }
        [1, b'v', b'o', b'r', b'b', b'i', b's', _, _, _, _, channels, ..] => {
            return Err(SoundError::Channels(channels.into()).into());
        }
        [b'O', b'p', b'u', b's', ..] => "Opus",
        [0x7f, b'F', b'L', b'A', b'C', ..] => "FLAC",
        [b'S', b'p', b'e', b'e', b'x', ..] => "Speex",
        [0x80, b't', b'h', b'e', b'o', b'r', b'a', ..] => "Theora video",
        _ => "something other than plain Vorbis",
    };
    Err(format!("this Ogg file holds {other}. Export it as Ogg Vorbis or WAV").into())
}

/// Finds the damage that the reader would skip in silence. Gives where the pages end, and whether the last says it is so.
fn check_pages(bytes: &[u8]) -> Result<(usize, bool), Fault> {
    let several = || "it holds several streams. Export it as one".into();
    let (mut at, mut expected, mut is_closed) = (0, None, false);
    // Taggers leave other things after the last page.
    while at < bytes.len() && (!is_closed || bytes[at..].starts_with(b"OggS")) {
        let page = page(&bytes[at..]).ok_or_else(|| format!("it is cut short, in the page at byte {at}"))?;
        let number = |at: usize| u32::from_le_bytes([page[at], page[at + 1], page[at + 2], page[at + 3]]);
        let mut checksum = Crc32::new(0);
        [&page[..22], &[0; 4], &page[26..]].into_iter().for_each(|part| checksum.process_buf_bytes(part));
        if !page.starts_with(b"OggS") || checksum.crc() != number(22) {
            return Err(format!("it is damaged, in the page at byte {at}").into());
        }
        match expected.replace((number(14), number(18).wrapping_add(1))) {
            Some((stream, _)) if stream != number(14) || page[5] & FIRST_PAGE != 0 => return Err(several()),
            Some((_, sequence)) if sequence != number(18) => {
                return Err(format!("it is damaged: a page is missing at byte {at}").into());
            }
            _ => (at, is_closed) = (at + page.len(), page[5] & LAST_PAGE != 0),
        }
    }
    Ok((at, is_closed))
}

/// Shows the first and third packets to the decoder, which refuses codebooks that would make the reader overflow.
fn check_headers(mut bytes: &[u8]) -> Result<(), Fault> {
    let (mut headers, mut packet) = (Vec::new(), 0);
    while let Some(page) = page(bytes).filter(|_| packet < 3) {
        let (sizes, mut body) = page[HEADER..].split_at(page[HEADER - 1].into());
        for &size in sizes {
            let segment;
            (segment, body) = body.split_at(size.into());
            headers.extend_from_slice(if matches!(packet, 0 | 2) { segment } else { &[] });
            packet += usize::from(size < u8::MAX);
        }
        bytes = &bytes[page.len()..];
    }
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(CODEC_ID_VORBIS).with_extra_data(headers.into());
    VorbisDecoder::try_new(&parameters, &AudioDecoderOptions::default()).map(drop).map_err(damaged)
}

fn page(bytes: &[u8]) -> Option<&[u8]> {
    let segments = bytes.get(HEADER..HEADER + usize::from(*bytes.get(HEADER - 1)?))?;
    bytes.get(..HEADER + segments.len() + segments.iter().copied().map(usize::from).sum::<usize>())
}
