//! What tells this start of this machine from every other.

#[cfg(any(target_os = "linux", target_family = "wasm"))]
pub fn id() -> Vec<u8> {
    super::os::read_front("/proc/sys/kernel/random/boot_id", 64).unwrap_or_default()
}

#[cfg(target_os = "macos")]
pub fn id() -> Vec<u8> {
    let mut text = vec![0_u8; 64];
    let (name, start, mut length) = (c"kern.bootsessionuuid", text.as_mut_ptr(), text.len());
    // SAFETY: the name ends in NUL, and the call writes at most `length` bytes, which `text` holds.
    unsafe {
        libc::sysctlbyname(
            name.as_ptr(),
            start.cast(),
            &mut length,
            std::ptr::null_mut(),
            0,
        )
    };
    text
}

/// Windows needs none: a start time there is a date, in steps of 100 ns.
#[cfg(not(any(target_os = "linux", target_os = "macos", target_family = "wasm")))]
pub fn id() -> Vec<u8> {
    Vec::new()
}
