#include "eval/builtins/hy-arguments.h"

static GArray *join_parts(void) {
  static const HyBuiltin *const parts[] = {
      hy_elementary_builtins, hy_special_builtins,     hy_creation_builtins,      hy_random_builtins,
      hy_inquiry_builtins,    hy_rearranging_builtins, hy_reduction_builtins,     hy_ordering_builtins,
      hy_set_builtins,        hy_polynomial_builtins,  hy_algebra_builtins,       hy_control_builtins,
      hy_container_builtins,  hy_text_builtins,        hy_format_builtins,        hy_operator_builtins,
      hy_rotation_builtins,   hy_integer_builtins,     hy_interpolation_builtins, hy_intrinsic_builtins,
  };
  GArray *table = g_array_new(FALSE, FALSE, sizeof(HyBuiltin));
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    for (const HyBuiltin *builtin = parts[i]; builtin->name; builtin++)
      g_array_append_vals(table, builtin, 1);
  return table;
}

const HyBuiltin *hy_builtins(guint *count) {
  static GArray *table;
  if (g_once_init_enter(&table))
    g_once_init_leave(&table, join_parts());
  *count = table->len;
  return (const HyBuiltin *)table->data;
}
