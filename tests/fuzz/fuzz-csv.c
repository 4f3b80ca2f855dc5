/* Any bytes as a table: they are refused, or are an arc that can be cut, written and read back. */
#include <math.h>

#include "arc/hy-arc-files.h"
#include "arc/hy-arc-ops.h"
#include "arc/hy-arc-summary.h"
#include "base/hy-text.h"
#include "hy-fuzz.h"

static void check_round_trip(const HyArc *arc) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(HyOutput) output = hy_output_new_string(text);
  hy_arc_write_csv(arc, output);
  hy_output_commit(output, NULL);
  g_autoptr(HyArc) again = hy_arc_parse_csv(text->str, NULL, NULL);
  g_assert_nonnull(again);
  hy_fuzz_check_arc(again);
  g_assert_cmpuint(again->n_rows, ==, arc->n_rows);
  g_assert_cmpuint(again->stride, ==, arc->stride);
  for (gsize i = 0; i < arc->n_rows * arc->stride; i++)
    g_assert_true(again->rows[i] == arc->rows[i] || (isnan(again->rows[i]) && isnan(arc->rows[i])));
}

static void check_operations(const HyArc *arc) {
  HySummary summary = hy_arc_summarize(arc);
  HyDomain domain = {{summary.t0 + summary.total_flow_length / 3, summary.tf}, {summary.j0 + 1, summary.jf}};
  g_autoptr(HyArc) cut = hy_arc_restrict(arc, domain, NULL);
  hy_fuzz_check_arc(cut);
  double step = summary.total_flow_length / 7;
  g_autoptr(HyArc) even = step > 0 ? hy_arc_resample(arc, step, NULL) : NULL;
  if (even)
    hy_fuzz_check_arc(even);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = hy_text_decode(data, size, NULL, NULL);
  if (!text)
    return 0;
  g_autoptr(GError) error = NULL;
  g_autoptr(HyArc) arc = hy_arc_parse_csv(text, NULL, &error);
  g_assert_true(!arc != !error);
  if (!arc) {
    g_assert_true(g_utf8_validate(error->message, -1, NULL));
    return 0;
  }
  g_assert_cmpuint(arc->n_rows, >, 0);
  hy_fuzz_check_arc(arc);
  check_round_trip(arc);
  check_operations(arc);
  return 0;
}
