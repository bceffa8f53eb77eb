/* The part of QEMU's plugin interface that is used here, as distributions ship no header.
 * Source: include/qemu/qemu-plugin.h in QEMU. This is version 1, which QEMU 6.0 to 8.2 have. */
#ifndef TOOL_QEMU_H
#define TOOL_QEMU_H

#include <stddef.h>
#include <stdint.h>

#define QEMU_INTERFACE 1

#define QEMU_NO_REGISTERS 0
#define QEMU_ADD 0
#define QEMU_ANY_ACCESS 3

struct qemu_plugin_tb;
struct qemu_plugin_insn;

typedef void qemu_on_run(unsigned cpu, void *user);
typedef void qemu_on_access(unsigned cpu, uint32_t kind, uint64_t address, void *user);

/* What a plugin gives QEMU. QEMU refuses the plugin if it does not have this version. */
extern __attribute__((visibility("default"))) int qemu_plugin_version;
__attribute__((visibility("default"))) int qemu_plugin_install(uint64_t id, const void *info,
                                                               int argc, char **argv);

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id,
                                           void (*call)(uint64_t id, struct qemu_plugin_tb *tb));
void qemu_plugin_register_atexit_cb(uint64_t id, void (*call)(uint64_t id, void *user), void *user);

/* These are for use while a block is being translated. */
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *tb);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *tb, size_t index);
const void *qemu_plugin_insn_data(const struct qemu_plugin_insn *insn);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *insn);

void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *tb, qemu_on_run *call,
                                          int registers, void *user);
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *insn, qemu_on_run *call,
                                            int registers, void *user);
void qemu_plugin_register_vcpu_insn_exec_inline(struct qemu_plugin_insn *insn, int operation,
                                                void *counter, uint64_t amount);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *insn, qemu_on_access *call,
                                      int registers, int accesses, void *user);

#endif
