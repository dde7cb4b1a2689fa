// Compares the constants in macos_record.rs and macos_descriptors.rs with Apple's headers.
// scripts/release/apple-headers.mjs compiles this, and passes each constant as RUST_<name>.

#include <stddef.h>
#include <sys/param.h>
#include <sys/proc.h>
#include <sys/proc_info.h>
#include <sys/sysctl.h>

#define EQUAL(ours, apples) _Static_assert((ours) == (apples), #ours " must be " #apples)
// `bytes` is how many the Rust code reads there.
#define FIELD(ours, type, field, bytes)          \
  EQUAL(ours, offsetof(struct type, field));     \
  EQUAL(bytes, sizeof(((struct type *)0)->field))

EQUAL(RUST_KINFO_PROC_BYTES, sizeof(struct kinfo_proc));
FIELD(RUST_P_STARTTIME, kinfo_proc, kp_proc.p_starttime.tv_sec, 8);
FIELD(RUST_P_STAT, kinfo_proc, kp_proc.p_stat, 1);
FIELD(RUST_P_PID, kinfo_proc, kp_proc.p_pid, 4);
FIELD(RUST_P_COMM, kinfo_proc, kp_proc.p_comm, 17);
EQUAL(RUST_P_COMM_BYTES, MAXCOMLEN + 1);
FIELD(RUST_E_PPID, kinfo_proc, kp_eproc.e_ppid, 4);
FIELD(RUST_E_PGID, kinfo_proc, kp_eproc.e_pgid, 4);
FIELD(RUST_E_TDEV, kinfo_proc, kp_eproc.e_tdev, 4);
FIELD(RUST_E_TPGID, kinfo_proc, kp_eproc.e_tpgid, 4);
EQUAL(RUST_SZOMB, SZOMB);
EQUAL(RUST_NODEV, (unsigned)NODEV);

EQUAL(RUST_LIST_ITEM_BYTES, sizeof(struct proc_fdinfo));
FIELD(RUST_PROC_FD, proc_fdinfo, proc_fd, 4);
FIELD(RUST_PROC_FDTYPE, proc_fdinfo, proc_fdtype, 4);
EQUAL(RUST_PROX_FDTYPE_VNODE, PROX_FDTYPE_VNODE);
EQUAL(RUST_PROC_PIDFDVNODEPATHINFO, PROC_PIDFDVNODEPATHINFO);
EQUAL(RUST_FILE_INFO_BYTES, sizeof(struct vnode_fdinfowithpath));
FIELD(RUST_PATH_OFFSET, vnode_fdinfowithpath, pvip.vip_path, RUST_FILE_INFO_BYTES - RUST_PATH_OFFSET);
