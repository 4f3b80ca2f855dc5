/* Puts a tape's like operations next to one another, so that the machine runs each stretch as a tight loop.
 * A block at a time, so that the registers stay in the cache, they are sorted by depth and then by kind. */
#include "expr/hy-machine.h"

#include <string.h>

#define SHORTEST_BLOCK 32
#define BLOCK_NODES 4096

typedef struct {
  HyNode first;
  guint16 depths[BLOCK_NODES]; /* by node, from `first`; 0 for one that the block does not compute */
  guint16 starts[BLOCK_NODES + 2];
  HyInstruction sorted[BLOCK_NODES];
} Block;

static guint depth_of(const Block *block, HyNode node) {
  return node >= block->first ? block->depths[node - block->first] : 0;
}

/* By counting, which keeps the order of equals. */
static inline void sort_by(Block *block, const HyInstruction *from, HyInstruction *to, guint count,
                           guint n_keys, gboolean is_by_depth) {
  memset(block->starts, 0, (n_keys + 1) * sizeof block->starts[0]);
  for (guint i = 0; i < count; i++)
    block->starts[(is_by_depth ? depth_of(block, from[i].result) : from[i].op) + 1]++;
  for (guint key = 1; key < n_keys; key++)
    block->starts[key] += block->starts[key - 1];
  for (guint i = 0; i < count; i++)
    to[block->starts[is_by_depth ? depth_of(block, from[i].result) : from[i].op]++] = from[i];
}

static void sort_block(Block *block, HyInstruction *code, guint count) {
  guint deepest = 0;
  block->first = code[0].result;
  memset(block->depths, 0, (code[count - 1].result - block->first + 1) * sizeof block->depths[0]);
  for (HyInstruction *step = code; step < code + count; step++) {
    const guint a = depth_of(block, step->a), b = depth_of(block, step->b), c = depth_of(block, step->c);
    /* The machine keeps a running sum in hand if it is the first operand. */
    if (step->op == HY_OP_ADD && b > a)
      *step = (HyInstruction){HY_OP_ADD, step->result, step->b, step->a};
    block->depths[step->result - block->first] = MAX(MAX(a, b), c) + 1;
    deepest = MAX(deepest, depth_of(block, step->result));
  }
  sort_by(block, code, block->sorted, count, HY_N_OPS, FALSE);
  sort_by(block, block->sorted, code, count, deepest + 1, TRUE);
}

/* These have operands that the instruction does not show. */
static gboolean ends_block(const HyInstruction *step) {
  return step->op == HY_OP_CALL || step->op == HY_OP_LOOKUP;
}

void hy_tape_make_stretches(HyTape *tape) {
  g_autofree Block *block = NULL;
  for (guint start = 0, end = 0; start + SHORTEST_BLOCK <= tape->length; start = MAX(end, start + 1)) {
    for (end = start; end < tape->length && !ends_block(&tape->code[end]) &&
                      tape->code[end].result - tape->code[start].result < BLOCK_NODES;)
      end++;
    if (end - start < SHORTEST_BLOCK)
      continue;
    block = block != NULL ? block : g_new(Block, 1);
    sort_block(block, tape->code + start, end - start);
  }
}
