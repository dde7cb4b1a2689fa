//! A process's open files on macOS: `proc_fdinfo` and `vnode_fdinfowithpath` of <sys/proc_info.h>.

use super::macos_record::c_string;
use super::number;

// `macos_check.c` compares these numbers with Apple's headers.
pub const LIST_ITEM_BYTES: usize = 8;
const PROC_FD: usize = 0;
const PROC_FDTYPE: usize = 4;
const PROX_FDTYPE_VNODE: u64 = 1;
#[cfg(target_os = "macos")]
pub const PROC_PIDFDVNODEPATHINFO: i32 = 2;
const PATH_OFFSET: usize = 176;
pub const FILE_INFO_BYTES: usize = 1200;

/// The descriptors that are files or devices, not pipes or sockets.
pub fn files_in_list(list: &[u8]) -> Vec<u32> {
    let (items, _) = list.as_chunks::<LIST_ITEM_BYTES>();
    let files = items
        .iter()
        .filter(|item| number(*item, PROC_FDTYPE, 4) == Some(PROX_FDTYPE_VNODE));
    files
        .filter_map(|item| number(item, PROC_FD, 4)?.try_into().ok())
        .collect()
}

pub fn path(file_info: &[u8]) -> Option<String> {
    file_info.get(PATH_OFFSET..FILE_INFO_BYTES).map(c_string)
}

#[cfg(test)]
mod tests {
    use super::super::put;
    use super::*;

    #[test]
    fn the_list_gives_files_and_no_sockets() {
        let list = [[0, 1], [5, 2], [7, 1], [9, 6]].as_flattened().iter();
        let bytes: Vec<u8> = list.flat_map(|number: &u32| number.to_le_bytes()).collect();
        assert_eq!(files_in_list(&bytes), [0, 7]);
        assert_eq!(files_in_list(&bytes[..20]), [0]);
    }

    #[test]
    fn a_path_is_read_only_from_a_whole_answer() {
        let mut info = vec![0x77; 1200];
        put(&mut info, 176, b"/dev/ttys003\0");
        assert_eq!(path(&info).as_deref(), Some("/dev/ttys003"));
        assert_eq!(path(&info[..1199]), None);
    }
}
