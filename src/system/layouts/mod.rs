//! Parsers for what macOS and Windows tell of a process. They make no system call, so their tests
//! run on every system.

#[cfg(any(target_os = "macos", test, feature = "fuzzing"))]
pub mod macos_arguments;
#[cfg(any(target_os = "macos", test, feature = "fuzzing"))]
pub mod macos_descriptors;
#[cfg(any(target_os = "macos", test, feature = "fuzzing"))]
pub mod macos_record;
#[cfg(any(windows, test, feature = "fuzzing"))]
pub mod windows_command_line;
#[cfg(any(windows, test, feature = "fuzzing"))]
pub mod windows_parameters;
#[cfg(any(windows, test, feature = "fuzzing"))]
pub mod windows_table;

/// The little-endian number of `width` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, width: usize) -> Option<u64> {
    let field = bytes.get(offset..)?.get(..width)?;
    let most_significant_first = field.iter().rev();
    Some(most_significant_first.fold(0, |sum, byte| sum << 8 | u64::from(*byte)))
}

#[cfg(any(windows, test, feature = "fuzzing"))]
fn from_utf16(bytes: &[u8]) -> String {
    let (pairs, _) = bytes.as_chunks();
    let units: Vec<_> = pairs.iter().copied().map(u16::from_le_bytes).collect();
    String::from_utf16_lossy(&units)
}

#[cfg(test)]
fn to_utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[cfg(test)]
fn put(bytes: &mut [u8], offset: usize, field: &[u8]) {
    bytes[offset..offset + field.len()].copy_from_slice(field);
}
