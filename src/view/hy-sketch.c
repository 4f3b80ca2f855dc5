#include "view/hy-sketch.h"

struct HySketch {
  GArray *shapes;
  GPtrArray *notes, *kept;
};

HySketch *hy_sketch_new(void) {
  HySketch *sketch = g_new(HySketch, 1);
  *sketch =
      (HySketch){g_array_new(FALSE, FALSE, sizeof(HyChartShape)),
                 g_ptr_array_new_null_terminated(1, g_free, TRUE), g_ptr_array_new_with_free_func(g_free)};
  return sketch;
}

void hy_sketch_free(HySketch *sketch) {
  g_array_unref(sketch->shapes);
  g_ptr_array_unref(sketch->notes);
  g_ptr_array_unref(sketch->kept);
  g_free(sketch);
}

HyTheme hy_sketch_begin(HySketch *sketch, const HyFigure *figure) {
  g_array_set_size(sketch->shapes, 0);
  g_ptr_array_set_size(sketch->notes, 0);
  g_ptr_array_set_size(sketch->kept, 0);
  return hy_figure_theme(figure);
}

gpointer hy_sketch_keep(HySketch *sketch, gpointer memory) {
  g_ptr_array_add(sketch->kept, memory);
  return memory;
}

void hy_sketch_add(HySketch *sketch, HyChartShape shape) {
  if (shape.count == 0)
    return;
  shape.points = hy_sketch_keep(sketch, g_memdup2(shape.points, shape.count * sizeof(HyPoint)));
  for (guint i = 0; shape.label && i < sketch->shapes->len; i++)
    if (g_strcmp0(shape.label, g_array_index(sketch->shapes, HyChartShape, i).label) == 0)
      shape.label = NULL;
  g_array_append_val(sketch->shapes, shape);
}

void hy_sketch_note(HySketch *sketch, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  GString *note = g_string_new(text);
  for (guint quotes = 0; g_string_replace(note, "`", quotes % 2 ? "”" : "“", 1) > 0;)
    quotes++;
  g_ptr_array_add(sketch->notes, g_string_free(note, FALSE));
}

void hy_sketch_finish(const HySketch *sketch, HyFigure *figure) {
  figure->shapes = (const HyChartShape *)sketch->shapes->data;
  figure->n_shapes = sketch->shapes->len;
  figure->notes = (const char *const *)sketch->notes->pdata;
}

void hy_sketch_note_sentence(HySketch *sketch, const char *text) {
  g_autofree char *first = g_utf8_strup(text, g_utf8_next_char(text) - text);
  hy_sketch_note(sketch, "%s%s%s", first, g_utf8_next_char(text), g_str_has_suffix(text, ".") ? "" : ".");
}
