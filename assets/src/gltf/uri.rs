use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::Neighbour;
use crate::error::{At, Fault, refuse};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Hands `decode` the bytes in a data URI, or in the file that `uri` names.
pub(super) fn read<T>(
    neighbour: Neighbour,
    uri: &str,
    decode: impl FnOnce(Vec<u8>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    if let Some(data) = uri.strip_prefix("data:") {
        return read_data(data).and_then(decode).at("data URI");
    }
    if uri.contains("://") {
        refuse!("{uri:?} is not fetched; put the file beside the model and name it by a relative path");
    }
    // Some exporters write Windows separators, or leave a `%` in a name unescaped.
    let literal = uri.replace('\\', "/");
    let decoded = percent_decode_str(&literal).decode_utf8_lossy();
    let bytes = neighbour(&decoded);
    let bytes = bytes.or_else(|fault| if decoded == literal { Err(fault) } else { neighbour(&literal).or(Err(fault)) });
    bytes.and_then(decode).at(decoded)
}

fn read_data(data: &str) -> Result<Vec<u8>, Fault> {
    let Some((media_type, payload)) = data.split_once(',') else {
        refuse!("there is no comma before the data");
    };
    let mut bytes: Vec<u8> = percent_decode_str(payload).collect();
    if !media_type.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    BASE64.decode(bytes).at("invalid base64")
}
