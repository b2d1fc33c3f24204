/**
 * WebAssembly can call nothing but its imports. With all others taken away, Python has no way to
 * JavaScript, whatever it does to its own memory.
 */

import type { Import } from "./emscripten.ts";

const FILES = `openat faccessat chdir fchdir getcwd getdents64 mkdirat unlinkat rmdir renameat
  readlinkat fstat64 stat64 lstat64 newfstatat statfs64 fstatfs64 chmod fchmod fchmodat2 utimensat
  truncate64 ftruncate64 fdatasync fadvise64 fcntl64 ioctl dup dup3 poll pipe`;
const OTHERS = `fd_close fd_read fd_write fd_sync fd_fdstat_get fd_seek fd_pread fd_pwrite
  environ_sizes_get environ_get clock_res_get emscripten_date_now emscripten_get_now _tzset_js
  _timegm_js _mktime_js _localtime_js _gmtime_js strptime strptime_l _mmap_js _munmap_js _msync_js
  _dlsym_js emscripten_get_heap_max _emscripten_get_progname _PyEM_TrampolineCall_JS`;
const KEPT = new Set([
  ...FILES.split(/\s+/).map((name) => `__syscall_${name}`),
  ...OTHERS.split(/\s+/),
]);
const NOT_PERMITTED = -63;
const REFUSED = "socket symlinkat mknodat fchownat fchown32 fallocate".split(" ");

/** What stands in for sockets, and for questions to Node. */
const ANSWERS: Record<string, Import> = {
  ...Object.fromEntries(REFUSED.map((name) => [`__syscall_${name}`, () => NOT_PERMITTED])),
  _maybe_poll_async: () => null,
  // Importing `ctypes`, as numpy does, asks for a closure that it never uses.
  ffi_closure_alloc_js: () => 1,
  ffi_closure_free_js: () => {},
  _try_fcntl64: () => 0,
  __syscall_getuid32_js: () => 0,
  __syscall_umask_js: () => 0,
};

/** Changes the imports in place, since libraries with compiled code are linked to them later. */
export function seal(
  imports: Record<string, Import>,
  own: Record<string, Import>,
  instead: (name: string, call: () => unknown) => unknown,
): void {
  Object.setPrototypeOf(imports, null);
  for (const [name, original] of Object.entries(imports)) {
    if (KEPT.has(name) || typeof original !== "function") continue;
    const closed: Import = (...values) => instead(name, () => original(...values));
    const chosen = own[name] ?? ANSWERS[name] ?? closed;
    imports[name] = Object.assign(chosen, { sig: original.sig });
  }
}
